import { ApiError } from "@picofleet/api/calls";
import type { Config } from "@picofleet/config";
import type { FastifyRequest } from "fastify";

/** Where a link that is given to this caller should point. */
export function ownOrigin({ host }: FastifyRequest, { console: { public_url } }: Config): string {
  return public_url ? new URL(public_url).origin : `http://${host}`;
}

/** Another port of the same host is the same site to a cookie, so `SameSite` alone would not do. */
export function checkOrigin(request: FastifyRequest, config: Config, hasCookie: boolean): void {
  const { origin, "sec-fetch-site": site = "none" } = request.headers;
  const isOwn =
    origin === undefined
      ? !hasCookie || (request.method === "GET" && (site === "none" || site === "same-origin"))
      : origin === ownOrigin(request, config) || URL.parse(origin)?.host === request.host;
  if (isOwn) return;
  throw new ApiError(
    403,
    "This request comes from another site. Behind a proxy, set console.public_url to the address in the browser.",
  );
}
