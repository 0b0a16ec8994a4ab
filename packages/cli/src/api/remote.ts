import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { type HttpRequest, type Route, requestFor } from "@picofleet/api/calls";
import { agentFor, proxyRefusal } from "@picofleet/network";
import { messageOf, OperatorError } from "@picofleet/protocol";
import type { ConsoleAddress } from "../wiring/home.ts";
import { ApiRefusal, type Connection } from "./client.ts";

/** For the answer to begin, and for each pause in it. */
const SILENCE_DEADLINE_MS = 60_000;

export function connectTo(address: ConsoleAddress): Connection {
  const send = (route: Route, input?: object): Promise<IncomingMessage> => sendTo(address, requestFor(route, input));
  return {
    async call(route, input) {
      return json(bodyOf(address, await send(route, input))).catch((error: unknown) => {
        throw error instanceof SyntaxError ? notOurs(address) : error;
      });
    },
    download: async (route, input) => bodyOf(address, await send(route, input)),
    close: async () => undefined,
  };
}

async function sendTo(address: ConsoleAddress, { method, path, headers, body }: HttpRequest): Promise<IncomingMessage> {
  const url = new URL(address.url + path);
  const silence = new AbortController();
  const deadline = setTimeout(() => silence.abort(), SILENCE_DEADLINE_MS);
  // The agent decides on TLS, and nothing here follows a redirect.
  const outgoing = request(url, {
    method,
    headers: { ...headers, authorization: `Bearer ${address.token}` },
    agent: await agentFor(url, {}),
    signal: silence.signal,
  });
  // Later errors end the response, which is where they are noticed.
  outgoing.on("error", () => undefined).end(body);
  const [response] = (await once(outgoing, "response")
    .catch((error: unknown) => {
      if (error instanceof OperatorError) throw error;
      const cause = silence.signal.aborted ? "no answer in a minute" : messageOf(error);
      throw new ApiRefusal(503, `Cannot reach ${address.url} (${cause}). Check the address, and that it is running.`);
    })
    .finally(() => clearTimeout(deadline))) as [IncomingMessage];
  response.setTimeout(SILENCE_DEADLINE_MS, () => response.destroy(new Error("silent for a minute")));
  const refusal = proxyRefusal(url, response) ?? (await refusalIn(address, response));
  if (!refusal) return response;
  response.destroy();
  throw refusal;
}

async function refusalIn(address: ConsoleAddress, response: IncomingMessage): Promise<Error | undefined> {
  const { statusCode: status = 0, headers } = response;
  if (status < 300) return headers["content-type"]?.startsWith("text/html") ? notOurs(address) : undefined;
  if (status < 400) {
    const target = URL.parse(headers.location ?? "", address.url)?.origin;
    const cure = "The token is not sent on. If that is your console, set PICOFLEET_URL to it.";
    return new ApiRefusal(502, `${address.url} redirects to ${target ?? "another address"}. ${cure}`);
  }
  if (status === 401) {
    return new ApiRefusal(
      401,
      `${address.url} refuses PICOFLEET_TOKEN. The Account page of its web app makes a new one.`,
    );
  }
  const body = (await json(response).catch(() => undefined)) as { message?: unknown; error?: { message?: unknown } };
  const message = body?.message ?? body?.error?.message;
  return new ApiRefusal(
    status,
    typeof message === "string" ? message : `${address.url} answered with status ${status}.`,
  );
}

function bodyOf({ url }: ConsoleAddress, response: IncomingMessage): Readable {
  async function* pieces(): AsyncGenerator<Buffer> {
    try {
      yield* response;
    } catch (error) {
      throw new ApiRefusal(503, `The answer from ${url} broke off (${messageOf(error)}). Try again.`);
    }
  }
  return Readable.from(pieces(), { objectMode: false });
}

function notOurs({ url }: ConsoleAddress): ApiRefusal {
  return new ApiRefusal(502, `What answers at ${url} is not a picofleet console. Check PICOFLEET_URL.`);
}
