import { beginOidcAttachment, beginOidcLogin, detachOidc, finishOidc } from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import type { Config, OidcSettings } from "@picofleet/config";
import { admittedPerson, isAllowedByOidc, oidcIdentity } from "@picofleet/jobs";
import { clip, LOGIN_PATH } from "@picofleet/protocol";
import { audit } from "@picofleet/store/console/audit";
import { attachOidc, joinByOidc, refreshOidc, removeOidc } from "@picofleet/store/console/login/oidc";
import { readCookie, writeCookie } from "../../http/cookie.ts";
import { loggedIn } from "../../http/identify.ts";
import { ownOrigin } from "../../http/origin.ts";
import { type Route, route, type Surroundings } from "../route.ts";
import type { Attempt } from "./attempts.ts";
import { logBrowserIn } from "./browsers.ts";
import { refuseToken } from "./no-token.ts";
import type { Claims, OidcClient } from "./oidc-client.ts";

export function oidcRoutes(attempt: Attempt): Route[] {
  let loaded: Promise<OidcClient> | undefined;

  function clientFor({ config, log }: Surroundings): Promise<OidcClient> {
    const settings = settingsIn(config);
    loaded ??= import("./oidc-client.ts").then(({ OidcClient }) => new OidcClient(settings, log));
    return loaded;
  }

  /** The browser holds the checks, so any replica can finish, and a stranger makes us store nothing. */
  async function begin(context: Surroundings, attachingLogin = ""): Promise<{ url: string }> {
    const { url, checks } = await (await clientFor(context)).begin(redirectUri(context).href);
    await writeCookie(context, "oidc", [checks.state, checks.nonce, checks.verifier, attachingLogin].join("."));
    return { url };
  }

  async function finish(context: Surroundings, query: string): Promise<Record<string, never>> {
    const [state, nonce, verifier, attachingLogin] =
      (await readCookie(context.http().request, context, "oidc"))?.split(".") ?? [];
    const returnedTo = Object.assign(redirectUri(context), { search: query });
    if (!state || !nonce || !verifier || returnedTo.searchParams.get("state") !== state)
      throw new ApiError(401, "That login took too long, or began in another browser or tab. Try again.");
    await writeCookie(context, "oidc");
    const claims = await (await clientFor(context)).finish(returnedTo, { state, nonce, verifier });
    await (attachingLogin ? attach(context, claims, attachingLogin) : logIn(context, claims));
    return {};
  }

  return [
    route(beginOidcLogin, (_, context) => begin(context)),

    route(finishOidc, ({ query }, context) => attempt(context, () => finish(context, query))),

    route(beginOidcAttachment, async (_, context) => {
      refuseToken(context.caller);
      if (!context.caller.loginId) throw new ApiError(400, "Attach it in the web app, under Account.");
      return begin(context, context.caller.loginId);
    }),

    route(detachOidc, (_, { store, config, caller }) =>
      store.transaction(async (tx) => {
        await removeOidc(tx, caller.id);
        if (!(await admittedPerson(tx, config, caller.id)))
          throw new ApiError(409, "It is your only access, so it cannot be detached.");
        await audit(tx, caller.id, { action: "oidc.detach" });
        return {};
      }),
    ),
  ];
}

function settingsIn({ console: { oidc } }: Config): OidcSettings {
  if (!oidc) throw new ApiError(404, "Single sign-on is not set up. An owner can add console.oidc to the config.");
  return oidc;
}

function redirectUri({ http, config }: Surroundings): URL {
  return new URL(LOGIN_PATH, ownOrigin(http().request, config));
}

async function logIn(context: Surroundings, claims: Claims): Promise<void> {
  const { config, store } = context;
  const settings = settingsIn(config);
  const identity = oidcIdentity(settings, claims);
  // A commit of its own: if the provider no longer vouches for them, their other logins end too.
  const known = await store.transaction((tx) => refreshOidc(tx, identity));
  await logBrowserIn(context, "oidc", async (tx) => {
    if (!known && isAllowedByOidc(identity, settings)) {
      const id = await joinByOidc(tx, identity, nameIn(claims), settings.role);
      await audit(tx, id, { action: "person.join", detail: { via: "oidc", role: settings.role } });
      return { id, role: settings.role };
    }
    const person = known?.pairedAt && (await admittedPerson(tx, config, known.personId));
    if (known && person) return { id: known.personId, role: person.role };
    const cause = String(claims.email_verified) === "true" ? "" : ", and it gave no verified email address";
    throw new ApiError(
      401,
      `Your ${settings.label} account has no access here${cause}. Ask an admin, or log in another way and attach it under Account.`,
    );
  });
}

async function attach(context: Surroundings, claims: Claims, loginId: string): Promise<void> {
  const settings = settingsIn(context.config);
  const caller = await loggedIn(context.http().request, context);
  if (caller?.via !== "browser" || caller.loginId !== loginId)
    throw new ApiError(401, "The login that began this has ended. Log in, and attach it again.");
  await context.store.transaction(async (tx) => {
    if ((await attachOidc(tx, oidcIdentity(settings, claims), caller.id)) !== caller.id)
      throw new ApiError(409, `That ${settings.label} account belongs to another person here. Use another one.`);
    await audit(tx, caller.id, { action: "oidc.attach" });
  });
}

function nameIn({ name, preferred_username, email, sub }: Claims): string {
  return clip(String(name || preferred_username || email || sub), 100);
}
