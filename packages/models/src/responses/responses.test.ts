import { seal } from "@picofleet/testkit/fake-model/request";
import { anthropicEvent } from "@picofleet/testkit/fake-model/stream";
import { expect, it } from "vitest";
import { connect, roundOf, user } from "../test-support.ts";

const MODEL = "openai-responses/small";
const usage = {
  input_tokens: 100,
  input_tokens_details: { cached_tokens: 60, cache_write_tokens: 30 },
  output_tokens: 9,
};
const thought = (id) => ({ type: "reasoning", id, summary: [], encrypted_content: seal("Hm.", "small") });
const said = (id, text, phase) => ({
  type: "message",
  id,
  role: "assistant",
  phase,
  status: "completed",
  content: [{ type: "output_text", text, annotations: [], logprobs: [] }],
});
const call = (id) => ({ type: "function_call", id, call_id: "c1", name: "read_file", arguments: '{"path":"a"}' });

/** Finished items only, as a server that sends no deltas has them. */
function wireOf(items, type = "response.completed", response = {}) {
  const events = items.map((item, output_index) => ({ type: "response.output_item.done", output_index, item }));
  return { wire: [...events, { type, response: { usage, ...response } }].map(anthropicEvent) };
}

async function sentBack(items, change = {}) {
  const { fake, ask } = await connect(MODEL, () => wireOf(items));
  await ask([user("hi"), ...roundOf({ ...(await ask()), ...change }), user("more")]);
  expect(fake.refused).toEqual([]);
  return fake.requests[1].body.input.slice(1, -1).filter(({ type }) => type !== "function_call_output");
}

it("stores nothing at the provider, and counts cached tokens", async () => {
  const { fake, ask } = await connect(MODEL, () => wireOf([said("msg_1", "Hi.")]));
  expect(await ask()).toMatchObject({
    text: "Hi.",
    replay: undefined,
    usage: { inputTokens: 100, cachedInputTokens: 60, cacheWriteTokens: 30, outputTokens: 9 },
  });
  expect(fake.requests[0].body).toMatchObject({ store: false, tools: [{ strict: false }] });
});

it("does not ask for the reasoning of a model that has none", async () => {
  const { fake, ask } = await connect("openai-responses/gpt-4.1", () => "Fine.");
  await ask();
  expect(fake.requests[0].body).not.toHaveProperty("include");
});

it("sends several items back as they came, each with its phase", async () => {
  const items = [
    thought("rs_1"),
    said("msg_rs_1", "First.", "commentary"),
    thought("rs_2"),
    said("msg_rs_2", "Second.", "final_answer"),
    call("fc_rs_2"),
  ];
  expect(await sentBack(items)).toEqual(items);
});

it("leaves out reasoning that nothing followed", async () => {
  const items = [thought("rs_1"), said("msg_rs_1", "Half")];
  expect(await sentBack([...items, thought("rs_2")])).toEqual(items);
});

it.each([
  ["its reasoning was not encrypted", [{ ...thought("rs_1"), encrypted_content: null }, call("fc_rs_1")], {}],
  ["its text was only a think tag", [thought("rs_1"), said("msg_rs_1", "<think>a</think>"), call("fc_rs_1")], {}],
  ["its call was taken away", [thought("rs_1"), call("fc_rs_1")], { text: "Paused.", calls: [] }],
])("sends a message without ids if %s", async (_, items, change) => {
  expect((await sentBack(items, change)).map(({ id }) => id)).toEqual([undefined]);
});

it("reads a response that is not a stream", async () => {
  const wire = [
    JSON.stringify({ object: "response", error: null, output: [said("msg_1", "Hi."), call("fc_1")], usage }),
  ];
  const { ask } = await connect(MODEL, () => ({ wire, headers: { "content-type": "application/json" } }));
  expect(await ask()).toMatchObject({ text: "Hi.", calls: [{ id: "c1", arguments: '{"path":"a"}' }] });
});

it("passes on the model's own refusal", async () => {
  const refusal = { ...said("msg_1"), content: [{ type: "refusal", refusal: "I cannot." }] };
  expect((await (await connect(MODEL, () => wireOf([refusal]))).ask()).text).toBe("I cannot.");
});

it("drops the calls of a response that a filter stopped", async () => {
  const wire = wireOf([call("fc_1")], "response.incomplete", { incomplete_details: { reason: "content_filter" } });
  expect(await (await connect(MODEL, () => wire)).ask()).toMatchObject({
    text: expect.stringContaining("declined"),
    calls: [],
  });
});

it.each([
  ["server_error", "overloaded"],
  ["rate_limit_exceeded", "rate-limit"],
  ["context_length_exceeded", "context-overflow"],
])("takes %s in a stream for %s", async (code, kind) => {
  const error = { code, message: "It failed." };
  const failed = await connect(MODEL, () => wireOf([said("msg_1", "Half")], "response.failed", { error }));
  await expect(failed.ask()).rejects.toMatchObject({ kind, usage: { outputTokens: 9 } });
  const bare = await connect(MODEL, () => ({ wire: [anthropicEvent({ type: "error", ...error })] }));
  await expect(bare.ask()).rejects.toMatchObject({ kind });
});
