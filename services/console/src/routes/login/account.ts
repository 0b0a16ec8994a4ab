import {
  changeMe,
  createToken,
  getAccount,
  getMe,
  listOwnLogins,
  logOut,
  makeOwnLink,
  revokeLogin,
} from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import { OIDC_ACCOUNT } from "@picofleet/protocol";
import { zoneNamed } from "@picofleet/schedule";
import type { Transaction } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { addLink, endLinksOf, linkUrl } from "@picofleet/store/console/login/links";
import { addLogin, endLogin, listLogins, setOwnName } from "@picofleet/store/console/login/logins";
import { findCreator, setZone } from "@picofleet/store/jobs";
import { writeCookie } from "../../http/cookie.ts";
import { ownOrigin } from "../../http/origin.ts";
import { type Route, route } from "../route.ts";
import { refuseToken } from "./no-token.ts";

const MAX_TOKENS = 20;

export function accountRoutes(): Route[] {
  return [
    route(getMe, async (_, { caller }) => caller),

    route(changeMe, async ({ name, zone }, { store, caller }) => {
      await store.transaction(async (tx) => {
        if (name !== undefined) await setOwnName(tx, caller.id, name);
        if (zone !== undefined) await setZone(tx, caller.id, zone && zoneNamed(zone));
      });
      return {};
    }),

    route(
      getAccount,
      async (
        _,
        {
          store,
          caller,
          config: {
            console: { oidc },
            scheduler,
          },
        },
      ) => {
        const { zone = null, identities = [] } = (await store.transaction((tx) => findCreator(tx, caller.id))) ?? {};
        const isAttached = identities.some(({ account, pairedAt }) => account === OIDC_ACCOUNT && pairedAt !== null);
        return { zone, defaultZone: scheduler.time_zone, oidc: oidc && { label: oidc.label, isAttached } };
      },
    ),

    route(logOut, async (_, context) => {
      const { id, loginId, via } = context.caller;
      if (via === "browser" && loginId) await context.store.transaction((tx) => revoke(tx, id, loginId));
      await writeCookie(context, "login");
      return {};
    }),

    route(listOwnLogins, async (_, { store, caller }) => {
      const logins = await store.transaction((tx) => listLogins(tx, caller.id));
      return { items: logins.map((login) => ({ ...login, isCurrent: login.id === caller.loginId })) };
    }),

    route(revokeLogin, async ({ id }, { store, caller }) => {
      if (await store.transaction((tx) => revoke(tx, caller.id, id))) return {};
      throw new ApiError(404, "You have no such browser or token. It may have ended already.");
    }),

    route(makeOwnLink, async (_, { store, caller, config, http }) => {
      refuseToken(caller);
      const origin = ownOrigin(http().request, config);
      return store.transaction(async (tx) => {
        await audit(tx, caller.id, { action: "login.link", detail: { via: caller.via } });
        const { code, expiresAt } = await addLink(tx, { kind: "login", personId: caller.id, source: caller.source });
        return { url: linkUrl(origin, code), expiresAt };
      });
    }),

    route(createToken, async ({ name, days }, { store, caller }) => {
      refuseToken(caller);
      return store.transaction(async (tx) => {
        if ((await listLogins(tx, caller.id, "token")).length >= MAX_TOKENS)
          throw new ApiError(409, `You have ${MAX_TOKENS} tokens, which is the most. Revoke one first.`);
        const lastsMs = days ? days * 86_400_000 : null;
        const { id, secret } = await addLogin(tx, {
          personId: caller.id,
          kind: "token",
          name,
          lastsMs,
          slidesMs: null,
          source: caller.source ?? null,
        });
        await audit(tx, caller.id, { action: "token.create", detail: { id } });
        return { id, token: secret };
      });
    }),
  ];
}

/** False if they have no such login. */
async function revoke(tx: Transaction, personId: string, id: string): Promise<boolean> {
  const kind = await endLogin(tx, personId, id);
  if (!kind) return false;
  // Whoever had that browser may have made a link to come back with.
  if (kind === "browser") await endLinksOf(tx, personId);
  await audit(tx, personId, { action: kind === "token" ? "token.revoke" : "login.end", detail: { id } });
  return true;
}
