import { seal } from "@picofleet/testkit/fake-model/request";
import { describe, expect, it } from "vitest";
import { chatWireOf, connect, delta, KEY, roundOf, user } from "../test-support.ts";

function fragment(index, id, name, piece) {
  return { tool_calls: [{ index, id, function: { name, arguments: piece } }] };
}

const A = '{"path":"a"}';
const B = '{"path":"b"}';

describe("tool calls", () => {
  it.each([
    ["at one index", [fragment(0, "c1", "read", A), fragment(0, "c2", "read", B)]],
    ["without an index", [fragment(undefined, "c1", "read", A), fragment(undefined, "c2", "read", B)]],
    ["at one index without ids", [fragment(0, "", "read", A), fragment(0, "", "read", B)]],
    ["with one id", [fragment(0, "c", "read", A), fragment(1, "c", "read", B)]],
    ["as objects", [fragment(0, "c1", "read", { path: "a" }), fragment(1, "c2", "read", { path: "b" })]],
    [
      "in fragments at one index",
      [fragment(0, "c1", "read", ""), fragment(0, "", "", A), fragment(0, "c2", "read", ""), fragment(0, "", "", B)],
    ],
    [
      "interleaved",
      [fragment(0, "c1", "read", ""), fragment(1, "c2", "read", ""), fragment(0, "", "", A), fragment(1, "", "", B)],
    ],
  ])("makes two of two sent %s", async (_, deltas) => {
    const { ask } = await connect("openai/small", () => chatWireOf(...deltas));
    expect((await ask()).calls).toMatchObject([
      { name: "read", arguments: A },
      { name: "read", arguments: B },
    ]);
  });

  const pieces = ['{"a":', '{"b":1}', "}"];

  it.each([
    ["a fresh id", pieces.map((piece, at) => fragment(0, `c${at}`, at ? undefined : "read", piece))],
    ["the name again", pieces.map((piece, at) => fragment(0, at ? undefined : "c0", "read", piece))],
    ["the name and the id again", pieces.map((piece) => fragment(0, "c0", "read", piece))],
    ["a fresh index", pieces.map((piece, at) => fragment(at, at ? null : "c0", at ? null : "read", piece))],
  ])("makes one of a call whose fragments each have %s", async (_, deltas) => {
    const { ask } = await connect("openai/small", () => chatWireOf(...deltas));
    expect((await ask()).calls).toEqual([{ id: "c0", name: "read", arguments: '{"a":{"b":1}}' }]);
  });

  it("stops a flood of them", async () => {
    const deltas = Array.from({ length: 257 }, (_, index) => fragment(index, "", "read", A));
    const { ask } = await connect("openai/small", () => chatWireOf(...deltas));
    await expect(ask()).rejects.toThrow("more than 256 tool calls");
  });
});

it("sends reasoning and signatures back to the model that wrote them, and to no other", async () => {
  const signed = seal("Let me look.", "small");
  const signature = { extra_content: { google: { thought_signature: "c2ln" } } };
  const detail = { type: "reasoning.text", index: 0 };
  const wire = chatWireOf(
    { reasoning_content: "Let me ", reasoning_details: [{ ...detail, text: "Let me " }] },
    { reasoning_content: "look.", reasoning_details: [{ ...detail, text: "look." }] },
    { reasoning_details: [{ ...detail, signature: signed }] },
    { tool_calls: [{ index: 0, id: "c1", function: { name: "read", arguments: A }, ...signature }] },
  );
  const same = await connect("openai/small", () => wire);
  const other = await connect("openai/large", () => "Fine.");
  const stored = JSON.parse(JSON.stringify([user("hi"), ...roundOf(await same.ask())]));
  await same.ask(stored);
  await other.ask(stored);
  const call = { id: "c1", type: "function", function: { name: "read", arguments: A } };
  expect(same.fake.requests[1].body.messages[2]).toEqual({
    role: "assistant",
    content: null,
    reasoning_content: "Let me look.",
    reasoning_details: [{ ...detail, text: "Let me look.", signature: signed }],
    tool_calls: [{ ...call, ...signature }],
  });
  expect(other.fake.requests[0].body.messages[2]).toEqual({ role: "assistant", content: null, tool_calls: [call] });
  expect(same.shown).toEqual([]);
});

it.each(["content_filter", "sensitive"])("says so when %s stops the answer, and drops its calls", async (reason) => {
  const wire = [delta(fragment(0, "c1", "read", A), reason)];
  const { ask } = await connect("openai/small", () => ({ wire }));
  expect(await ask()).toMatchObject({ text: expect.stringContaining("declined"), calls: [] });
});

it("does not take a failed generation for an answer", async () => {
  const { ask } = await connect("openai/small", () => ({ wire: [delta({ content: "Half" }, "error")] }));
  await expect(ask()).rejects.toMatchObject({ kind: "overloaded" });
});

describe("quirks", () => {
  async function bodyFor(model, overrides = {}, id = "call_abc_123") {
    const { fake, ask } = await connect(model, () => "Fine.", overrides);
    await ask([user("hi"), ...roundOf({ text: "", calls: [{ id, name: "read", arguments: A }] }), user("also")]);
    return fake.requests[0].body;
  }

  it("sends no more than it must by default", async () => {
    const body = await bodyFor("openai/gpt-5.2");
    expect(Object.keys(body).sort()).toEqual(["messages", "model", "stream", "stream_options", "tools"]);
    expect(body.messages[2].tool_calls[0].id).toBe("call_abc_123");
  });

  it.each([
    ["openai/gpt-5.2", "max_completion_tokens"],
    ["openai/o3", "max_completion_tokens"],
    ["openai/qwen3", "max_tokens"],
    ["deepseek/deepseek-chat", "max_tokens"],
  ])("limits %s with %s", async (model, field) => {
    const body = await bodyFor(model, { max_tokens: 500 });
    expect(Object.entries(body).filter(([key]) => key.startsWith("max_"))).toEqual([[field, 500]]);
  });

  it.each(["mistral/small", "openai/mistralai/Devstral-Small"])("suits ids and roles to %s", async (model) => {
    const { messages, stream_options } = await bodyFor(model);
    expect(messages[2].tool_calls[0].id).toMatch(/^[A-Za-z0-9]{9}$/);
    expect(messages.slice(3).map((message) => message.role)).toEqual(["tool", "assistant", "user"]);
    expect(stream_options === undefined).toBe(model.startsWith("mistral/"));
  });

  it.each([
    ["deepseek/v4", ""],
    ["openai/kimi-k2", ""],
    ["groq/moonshotai/kimi-k2", undefined],
  ])("gives %s the reasoning_content %j where there was none", async (model, expected) => {
    expect((await bodyFor(model)).messages[2].reasoning_content).toBe(expected);
  });

  it.each([
    ["openai/gpt-5.2", "k"],
    ["azure/my-deployment", "k"],
    ["openai-responses/gpt-5.2", "k"],
    ["openai-responses/qwen3", undefined],
    ["openai/qwen3", undefined],
    ["mistral/small", undefined],
  ])("gives %s the cache key %j", async (model, expected) => {
    const { fake, send } = await connect(model, () => "Fine.");
    await send({ cacheKey: "k" });
    expect(fake.requests[0].body.prompt_cache_key).toBe(expected);
  });

  it.each([
    ["openrouter/anthropic/claude-sonnet-5.5", ["system", "user", "user"]],
    ["openrouter/qwen/qwen3", []],
  ])("marks for %s the cache points %j", async (model, roles) => {
    const { messages } = await bodyFor(model);
    expect(messages.filter(({ content }) => content?.at(-1).cache_control).map(({ role }) => role)).toEqual(roles);
  });

  it.each([
    ["zhipu/glm-5", []],
    ["ollama/qwen3", ["stream_options"]],
  ])("takes the tools away from %s, which cannot be told not to call them", async (model, more) => {
    const { fake, send } = await connect(model, () => "Fine.");
    await send({ withoutCalls: true });
    expect(Object.keys(fake.requests[0].body).sort()).toEqual(["messages", "model", "stream", ...more]);
  });

  it.each([
    ["azure/my-deployment", "/openai/v1/chat/completions"],
    ["vllm/qwen3", "/v1/chat/completions"],
    ["lmstudio/qwen3", "/v1/chat/completions"],
  ])("completes a bare host for %s with %s", async (model, path) => {
    const { fake } = await connect(model, () => "Fine.");
    const { ask } = await connect(model, () => "", { api_base: new URL(fake.url).origin });
    await ask();
    expect(fake.requests).toMatchObject([{ path, headers: { authorization: `Bearer ${KEY}` } }]);
  });

  it.each(["vllm/local", "lmstudio/local", "openai/gemma-3"])("joins adjacent user messages for %s", async (model) => {
    const { fake, ask } = await connect(model, () => "Fine.");
    const image = { mediaType: "image/png", base64: "AAAA" };
    await ask([user("one"), user("two"), { ...user("three"), image }]);
    expect(fake.requests[0].body.messages.slice(1)).toMatchObject([
      { content: [{ text: "one\n\ntwo" }, { type: "image_url" }, { text: "three" }] },
    ]);
  });

  it("keeps Kimi's own ids", async () => {
    expect((await bodyFor("moonshot/k2", {}, "functions.read:0")).messages[3].tool_call_id).toBe("functions.read:0");
  });

  it("gives Gemini 3 the placeholder for a call that it did not sign", async () => {
    const [call] = (await bodyFor("openai/gemini-3-pro")).messages[2].tool_calls;
    expect(call.extra_content.google.thought_signature).toBe("skip_thought_signature_validator");
  });

  it.each([
    ["openai/gpt-5.6-terra", "none"],
    ["openai/gpt-6-sol", "none"],
    ["openai/gpt-6.1-terra", "none"],
    ["openai/gpt-6.2-sol", undefined],
    ["openai/gpt-6-astra", undefined],
  ])("sends %s behind a gateway the effort %s with its tools", async (model, effort) => {
    expect((await bodyFor(model)).reasoning_effort).toBe(effort);
  });
});
