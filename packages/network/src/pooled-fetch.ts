import { type Agent, type IncomingMessage, request } from "node:http";
import { agentFor, proxyRefusal } from "./agent-for.ts";

const IDLE_SOCKET_MS = 55_000;
/** Error bodies are read whole, by the SDK. Their first part says all that matters. */
const MAX_ERROR_BYTES = 100_000;
const WITHOUT_BODY = [204, 205, 304];

type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

interface Outgoing extends Pick<RequestInit, "method" | "signal"> {
  agent: Agent;
  headers: Record<string, string>;
  body: string | Uint8Array | undefined;
}

/**
 * A `fetch` for `baseUrl`'s origin on kept-alive node:http sockets, as many as there are calls. Node's own gives up on
 * a silent server after five minutes whatever `timeouts` says, and takes some 50 MiB more under load.
 * A string body is JSON. Bytes and `FormData` go as they are. Redirects are not followed.
 */
export function pooledFetch(baseUrl: string): Fetch {
  let pool: Promise<Agent> | undefined;
  async function fetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
    pool ??= agentFor(new URL(baseUrl), { keepAlive: true, keepAliveMsecs: 30_000, timeout: IDLE_SOCKET_MS });
    const agent = await pool;
    const given = init.headers instanceof Headers ? init.headers : new Headers(init.headers);
    const headers = { ...Object.fromEntries(given), "accept-encoding": "identity" };
    const body = typeof init.body === "string" ? wellFormed(init.body) : await bytesOf(init.body, headers);
    const incoming = await send(String(url), { method: init.method, signal: init.signal, agent, headers, body });
    const { statusCode: status = 0 } = incoming;
    const answer = { status, headers: incoming.headers as Record<string, string> };
    if (!WITHOUT_BODY.includes(status)) {
      return new Response(ReadableStream.from(status < 300 ? incoming : firstPart(incoming)), answer);
    }
    incoming.resume();
    return new Response(null, answer);
  }
  // Without it, OpenAI's SDK fetches a data: URL to learn whether forms can be sent.
  return Object.assign(fetch, { Response });
}

/** Adds a form's content type, which holds its boundary, to `headers`. */
async function bytesOf(body: RequestInit["body"], headers: Record<string, string>): Promise<Uint8Array | undefined> {
  if (!body) return undefined;
  if (body instanceof Uint8Array) return body;
  const encoded = new Response(body);
  const type = encoded.headers.get("content-type");
  if (type) headers["content-type"] ??= type;
  return new Uint8Array(await encoded.arrayBuffer());
}

function send(url: string, what: Outgoing): Promise<IncomingMessage> {
  const { method, agent, headers, body, signal } = what;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    let answered = false;
    const outgoing = request(url, { method, agent, headers }, (incoming) => {
      answered = true;
      const refusal = proxyRefusal(url, incoming);
      if (!refusal) return resolve(incoming);
      outgoing.destroy();
      reject(refusal);
    });
    function hangUp(): void {
      const error = new Error("Aborted.");
      outgoing.destroy(error);
      // A request that still waits for a proxy's tunnel reports nothing until it has one.
      if (!outgoing.socket) reject(error);
    }
    signal?.addEventListener("abort", hangUp);
    outgoing.once("close", () => signal?.removeEventListener("abort", hangUp));
    outgoing.on("error", (error: NodeJS.ErrnoException) => {
      // The server closed an idle socket just as it was taken from the pool.
      const stale = outgoing.reusedSocket && !answered && (error.code === "ECONNRESET" || error.code === "EPIPE");
      if (stale && !signal?.aborted) resolve(send(url, what));
      else reject(error);
    });
    outgoing.end(body);
  });
}

async function* firstPart(incoming: IncomingMessage): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of incoming) {
    yield chunk;
    bytes += chunk.length;
    if (bytes > MAX_ERROR_BYTES) return;
  }
}

/** Escaped backslashes are matched too, so that they are stepped over. */
const LONE_SURROGATE = /\\\\|\\ud[89a-f][0-9a-f]{2}/g;

/** Providers refuse a whole request for half a surrogate pair, and `JSON.stringify` escapes only those halves. */
function wellFormed(json: string): string {
  if (!json.includes("\\ud")) return json;
  return json.replace(LONE_SURROGATE, (match) => (match === "\\\\" ? match : "\ufffd"));
}
