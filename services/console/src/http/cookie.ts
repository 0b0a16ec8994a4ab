import type { Config } from "@picofleet/config";
import { BROWSER_LOGIN_MS } from "@picofleet/store/console/logins";
import type { FastifyRequest } from "fastify";
import type { Http } from "../routes/route.ts";

/** Browsers drop a secure cookie that comes over plain HTTP, as on a board at home. */
function cookieFor(config: Config): { name: string; secure: boolean } {
  const secure = config.console.public_url?.startsWith("https:") ?? false;
  return { name: secure ? "__Host-picofleet" : "picofleet", secure };
}

export function loginCookie(request: FastifyRequest, config: Config): string | undefined {
  return request.cookies[cookieFor(config).name];
}

export function setLoginCookie({ reply }: Http, config: Config, secret: string): void {
  const { name, secure } = cookieFor(config);
  reply.setCookie(name, secret, {
    secure,
    httpOnly: true,
    sameSite: "strict",
    path: "/",
    maxAge: BROWSER_LOGIN_MS / 1000,
  });
}

export function clearLoginCookie({ reply }: Http, config: Config): void {
  const { name, secure } = cookieFor(config);
  reply.clearCookie(name, { secure, path: "/" });
}
