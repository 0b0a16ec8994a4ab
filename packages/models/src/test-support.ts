import type { ModelEntry } from "@picofleet/config";
import type { ToolSpec } from "@picofleet/protocol";
import { type FakeModel, type FakeModelOptions, type FakeScript, startFakeModel } from "@picofleet/testkit/fake-model";
import { chatEvent } from "@picofleet/testkit/fake-model/stream";
import { createModel } from "./create-model.ts";
import type { Message, ModelRequest, ModelResponse } from "./model.ts";

export const KEY = "sk-test-0123456789";
export const PROTOCOLS = ["openai/small", "openai-responses/small", "anthropic/small", "gemini/small"];

export const READ_FILE: ToolSpec = {
  name: "read_file",
  description: "Reads a file.",
  parameters: { type: "object", properties: { path: { type: "string" } }, required: ["path"] },
};

export function entryOf(model: string, overrides: Partial<ModelEntry> = {}): ModelEntry {
  return {
    model_name: "main",
    model,
    api_key: { reveal: () => KEY },
    context_window: 128_000,
    timeouts: { first_token_seconds: 50, idle_seconds: 50, total_seconds: 50 },
    ...overrides,
  };
}

export function user(text: string): Message {
  return { role: "user", text };
}

/** The response as an assistant message, and a result for each of its calls. */
export function roundOf({ text, calls, replay }: Pick<ModelResponse, "text" | "calls" | "replay">): Message[] {
  const results = calls.map((call): Message => ({ role: "tool", callId: call.id, text: "done", isError: false }));
  return [{ role: "assistant", text, calls, replay }, ...results];
}

export function delta(fields: object, finish_reason: string | null = null): string {
  return chatEvent({ choices: [{ index: 0, delta: fields, finish_reason }] });
}

export function chatWireOf(...deltas: object[]): { wire: string[] } {
  return { wire: [...deltas.map((fields) => delta(fields)), delta({}, "stop"), "data: [DONE]\n\n"] };
}

interface Connected {
  fake: FakeModel;
  /** Everything that `onText` was given. */
  shown: string[];
  ask(messages?: Message[], signal?: AbortSignal): Promise<ModelResponse>;
  /** For a request that differs in more than its messages. */
  send(request: Partial<ModelRequest>): Promise<ModelResponse>;
}

/** A model that talks to a fake of its own. */
export async function connect(
  model: string,
  script: FakeScript,
  { maxBytes, contextWindow, ...overrides }: Partial<ModelEntry> & FakeModelOptions = {},
): Promise<Connected> {
  const fake = await startFakeModel(script, { maxBytes, contextWindow });
  const client = createModel(entryOf(model, { api_base: fake.url, ...overrides }));
  const shown: string[] = [];
  function send(differences: Partial<ModelRequest>, signal = new AbortController().signal): Promise<ModelResponse> {
    const request: ModelRequest = { system: "Be brief.", tools: [READ_FILE], messages: [user("hi")], ...differences };
    return client.complete(request, { signal, onText: (text) => shown.push(text) });
  }
  return { fake, shown, send, ask: (messages = [user("hi")], signal) => send({ messages }, signal) };
}
