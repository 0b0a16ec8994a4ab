import { ApiError } from "@picofleet/api/calls";
import type { Access } from "@picofleet/api/endpoint";
import { admittedPerson, overdueLogin } from "@picofleet/jobs";
import { repeat } from "@picofleet/protocol";
import { listIdentities } from "@picofleet/store";
import { presentLogin } from "@picofleet/store/console/login/logins";
import { hasBearer } from "@picofleet/telemetry";
import type { FastifyRequest } from "fastify";
import type { ConsoleOptions } from "../index.ts";
import { theOperator } from "../routes/operator.ts";
import type { Caller, Context } from "../routes/route.ts";
import { readCookie } from "./cookie.ts";
import { checkOrigin } from "./origin.ts";

const RECHECK_MS = 5000;
const BEARER = /^bearer +(\S+)$/i;

/** The address that a request comes from grants nothing: a sandboxed command or a proxy is on loopback too. */
export async function identify(
  request: FastifyRequest,
  access: Access,
  options: ConsoleOptions,
): Promise<Caller | undefined> {
  const { config, store, token } = options;
  const { authorization } = request.headers;
  const isByCookie = !BEARER.test(authorization ?? "") && access !== "public";
  checkOrigin(request, config, isByCookie && (await readCookie(request, options, "login")) !== undefined);
  if (access === "public") return undefined;
  if (hasBearer(authorization, token)) return access === "operator" ? undefined : store.transaction(theOperator);
  if (access === "operator")
    throw new ApiError(401, 'This needs the console\'s token, as "Authorization: Bearer TOKEN".');

  const caller = await loggedIn(request, options);
  if (!caller) throw new ApiError(401, await whyRefused(request, options));
  return caller;
}

async function whyRefused({ headers }: FastifyRequest, { store, config }: ConsoleOptions): Promise<string> {
  const bearer = BEARER.exec(headers.authorization ?? "")?.[1];
  if (bearer && config.console.oidc) {
    const cure = await store.transaction(async (tx) => {
      const login = await presentLogin(tx, "token", bearer);
      return login && overdueLogin(await listIdentities(tx, login.personId), config);
    });
    if (cure) return `For this token to work, ${cure}.`;
  }
  return 'Log in, or send an API token as "Authorization: Bearer TOKEN".';
}

/** Whose cookie or API token the request has, if they are still admitted. */
export async function loggedIn(
  request: FastifyRequest,
  site: Pick<ConsoleOptions, "store" | "config">,
): Promise<Caller | undefined> {
  const { authorization } = request.headers;
  // A proxy's own Basic login comes with every request of a browser.
  const bearer = BEARER.exec(authorization ?? "")?.[1];
  const via = bearer ? "token" : "browser";
  const secret = bearer ?? (await readCookie(request, site, "login"));
  if (!secret) return undefined;
  return site.store.transaction(async (tx) => {
    const login = await presentLogin(tx, via, secret);
    const person = login && (await admittedPerson(tx, site.config, login.personId));
    return (
      login &&
      person && {
        id: login.personId,
        name: person.name,
        role: person.role,
        via,
        loginId: login.id,
        source: login.source,
      }
    );
  });
}

/** For a stream. Aborts when the response closes, or soon after the caller's login ends or their role changes. */
export function whileLoggedIn(context: Context): AbortSignal {
  const { caller, log, http } = context;
  const { request, closed } = http();
  if (caller.via === "operator") return closed;
  const ending = new AbortController();
  const ended = AbortSignal.any([closed, ending.signal]);
  async function recheck(): Promise<void> {
    const now = await loggedIn(request, context);
    if (now?.id !== caller.id || now.role !== caller.role) ending.abort();
  }
  void repeat(RECHECK_MS, ended, recheck, (problem) => log.debug(`Cannot check a stream's login: ${problem}`));
  return ended;
}
