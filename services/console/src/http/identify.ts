import { ApiError } from "@picofleet/api/calls";
import type { Access } from "@picofleet/api/endpoint";
import { isAdmitted } from "@picofleet/jobs";
import { findLogin } from "@picofleet/store/console/logins";
import { hasBearer } from "@picofleet/telemetry";
import type { FastifyRequest } from "fastify";
import type { ConsoleOptions } from "../index.ts";
import { theOperator } from "../routes/operator.ts";
import type { Caller } from "../routes/route.ts";
import { loginCookie } from "./cookie.ts";
import { checkOrigin } from "./origin.ts";

/** The address that a request comes from grants nothing: a sandboxed command or a proxy is on loopback too. */
export async function identify(
  request: FastifyRequest,
  access: Access,
  { config, store, token }: ConsoleOptions,
): Promise<Caller | undefined> {
  const { authorization } = request.headers;
  const cookie = authorization === undefined && access !== "public" ? loginCookie(request, config) : undefined;
  checkOrigin(request, config, cookie !== undefined);
  if (access === "public") return undefined;
  if (hasBearer(authorization, token)) return access === "operator" ? undefined : store.transaction(theOperator);
  if (access === "operator")
    throw new ApiError(401, 'This needs the console\'s token, as "Authorization: Bearer TOKEN".');

  const via = cookie === undefined ? "token" : "browser";
  const secret = cookie ?? /^bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
  const login = secret ? await store.transaction((tx) => findLogin(tx, via, secret)) : undefined;
  if (!login?.identities.some((identity) => isAdmitted(identity, config))) {
    throw new ApiError(401, 'Log in, or send an API token as "Authorization: Bearer TOKEN".');
  }
  return { id: login.personId, name: login.name, role: login.role, via, loginId: login.id };
}
