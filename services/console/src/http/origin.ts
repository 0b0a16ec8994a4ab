import { ApiError } from "@picofleet/api/calls";
import type { Config } from "@picofleet/config";
import type { FastifyRequest } from "fastify";

function publicUrl({ console: { public_url } }: Config): URL | undefined {
  return public_url ? new URL(public_url) : undefined;
}

/** A client that lies about this only spoils its own cookie and links. */
export function isOnHttps({ headers, host }: FastifyRequest, config: Config): boolean {
  if (headers.origin) return headers.origin.startsWith("https:");
  return /^https\b/i.test(String(headers["x-forwarded-proto"])) || publicUrl(config)?.origin === `https://${host}`;
}

/** The address in the caller's browser. */
function browserOrigin(request: FastifyRequest, config: Config): string {
  return request.headers.origin ?? `${isOnHttps(request, config) ? "https" : "http"}://${request.host}`;
}

/** Where a link that is given to this caller should point. */
export function ownOrigin(request: FastifyRequest, config: Config): string {
  return publicUrl(config)?.origin ?? browserOrigin(request, config);
}

/** Another port of the same host is the same site to a cookie, so `SameSite` alone would not do. */
export function checkOrigin(request: FastifyRequest, config: Config, hasCookie: boolean): void {
  const { origin, "sec-fetch-site": site = "none" } = request.headers;
  const isOwn =
    origin === undefined
      ? !hasCookie || (request.method === "GET" && (site === "none" || site === "same-origin"))
      : (site === "none" || site === "same-origin") &&
        (origin === publicUrl(config)?.origin || URL.parse(origin)?.host === request.host);
  if (isOwn) return;
  throw new ApiError(
    403,
    "This request comes from another site. Behind a proxy, set console.public_url to the address in the browser.",
  );
}
