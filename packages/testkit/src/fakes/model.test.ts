import { expect, it } from "vitest";
import { anthropic } from "./model/anthropic.ts";
import { seal } from "./model/request.ts";
import { checkRequest, startFakeModel } from "./model.ts";

const hi = { role: "user", content: "hi" };
const asks = (id, json = "{}") => ({
  role: "assistant",
  tool_calls: [{ id, function: { name: "f", arguments: json } }],
});
const result = (id) => ({ role: "tool", tool_call_id: id, content: "done" });
const uses = (...ids) => ({
  role: "assistant",
  content: ids.map((id) => ({ type: "tool_use", id, name: "f", input: {} })),
});
const gives = (id) => ({ role: "user", content: [{ type: "tool_result", tool_use_id: id, content: "done" }] });

it.each([
  ["chat/completions", [], "must not be empty"],
  ["chat/completions", [hi, asks("a")], "without a result"],
  ["chat/completions", [hi, asks("a"), hi, result("a")], "without a result"],
  ["chat/completions", [hi, result("a")], "answers no call"],
  ["chat/completions", [hi, asks("a"), result("a"), asks("a"), result("a")], "empty or repeated"],
  ["chat/completions", [hi, asks("a", '{"cut'), result("a")], "JSON"],
  ["chat/completions", [hi, asks("a", "[]"), result("a")], "not an object"],
  ["chat/completions", [hi, { role: "assistant", content: null }, hi], "is empty"],
  ["chat/completions", [{ role: "user", content: "\ud83d" }], "lone surrogate"],
  ["chat/completions", [{ role: "model", content: "hi" }], "Unknown role"],
  ["messages", [hi, uses("a", "b"), gives("a"), gives("b")], "very next message"],
  ["messages", [hi, uses("a:0"), gives("a:0")], "is invalid"],
  ["messages", [{ role: "user", content: " " }], "white space"],
  ["messages", [hi, { role: "assistant", content: "Hello." }], "end with a user message"],
  ["messages", [{ role: "system", content: "Be brief." }, hi], "Unknown role"],
])("refuses at /%s the history %j", async (path, messages, reason) => {
  const fake = await startFakeModel(() => "Fine.");
  const body = JSON.stringify({ model: "m", stream: true, max_tokens: 10, messages });
  const response = await fetch(`${fake.url}/${path}`, { method: "POST", body });
  expect([response.status, (await response.json()).error.message]).toEqual([400, expect.stringContaining(reason)]);
  expect(fake).toMatchObject({ requests: [], refused: [expect.stringContaining(reason)] });
});

const MODEL = "gemini-3";
const said = (role, ...parts) => ({ role, parts });
const hello = said("user", { text: "hi" });
const calling = (thoughtSignature) => said("model", { functionCall: { name: "f", args: {} }, thoughtSignature });
const signed = calling(seal("", MODEL));
const response = { functionResponse: { name: "f", response: { output: "done" } } };
const declares = (parameters) => [{ functionDeclarations: [{ name: "f", parameters }] }];

it.each([
  [{ contents: [hello, calling(), said("user", response)] }, "missing a thought_signature"],
  [{ contents: [hello, calling(seal("", "other")), said("user", response)] }, "Corrupted"],
  [{ contents: [signed, said("user", response)] }, "immediately after a user turn"],
  [{ contents: [hello, signed, hello] }, "number of function response parts"],
  [{ contents: [hello, said("user", response)] }, "number of function response parts"],
  [{ contents: [hello, signed, said("user", response, { text: "and" })] }, "nothing else"],
  [{ contents: [hello, signed, said("user", { functionResponse: { name: "g" } })] }, "does not match"],
  [{ contents: [said("assistant", { text: "hi" }), hello] }, "valid role"],
  [{ contents: [said("user", { text: "" })] }, "data field"],
  [{ contents: [hello], tools: declares({ items: { additionalProperties: false } }) }, "additionalProperties"],
])("refuses as Gemini %j", (body, reason) => {
  expect(() => checkRequest("gemini", JSON.stringify(body), MODEL)).toThrow(reason);
});

it("asks as Gemini for no signature in a turn that is over", () => {
  const contents = [hello, calling(), said("user", response), hello];
  expect(checkRequest("gemini", JSON.stringify({ contents })).messages).toHaveLength(4);
});

const reasoning = { type: "reasoning", id: "rs_1", summary: [], encrypted_content: seal("Hm.", "m") };
const item = (id) => ({ type: "function_call", id, call_id: "c", name: "f", arguments: "{}" });
const output = { type: "function_call_output", call_id: "c", output: "done" };

it.each([
  [[hi, output], "answers no call"],
  [[hi, item(), hi], "without a result"],
  [[hi, item("call_1"), output], "begins with 'fc'"],
  [[hi, item("fc_rs_1"), output], "required 'reasoning' item"],
  [[hi, reasoning, hi], "required following item"],
  [[hi, reasoning, item(), output], "required following item"],
  [[hi, { ...reasoning, encrypted_content: null }, item("fc_rs_1"), output], "not persisted"],
  [[hi, { ...reasoning, encrypted_content: seal("Hm.", "other") }, item("fc_rs_1"), output], "could not be verified"],
  [[hi, { role: "assistant", content: [{ type: "input_text", text: "Hello." }] }, hi], "input_text"],
])("refuses as Responses the input %j", (input, reason) => {
  expect(() => checkRequest("responses", JSON.stringify({ model: "m", stream: true, store: false, input }))).toThrow(
    reason,
  );
});

it.each([
  ["mistral-small", "length of 9"],
  ["deepseek-v4", "reasoning_content"],
  ["gemini-3", "thought_signature"],
])("holds Chat Completions to the rules of %s", (model, reason) => {
  const body = JSON.stringify({ model, stream: true, messages: [hi, asks("a"), result("a")] });
  expect(() => checkRequest("chat", body)).toThrow(reason);
});

it("binds Anthropic's thinking to what preceded it, and allows no gap in it", () => {
  const body = { model: "m", stream: true, max_tokens: 10, system: "Be brief.", messages: [hi] };
  for (const _ of [1, 2, 3]) {
    const thinking = { type: "thinking", thinking: "Hm.", signature: anthropic.read(body, "").sign("Hm.") };
    body.messages.push({ role: "assistant", content: [thinking, { type: "text", text: "Hello." }] }, hi);
  }
  const check = (change) => () => checkRequest("anthropic", JSON.stringify({ ...body, ...change }));
  const without = (position) => ({ messages: body.messages.with(position, { role: "assistant", content: "Hello." }) });
  for (const change of [{}, without(1), without(5)]) expect(check(change)).not.toThrow();
  for (const change of [without(3), { system: "Be long." }, { model: "n" }, { messages: body.messages.slice(2) }]) {
    expect(check(change)).toThrow("Invalid `signature`");
  }
});
