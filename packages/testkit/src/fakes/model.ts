import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { messageOf } from "@picofleet/protocol";
import { onTestFinished } from "vitest";
import type { Defer } from "../defer.ts";
import { anthropic } from "./model/anthropic.ts";
import { chat } from "./model/chat.ts";
import { gemini } from "./model/gemini.ts";
import { type Prompt, parseRequest, type Reading, type WireRequest } from "./model/request.ts";
import { responses } from "./model/responses.ts";
import { piecesOf } from "./model/stream.ts";

const protocols = { chat, responses, anthropic, gemini };
const PATHS: Record<Protocol, RegExp> = {
  chat: /^(?:\/openai)?\/v1\/chat\/completions$/,
  responses: /^(?:\/openai)?\/v1\/responses$/,
  anthropic: /^\/v1\/messages$/,
  gemini: /^\/v1(?:beta)?\/models\/([^:]+):streamGenerateContent\?alt=sse$/,
};

export type Protocol = keyof typeof protocols;

export interface FakeRequest extends Prompt {
  protocol: Protocol;
  path: string;
  /** Counted by a tokenizer if `contextWindow` is set, and otherwise a quarter of the body's length. */
  tokens: number;
  headers: IncomingHttpHeaders;
  /** The body as it was sent. */
  raw: string;
  /** The same, parsed. */
  body: WireRequest;
  /** Becomes true if the connection closes before the answer has ended. */
  disconnected: boolean;
}

export interface FakeReply {
  text?: string;
  /** Comes first, signed in the vendor's way. */
  reasoning?: string;
  /** Arguments given as a string are sent as they are, but Gemini fails on any that are not JSON. Ids are unique unless given. */
  calls?: { name: string; arguments: object | string; id?: string }[];
  /** Ends as if the output limit had been reached. */
  cutOff?: boolean;
}

export interface FakeError {
  status: number;
  message?: string;
  /** OpenAI's `code`, Anthropic's `type`, Gemini's `status`. */
  code?: string;
  headers?: Record<string, string>;
}

/** A response body byte for byte, for recordings and broken streams. */
export interface FakeWire {
  wire: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;
  status?: number;
  headers?: Record<string, string>;
}

/** An async iterable streams its pieces of text as they come, and breaks the connection if it throws. */
export type FakeAnswer = string | FakeReply | FakeError | FakeWire | AsyncIterable<string>;

export type FakeScript = (request: FakeRequest) => FakeAnswer | Promise<FakeAnswer>;

export interface FakeModel {
  /** Ends in `/v1`, and is the `api_base` for `openai/`, `openai-responses/`, `anthropic/` and `gemini/` alike. */
  url: string;
  /** Those that reached the script, in order of arrival. */
  requests: FakeRequest[];
  /** Why each of the others was refused. */
  refused: string[];
}

export interface FakeModelOptions {
  /** A larger body is refused as a context overflow. */
  maxBytes?: number;
  /** So is a prompt of more tokens than this. */
  contextWindow?: number;
  /** Leaves `requests` empty, for a run that is too long to keep them all. */
  forgetful?: boolean;
  defer?: Defer;
}

/** Throws the reason why the vendor would refuse this body. `model` is for Gemini, which names it in the path. */
export function checkRequest(protocol: Protocol, rawBody: string, model = "gemini-3"): Prompt {
  return protocols[protocol].read(parseRequest(rawBody), model).prompt;
}

/** A server of all four protocols on loopback, closed when the current test ends. A script that throws fails the test. */
export async function startFakeModel(script: FakeScript, options: FakeModelOptions = {}): Promise<FakeModel> {
  const { defer = onTestFinished, maxBytes = Infinity, contextWindow } = options;
  const countTokens = contextWindow ? (await import("./model/tokens.ts")).tokenCounter() : undefined;
  let asked = 0;
  const requests: FakeRequest[] = [];
  const refused: string[] = [];
  const scriptErrors: unknown[] = [];

  async function handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const raw = await readText(incoming);
    const { url: path = "", headers } = incoming;
    const protocol = (Object.keys(PATHS) as Protocol[]).find((name) => PATHS[name].test(path)) ?? "chat";
    const { read, overflow } = protocols[protocol];
    const refuse = (error: FakeError & { message: string }): void => {
      refused.push(error.message);
      sendError(response, protocol, error);
    };
    const route = PATHS[protocol].exec(path);
    if (!route) return refuse({ status: 404, message: `Unknown path ${path}` });
    const bytes = Buffer.byteLength(raw);
    if (bytes > maxBytes) return refuse({ status: 400, ...overflow(Math.ceil(bytes / 4), Math.floor(maxBytes / 4)) });
    let body: WireRequest;
    let reading: Reading;
    try {
      body = parseRequest(raw);
      reading = read(body, route[1] ?? "");
    } catch (error) {
      return refuse({ status: 400, message: messageOf(error) });
    }
    const tokens = countTokens?.(reading.prompt, body.tools, protocol === "anthropic") ?? Math.ceil(raw.length / 4);
    if (contextWindow && tokens > contextWindow) return refuse({ status: 400, ...overflow(tokens, contextWindow) });
    const request: FakeRequest = { ...reading.prompt, protocol, path, tokens, headers, raw, body, disconnected: false };
    response.once("close", () => {
      request.disconnected = !response.writableEnded;
    });
    const serial = ++asked;
    if (!options.forgetful) requests.push(request);
    let answer: FakeAnswer;
    try {
      answer = await script(request);
    } catch (error) {
      scriptErrors.push(error);
      answer = { status: 500, message: `The script threw: ${messageOf(error)}` };
    }
    await respond(response, request, reading, typeof answer === "string" ? { text: answer } : answer, serial);
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, (incoming, response) => {
    handle(incoming, response).catch(() => response.socket?.destroySoon());
  });
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");
  defer(() => {
    server.close().closeAllConnections();
    if (scriptErrors.length > 0) throw scriptErrors[0];
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests, refused };
}

async function respond(
  response: ServerResponse,
  request: FakeRequest,
  reading: Reading,
  answer: Exclude<FakeAnswer, string>,
  serial: number,
): Promise<void> {
  if ("wire" in answer) return send(response, answer);
  if ("status" in answer) return sendError(response, request.protocol, answer);
  const reply = Symbol.asyncIterator in answer ? {} : answer;
  const streamed = {
    pieces: Symbol.asyncIterator in answer ? answer : piecesOf(answer.text),
    calls: (reply.calls ?? []).map((call, index) => ({
      id: call.id ?? `call_${serial}_${index}`,
      name: call.name,
      arguments: typeof call.arguments === "string" ? call.arguments : JSON.stringify(call.arguments),
    })),
    cutOff: reply.cutOff ?? false,
    reasoning: reply.reasoning,
    inputTokens: request.tokens,
    serial,
  };
  await send(response, { wire: protocols[request.protocol].stream(streamed, reading, request.body) });
}

async function send(response: ServerResponse, { wire, status = 200, headers }: FakeWire): Promise<void> {
  response.writeHead(status, { "content-type": "text/event-stream", ...headers }).flushHeaders();
  for await (const piece of wire) {
    if (response.destroyed) return;
    response.write(piece);
  }
  response.end();
}

function sendError(response: ServerResponse, protocol: Protocol, error: FakeError): void {
  const { status, code, message = "The fake model failed as it was told to." } = error;
  const body = protocols[protocol].errorBody({ status, message, code });
  response.writeHead(status, { "content-type": "application/json", ...error.headers }).end(JSON.stringify(body));
}
