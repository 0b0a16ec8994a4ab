import { readdirSync, readFileSync } from "node:fs";
import { chat } from "@picofleet/testkit/fake-model/chat";
import { responses } from "@picofleet/testkit/fake-model/responses";
import { hasOracles, oraclePath } from "@picofleet/testkit/oracles";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, it } from "vitest";
import { connect, roundOf, user } from "./test-support.ts";

const like = (pattern) => expect.stringMatching(pattern);
const usage = (inputTokens, cachedInputTokens, outputTokens) => ({ inputTokens, cachedInputTokens, outputTokens });
const call = (name, json) => ({ name, arguments: json });
const weather = [call("weather", '{"location": "San Francisco"}')];

const EXPECTED = {
  "anthropic/redacted-thinking.sse": {
    text: like(/^I notice that.{337}question\?$/s),
    usage: usage(92, 0, 189),
    reasoning: Array(2).fill({ after: 0, block: { type: "redacted_thinking" } }),
  },
  "anthropic/text-then-tool.jsonl": {
    text: "I'll invoke the JSON response tool.",
    calls: [call("json", '{"elements": [{"location": "San Francisco", "temperature": 58, "condition": "sunny"}]}')],
    usage: usage(849, 0, 47),
  },
  "anthropic/thinking-signature.jsonl": {
    text: "925 ÷ 5 = 185",
    usage: usage(69, 0, 53),
    reasoning: [{ block: { thinking: like(/^The previous result/), signature: like(/^\S{50,}$/) } }],
  },
  "anthropic/tool-no-args.jsonl": {
    text: "I'll update the issue list for you.",
    calls: [call("updateIssueList", "{}")],
    usage: usage(565, 0, 48),
  },
  "chat/claude-compatible-tool-index-1.sse": { text: "Reading it.", calls: [call("read_file", '{"path": "a.txt"}')] },
  "chat/deepseek-reasoning-tool-call.jsonl": {
    calls: weather,
    usage: usage(339, 320, 83),
    reasoning: { message: { reasoning_content: like(/^The user is asking/) } },
  },
  "chat/gemini-compatible-empty-id.json": {
    calls: [{ id: "", ...call("get_current_time", "{}") }],
    usage: usage(35, 0, 74),
    reasoning: { message: { extra_content: { google: { thought_signature: like(/^AVSo/) } } } },
  },
  "chat/groq-error-mid-stream.sse": { kind: "empty", message: like(/tool_use_failed/) },
  "chat/groq-tool-call.jsonl": { calls: [call("weather", "{}")], usage: usage(210, 0, 15) },
  "chat/mistral-glm-incremental-tool-call.jsonl": {
    calls: [call("webSearchTool", '{"query": "current Berlin weather"}')],
    usage: usage(171, 128, 14),
  },
  "chat/mistral-reasoning.jsonl": { text: "2 + 2 = 4", usage: usage(10, 0, 46) },
  "chat/mistral-tool-call.jsonl": { calls: weather, usage: usage(124, 0, 22) },
  "chat/openai-length.sse": { text: '{"', cutOff: true, usage: usage(79, 0, 1) },
  "chat/openai-parallel-tool-calls.sse": {
    calls: [
      call("GetWeatherArgs", '{"city": "Edinburgh", "country": "GB", "units": "c"}'),
      call("get_stock_price", '{"ticker": "AAPL", "exchange": "NASDAQ"}'),
    ],
    usage: usage(149, 0, 60),
  },
  "chat/openai-refusal.sse": { text: "I'm sorry, I can't assist with that request.", usage: usage(79, 0, 11) },
  "chat/openai-text.jsonl": { text: like(/^\*\*Holiday Name.{1695}mutual respect\.$/s), usage: usage(16, 0, 300) },
  "chat/openrouter-claude-reasoning.sse": {
    text: "2 + 2 = 4",
    usage: usage(43, 0, 36),
    reasoning: {
      message: { reasoning_details: [{ text: like(/^This is a simple.*equals 4\.$/), signature: like(/^Et0B/) }] },
    },
  },
  "chat/openrouter-error-mid-stream.sse": {
    kind: "format",
    message: like(/Token limit reached/),
    usage: usage(43, 0, 10),
  },
  "chat/qwen-reasoning.jsonl": {
    text: like(/^The word.{795}\*\*Answer: 3\*\*$/s),
    usage: usage(24, 0, 1355),
    reasoning: { message: { reasoning_content: like(/^We are asked/) } },
  },
  "chat/qwen-tool-call.jsonl": {
    calls: [{ id: "call_eee11723464a4b9eb8cee71d", ...weather[0] }],
    usage: usage(295, 0, 22),
  },
  "chat/xai-reasoning-tool-call.jsonl": {
    calls: [call("weather", '{"location":"San Francisco"}')],
    usage: usage(307, 306, 253),
    reasoning: { message: { reasoning_content: like(/^First, the user/) } },
  },
  "gemini-native/reasoning-gemini3.jsonl": {
    text: 'There are **3** "r"s in strawberry.\n\nSt**r**awbe**rr**y',
    usage: usage(9, 0, 325),
    reasoning: { text: like(/^\S{150,}$/), calls: [] },
  },
  "gemini-native/tool-call-gemini3.jsonl": {
    calls: [{ id: "", ...call("weather", '{"location":"San Francisco"}') }],
    usage: usage(29, 0, 819),
    reasoning: { calls: [like(/^\S{150,}$/)] },
  },
  "responses/openai-quota-error.jsonl": { kind: "billing", message: like(/exceeded your current quota/) },
  "responses/openai-reasoning-tool-loop.jsonl": [
    {
      calls: [{ id: "call_AB6AaRZ1FYZB2RwS6A5vbdqn", ...call("calculator", '{"a":12,"b":7,"op":"add"}') }],
      usage: usage(134, 0, 28),
      reasoning: [
        { type: "reasoning", id: like(/^rs_/), encrypted_content: like(/0wz4uQ==$/) },
        { type: "function_call", id: like(/^fc_/) },
      ],
    },
    { calls: [call("calculator", '{"a":19,"b":3,"op":"multiply"}')], usage: usage(221, 0, 26) },
    { calls: [call("calculator", '{"a":57,"b":10,"op":"multiply"}')], usage: usage(260, 0, 26) },
    { text: "The final result is **570**.", usage: usage(299, 0, 12) },
  ],
};

const MODELS = {
  anthropic: "anthropic/m",
  chat: "openai/m",
  "gemini-native": "gemini/m",
  responses: "openai-responses/m",
};

/** The responses in one file. */
function recordings(file) {
  const content = readFileSync(oraclePath("provider-streams", file), "utf8");
  if (file.endsWith(".json")) return [{ wire: [content], headers: { "content-type": "application/json" } }];
  if (file.endsWith(".sse")) return [{ wire: [content] }];
  return content.split(/\n(?=\{"type":"response\.created")/).map((response) => {
    const wire = response
      .split("\n")
      .filter(Boolean)
      .map((line) => `${JSON.parse(line).type ? `event: ${JSON.parse(line).type}\n` : ""}data: ${line}\n\n`);
    return { wire: file.startsWith("chat/") ? [...wire, "data: [DONE]\n\n"] : wire };
  });
}

describe.skipIf(!hasOracles)("recordings", () => {
  it("has an expectation for each", () => {
    const files = readdirSync(oraclePath("provider-streams"), { recursive: true }).filter((path) => path.includes("/"));
    expect(Object.keys(EXPECTED).sort()).toEqual(files.sort());
  });

  it.each(Object.keys(EXPECTED))("replays %s", async (file) => {
    const unplayed = recordings(file);
    const { ask, shown } = await connect(MODELS[file.split("/")[0]], () => unplayed.shift());
    for (const expected of [EXPECTED[file]].flat()) {
      if (expected.kind) {
        await expect(ask()).rejects.toMatchObject(expected);
        continue;
      }
      const response = await ask();
      const nothing = { text: "", calls: [], cutOff: false, reasoning: undefined };
      expect({ ...response, reasoning: response.replay?.data.reasoning }).toMatchObject({ ...nothing, ...expected });
      expect(shown.at(-1) ?? "").toBe(response.text);
    }
    expect(unplayed).toEqual([]);
  });
});

describe.skipIf(!hasOracles)("OpenAI's specification", () => {
  function validator(name) {
    // It still marks some fields `nullable`, which JSON Schema does not know.
    const spec = JSON.parse(readFileSync(oraclePath("openai-openapi", "openapi.json"), "utf8"), (_key, value) => {
      if (typeof value?.nullable !== "boolean") return value;
      const { nullable, ...schema } = value;
      return nullable ? { anyOf: [schema, { type: "null" }] } : schema;
    });
    // A message with a list for its content fits two of the alternatives, as do the examples in OpenAI's guides.
    spec.components.schemas.InputItem = { anyOf: spec.components.schemas.InputItem.oneOf };
    const ajv = new Ajv2020({ strict: false, validateFormats: false, validateSchema: false });
    const validate = ajv.compile({ components: spec.components, $ref: `#/components/schemas/${name}` });
    return (value) => (validate(value) ? [] : validate.errors);
  }

  const calls = [{ id: "c1", name: "read_file", arguments: '{"path":"a.txt"}' }];

  it.each([
    ["openai/gpt-5.6-sol", "CreateChatCompletionRequest", { messages: [{ role: "tool", content: "no id" }] }],
    ["openai-responses/gpt-5.6-sol", "CreateResponse", { input: [{ type: "function_call", name: "no_id" }] }],
  ])("accepts our requests to %s, with images, tools and reasoning", async (model, schema, fault) => {
    const script = () => ({ reasoning: "Hm.", text: "Looking.", calls: [{ name: "read_file", arguments: {} }] });
    const { fake, send } = await connect(model, script, { max_tokens: 500, reasoning_effort: "low" });
    const pictured = { ...user("hi"), image: { mediaType: "image/png", base64: "AAAA" } };
    const messages = [
      pictured,
      ...roundOf({ text: "Foreign.", calls }),
      ...roundOf({ text: "Read.", calls: [] }),
      user("more"),
    ];
    const answered = [...messages, ...roundOf(await send({ messages }))];
    await send({ messages: answered, withoutCalls: true, cacheKey: "k".repeat(100) });
    expect(fake.requests[1].messages.at(-2).reasoning).toBe("Hm.");
    const problems = validator(schema);
    expect(fake.requests.map(({ body }) => problems(body))).toEqual([[], []]);
    expect(problems({ ...fake.requests[1].body, ...fault })).not.toEqual([]);
  });

  it.each([
    ["CreateChatCompletionStreamResponse", chat, 8, { choices: [{}] }],
    ["ResponseStreamEvent", responses, 10, { response: {} }],
  ])("accepts the fake's events as %s", async (schema, { stream }, count, fault) => {
    const body = { stream_options: { include_usage: true }, include: ["reasoning.encrypted_content"] };
    const answer = { pieces: ["Hi"], reasoning: "Hm.", calls, cutOff: false, inputTokens: 1, serial: 1 };
    const wire = await Array.fromAsync(stream(answer, { prompt: { model: "m" }, sign: () => "c2ln" }, body));
    const events = wire
      .join("")
      .match(/(?<=^data: )\{.*/gm)
      .map((json) => JSON.parse(json));
    const problems = validator(schema);
    expect(events.map(problems)).toEqual(Array(count).fill([]));
    expect(problems({ ...events[0], ...fault })).not.toEqual([]);
  });
});
