// What each protocol of the fake model supplies, and the framing of server-sent events.
import type { Reading, SeenCall, WireRequest } from "./request.ts";

/** One output token is counted for each piece of reasoning, of text or of arguments. */
export interface StreamedAnswer {
  pieces: Iterable<string> | AsyncIterable<string>;
  calls: SeenCall[];
  reasoning?: string;
  cutOff: boolean;
  inputTokens: number;
  /** Differs from one answer to the next. */
  serial: number;
}

export interface Refusal {
  status: number;
  message: string;
  code?: string;
}

export interface FakeProtocol {
  /** Throws the vendor's reason if it would refuse the request. Only Gemini names the model outside the body. */
  read(body: WireRequest, modelInPath: string): Reading;
  stream(answer: StreamedAnswer, reading: Reading, body: WireRequest): AsyncGenerator<string>;
  errorBody(error: Refusal): object;
  overflow(tokens: number, limit: number): Omit<Refusal, "status">;
}

export function piecesOf(text = ""): string[] {
  return text.match(/.{1,16}/gsu) ?? [];
}

export function chatEvent(payload: object): string {
  return `data: ${JSON.stringify(payload)}\n\n`;
}

/** Responses names its events in the same way. */
export function anthropicEvent<Payload extends { type: string }>(payload: Payload): string {
  return `event: ${payload.type}\n${chatEvent(payload)}`;
}

export function openAiErrorBody({ status, message, code }: Refusal): object {
  const type = status < 500 ? "invalid_request_error" : "api_error";
  return { error: { message, type, param: null, code: code ?? null } };
}
