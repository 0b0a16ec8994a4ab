import { anthropicEvent } from "@picofleet/testkit/fake-model/stream";
import { expect, it } from "vitest";
import { connect, roundOf, user } from "../test-support.ts";
import { anthropicRequest } from "./request.ts";

const MODEL = "anthropic/small";
const first = { type: "thinking", thinking: "", signature: "one" };
const second = { type: "redacted_thinking", data: "two" };
const text = { type: "text", text: "Looking." };
const call = { type: "tool_use", id: "t1", name: "read_file", input: {} };

function wireOf(blocks, stop_reason) {
  const usage = { input_tokens: 10, cache_creation_input_tokens: 200, cache_read_input_tokens: 3000, output_tokens: 1 };
  const events = [
    { type: "message_start", message: { usage } },
    ...blocks.flatMap((content_block, index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason }, usage: { input_tokens: null, output_tokens: 40 } },
    { type: "message_stop" },
  ];
  return { wire: events.map(anthropicEvent) };
}

it("marks the system prompt and the end for caching, and counts cached tokens as input", async () => {
  const { fake, ask } = await connect(MODEL, () => wireOf([text], "end_turn"));
  expect((await ask()).usage).toEqual({
    inputTokens: 3210,
    cachedInputTokens: 3000,
    cacheWriteTokens: 200,
    outputTokens: 40,
  });
  const cache_control = { type: "ephemeral" };
  expect(fake.requests[0].body).toMatchObject({ max_tokens: 16_384, cache_control, system: [{ cache_control }] });
});

it("sends thinking back unchanged and in its place", async () => {
  const { ask } = await connect(MODEL, () => wireOf([first, text, second, call], "tool_use"));
  const response = await ask();
  const replay = { model: MODEL, data: response.replay.data.reasoning };
  const request = { system: "", tools: [], messages: [user("hi"), ...roundOf({ ...response, replay })] };
  expect(anthropicRequest(request, { model: "small" }).messages[1].content).toEqual([first, text, second, call]);
});

it.each([
  [9, false],
  [10, true],
])("after a round of %i calls, marks where the previous request ended: %s", async (count, isMarked) => {
  const { fake, ask } = await connect(MODEL, () => "Fine.");
  const calls = Array.from({ length: count }, (_, at) => ({ id: `c${at}`, name: "read_file", arguments: "{}" }));
  await ask([user("hi"), ...roundOf({ text: "", calls })]);
  expect("cache_control" in fake.requests[0].body.messages[0].content[0]).toBe(isMarked);
});

it("does not keep thinking that has no signature", async () => {
  const { ask } = await connect(MODEL, () => wireOf([text, { ...first, signature: "" }], "max_tokens"));
  expect(await ask()).toMatchObject({ text: "Looking.", cutOff: true, replay: undefined });
});

it("turns a refusal into text", async () => {
  const { ask } = await connect(MODEL, () => wireOf([], "refusal"));
  expect((await ask()).text).toContain("declined");
});

it("does not take a stream without a stop reason for an answer", async () => {
  const { ask } = await connect(MODEL, () => ({ wire: wireOf([text], "end_turn").wire.slice(0, -2) }));
  await expect(ask()).rejects.toMatchObject({ kind: "unreachable" });
});
