// The accounts of one process share one port, which is open only while one of them has a webhook.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { WebhookSettings } from "@picofleet/config";
import { type Health, messageOf, pause } from "@picofleet/protocol";
import type { Logger } from "@picofleet/telemetry";
import type { WebhookRequest, WebhookResponse } from "../channel.ts";

/** Meta's batches, the largest, reach 3 MB. */
const MAX_BODY_BYTES = 4 * 2 ** 20;
/** Anybody can send a body, and it has to be held whole before its signature can be checked. */
const MAX_HELD_BYTES = 64 * 2 ** 20;
const MAX_CONNECTIONS = 2000;
const REQUEST_MS = 15_000;
const RETRY_MS = 500;

type Handler = (request: WebhookRequest) => Promise<WebhookResponse>;

export interface ServedWebhook {
  problem(): Health | undefined;
  /** For the port's last account, it resolves once all requests under way are answered. */
  stop(): Promise<void>;
}

/** By the config's own object, so two configs in one process stay apart. */
const listeners = new WeakMap<WebhookSettings, Listener>();

export function webhookPath(account: string): string {
  return `/webhooks/${account}`;
}

export function accountOfWebhook(pathAndQuery: string): string | undefined {
  return /^\/webhooks\/([\w-]+)\/?(?:\?|$)/.exec(pathAndQuery)?.[1]?.toLowerCase();
}

export function serveWebhook(settings: WebhookSettings, account: string, handler: Handler, log: Logger): ServedWebhook {
  const listener = listeners.get(settings) ?? new Listener(settings, log);
  listeners.set(settings, listener);
  listener.routes.set(account, { handler, log });
  return {
    problem: () => (listener.problem === undefined ? undefined : { state: listener.state, detail: listener.problem }),
    async stop() {
      if (!listener.routes.delete(account) || listener.routes.size > 0) return;
      listeners.delete(settings);
      await listener.close();
    },
  };
}

class Listener {
  readonly routes = new Map<string, { handler: Handler; log: Logger }>();
  state: "degraded" | "down" = "degraded";
  problem: string | undefined = "opening the port for webhooks";
  readonly #server: Server;
  readonly #closing = new AbortController();
  readonly #opening: Promise<void>;
  #heldBytes = 0;

  constructor(settings: WebhookSettings, log: Logger) {
    const timeouts = {
      requestTimeout: REQUEST_MS,
      headersTimeout: REQUEST_MS,
      connectionsCheckingInterval: REQUEST_MS,
    };
    this.#server = createServer(timeouts, async (request, response) => {
      try {
        this.#send(await this.#answer(request), response);
      } catch (error) {
        log.warn(`A webhook's answer could not be written: ${messageOf(error)}`);
        response.destroy();
      }
    });
    // A connection that cannot be accepted, as when no file descriptor is left, is an error of the server.
    this.#server.on("error", (error) => this.#server.listening && log.warn(`The port for webhooks: ${error.message}`));
    this.#server.maxConnections = MAX_CONNECTIONS;
    this.#opening = this.#open(settings, log);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#opening;
    if (this.#server.listening) await once(this.#server.close(), "close");
  }

  /** The port may still be held by the process that this one replaces. */
  async #open({ host, port }: WebhookSettings, log: Logger): Promise<void> {
    for (const { signal } = this.#closing; !signal.aborted; await pause(RETRY_MS, signal)) {
      try {
        await once(this.#server.listen(port, host), "listening");
        this.problem = undefined;
        return;
      } catch (error) {
        const problem = `Cannot listen on ${host}:${port} (${messageOf(error)}). Change webhooks.port in the config.`;
        if (problem !== this.problem) log.error(problem);
        this.state = "down";
        this.problem = problem;
      }
    }
  }

  async #answer(request: IncomingMessage): Promise<WebhookResponse> {
    const { url = "" } = request;
    const route = this.routes.get(accountOfWebhook(url) ?? "");
    if (!route) return { status: this.#closing.signal.aborted ? 503 : 404, body: "No account has a webhook here." };
    const chunks: Buffer[] = [];
    let bytes = 0;
    try {
      for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
        chunks.push(chunk);
        bytes += chunk.length;
        this.#heldBytes += chunk.length;
        if (bytes > MAX_BODY_BYTES) return { status: 413, body: `The limit is ${MAX_BODY_BYTES} bytes.` };
        if (this.#heldBytes > MAX_HELD_BYTES) return { status: 503, body: "Too many requests are under way." };
      }
      const header = (name: string): string => String(request.headers[name] ?? "");
      return await route.handler({
        method: request.method ?? "",
        query: new URL(url, "http://webhooks").searchParams,
        header,
        body: Buffer.concat(chunks),
      });
    } catch (error) {
      if (request.complete) route.log.warn(`A webhook was not taken: ${messageOf(error)}`);
      return { status: 503, body: "Try again." };
    } finally {
      this.#heldBytes -= bytes;
    }
  }

  #send({ status, body = "", headers }: WebhookResponse, response: ServerResponse): void {
    const isText = typeof body === "string" || Buffer.isBuffer(body);
    response.shouldKeepAlive &&= response.req.complete && !this.#closing.signal.aborted;
    response.writeHead(status, {
      "content-type": `${isText ? "text/plain" : "application/json"}; charset=utf-8`,
      // A challenge is echoed, and must not become a page.
      "x-content-type-options": "nosniff",
      "content-security-policy": "sandbox",
      ...headers,
    });
    response.end(isText ? body : JSON.stringify(body));
  }
}
