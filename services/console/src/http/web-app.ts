import { join } from "node:path";
import serveStatic from "@fastify/static";
import { ApiError } from "@picofleet/api/calls";
import type { FastifyInstance } from "fastify";

/** Only the package's own scripts and styles, and no request to any other server. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "img-src 'self' blob:",
  "media-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

/** The app is the same for everybody and holds no data, so it needs no login. */
export async function serveWebApp(app: FastifyInstance, folder: string): Promise<void> {
  // Each name has a hash of its content.
  await app.register(serveStatic, {
    root: join(folder, "assets"),
    prefix: "/assets/",
    immutable: true,
    maxAge: "1y",
    preCompressed: true,
  });
  app.setNotFoundHandler((request, reply) => {
    if (/^\/(v1\/|(models|chat\/completions)$)/.test(request.url)) {
      throw new ApiError(
        404,
        "Of OpenAI's API there are /v1/chat/completions and /v1/models. The base URL ends in /v1.",
      );
    }
    if (!["GET", "HEAD"].includes(request.method) || /^\/(api|v1|assets)(\/|\?|$)/.test(request.url)) {
      throw new ApiError(404, "There is no such route. /api/openapi.json lists them.");
    }
    reply.headers({ "content-security-policy": POLICY, "cross-origin-opener-policy": "same-origin" });
    return reply.sendFile("index.html", folder, { cacheControl: false });
  });
}
