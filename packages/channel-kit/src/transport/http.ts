import * as http from "node:http";
import * as https from "node:https";
import { agentFor, proxyRefusal } from "@picofleet/network";
import { messageOf } from "@picofleet/protocol";
import { ChannelError, FileTooLarge } from "../channel.ts";

/** Well under the time after which servers and home routers forget an idle connection. */
const MAX_IDLE_MS = 15_000;
/** A platform has a few hosts. Past this many, the oldest one's connections are left to idle out. */
const MAX_ORIGINS = 64;
const MAX_RESPONSE_BYTES = 32 * 2 ** 20;

export interface HttpRequest {
  method: string;
  headers: Record<string, string>;
  body: string | Buffer;
  signal: AbortSignal;
}

export interface HttpResponse {
  status: number;
  headers: http.IncomingHttpHeaders;
  body: Buffer;
}

/**
 * Kept-alive HTTP that, unlike `fetch`, knows whether a failed request had left: it fails as `unavailable`
 * before and as `unanswered` after. Errors name the host and never the path, which may hold a token.
 */
export class HttpClient {
  readonly #agents = new Map<string, Promise<http.Agent>>();

  request(address: string, request: HttpRequest): Promise<HttpResponse> {
    return this.#send(address, request);
  }

  /** Past `maxBytes` it stops reading, and throws `FileTooLarge`. No redirect is followed. */
  download(
    address: string,
    maxBytes: number,
    signal: AbortSignal,
    headers: Record<string, string> = {},
  ): Promise<HttpResponse> {
    return this.#send(address, { method: "GET", headers, body: "", signal }, maxBytes);
  }

  /** For an SDK that takes a `fetch`. It rejects with a `ChannelError`, and follows no redirect. */
  async fetch(address: string | URL, init: RequestInit, signal: AbortSignal): Promise<Response> {
    const asked = new Request(address, { ...init, signal: null });
    const body = Buffer.from(await asked.arrayBuffer());
    const answer = await this.#send(asked.url, {
      method: asked.method,
      headers: Object.fromEntries(asked.headers),
      body,
      signal,
    });
    const headers = Object.entries(answer.headers).map(([name, value]): [string, string] => [name, String(value)]);
    return new Response(answer.body.length > 0 ? answer.body : null, { status: answer.status, headers });
  }

  async #send(address: string, request: HttpRequest, maxFileBytes?: number): Promise<HttpResponse> {
    const url = new URL(address);
    const agent = await this.#agentFor(url).catch((error: unknown) => {
      throw unavailable(url, error);
    });
    for (;;) {
      if (request.signal.aborted) throw new ChannelError("unavailable", `No time was left to call ${url.host}`);
      const response = await this.#attempt(url, agent, request, maxFileBytes);
      if (response !== "stale") return response;
    }
  }

  close(): void {
    for (const agent of this.#agents.values()) agent.then((made) => made.destroy()).catch(() => undefined);
    this.#agents.clear();
  }

  #agentFor(url: URL): Promise<http.Agent> {
    const agent = this.#agents.get(url.origin) ?? agentFor(url, { keepAlive: true, timeout: MAX_IDLE_MS });
    this.#agents.set(url.origin, agent);
    if (this.#agents.size > MAX_ORIGINS) this.#agents.delete(this.#agents.keys().next().value ?? "");
    return agent;
  }

  /** `stale`: a pooled connection turned out to be closed before anything was written to it. */
  #attempt(
    url: URL,
    agent: http.Agent,
    { method, headers, body, signal }: HttpRequest,
    maxFileBytes: number | undefined,
  ): Promise<HttpResponse | "stale"> {
    const { promise, resolve, reject } = Promise.withResolvers<HttpResponse | "stale">();
    const secure = url.protocol === "https:";
    const request = (secure ? https : http).request(url, { method, headers, agent });
    let left = false;

    const fail = (error: unknown): void => {
      request.destroy();
      signal.removeEventListener("abort", abort);
      if (left) reject(new ChannelError("unanswered", `No answer from ${url.host}: ${messageOf(error)}`));
      else if (request.reusedSocket) resolve("stale");
      else reject(unavailable(url, error));
    };
    const abort = (): void => fail("it took too long");
    const write = (): void => {
      if (request.destroyed || !request.socket?.writable) return;
      left = true;
      request.end(body);
    };

    signal.addEventListener("abort", abort);
    request.on("error", fail);
    request.on("socket", (socket) => {
      // The event loop polls between two immediates, and so notices a close that has already arrived.
      if (request.reusedSocket) setImmediate(() => setImmediate(write));
      else if (secure || socket.connecting) socket.once(secure ? "secureConnect" : "connect", write);
      // A connection to a proxy is handed over once it is open.
      else write();
    });
    request.on("response", (response) => {
      const refusal = proxyRefusal(url, response);
      // A proxy that wants a login has passed nothing on.
      if (refusal && response.statusCode === 407) reject(unavailable(url, refusal));
      if (refusal) return fail(refusal);
      const chunks: Buffer[] = [];
      let bytes = 0;
      response.on("error", fail);
      response.on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        bytes += chunk.length;
        const maxBytes = maxFileBytes ?? MAX_RESPONSE_BYTES;
        if (bytes <= maxBytes) return;
        if (maxFileBytes !== undefined) reject(new FileTooLarge(maxBytes));
        fail(`its response is over ${maxBytes} bytes`);
      });
      response.on("end", () => {
        signal.removeEventListener("abort", abort);
        resolve({ status: response.statusCode ?? 0, headers: response.headers, body: Buffer.concat(chunks) });
      });
    });
    return promise;
  }
}

function unavailable(url: URL, error: unknown): ChannelError {
  return new ChannelError("unavailable", `Cannot reach ${url.host}: ${messageOf(error)}`);
}
