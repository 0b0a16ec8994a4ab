import type { RequestListener } from "node:http";
import cookie from "@fastify/cookie";
import { hasJsonBody } from "@picofleet/api/calls";
import { MAX_BODY_BYTES } from "@picofleet/api/endpoint";
import { publishSignals } from "@picofleet/bus";
import { type FastifyInstance, type FastifyReply, type FastifyRequest, fastify } from "fastify";
import type { ConsoleOptions } from "../index.ts";
import { allRoutes } from "../routes/index.ts";
import { type Caller, checkRole, type Route, type Served } from "../routes/route.ts";
import { limitJsonBodies, UploadLine } from "./bodies.ts";
import { answerFailure } from "./failures.ts";
import { identify } from "./identify.ts";
import { serveWebApp } from "./web-app.ts";

type Fields = Record<string, unknown>;

/** Whatever a response holds, a browser that opens it runs nothing, loads nothing and keeps no copy. */
const HEADERS = {
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
  "x-content-type-options": "nosniff",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "cache-control": "no-store",
};

export async function createServer(options: ConsoleOptions): Promise<RequestListener> {
  const app = fastify({ exposeHeadRoutes: false, routerOptions: { maxParamLength: 4096 } });
  await app.register(cookie);
  app.addHook("onRequest", async (_request, reply) => void reply.headers(HEADERS));
  app.setErrorHandler((error: Error, request, reply) => answerFailure(error, request, reply, options.log));
  app.removeContentTypeParser("text/plain");
  limitJsonBodies(app);

  const routes = allRoutes();
  for (const route of routes) if (!route.endpoint.upload) addRoute(app, route, options);
  await app.register(async (uploads) => {
    uploads.removeAllContentTypeParsers();
    uploads.addContentTypeParser("*", { parseAs: "buffer" }, async (_request: unknown, body: Buffer) => body);
    for (const route of routes) if (route.endpoint.upload) addRoute(uploads, route, options);
  });
  await serveWebApp(app, options.webFolder);
  await app.ready();
  return app.routing;
}

function addRoute(app: FastifyInstance, { endpoint, run }: Route, options: ConsoleOptions): void {
  const [method = "", url = ""] = endpoint.route.split(" ");
  const { home, config, store, log, bus } = options;
  const callers = new WeakMap<FastifyRequest, Caller | undefined>();
  const uploads = endpoint.upload && new UploadLine();
  app.route<{ Params: Fields; Querystring: Fields; Body: Fields }>({
    method,
    url,
    bodyLimit: endpoint.maxBytes ?? MAX_BODY_BYTES,
    // Before the body is read, so that a stranger cannot make the console hold one.
    async onRequest(request, reply) {
      const caller = await identify(request, endpoint.access, options);
      checkRole(endpoint.access, caller);
      callers.set(request, caller);
      await uploads?.enter(caller?.id ?? "", reply, config);
    },
    async handler(request, reply) {
      const closing = new AbortController();
      if (reply.raw.closed) closing.abort();
      reply.raw.once("close", () => closing.abort());
      const input = { ...(hasJsonBody(method, endpoint.upload) ? request.body : request.query), ...request.params };
      const output = await run(input, {
        ...{ home, config, store, log, caller: callers.get(request) },
        publish: (signals) => publishSignals(bus, signals),
        live: () => options,
        http: () => ({ request, reply, closed: closing.signal }),
      });
      return "mediaTypes" in endpoint.output ? serve(reply, output as Served) : output;
    },
  });
}

function serve(reply: FastifyReply, { type, body, fileName }: Served): FastifyReply {
  if (fileName !== undefined) {
    const encoded = Buffer.from(fileName).toString("hex").replaceAll(/../g, "%$&");
    reply.header("content-disposition", `attachment; filename*=UTF-8''${encoded}`);
  }
  // nginx would hold a stream's events back.
  return reply.type(type).header("x-accel-buffering", "no").send(body);
}
