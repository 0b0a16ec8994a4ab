import { chatEvent } from "@picofleet/testkit/fake-model/stream";
import { expect, it, onTestFinished, vi } from "vitest";
import { connect, KEY, READ_FILE, roundOf, user } from "../test-support.ts";
import { geminiRequest } from "./request.ts";

const MODEL = "gemini/gemini-3-pro";
const usageMetadata = {
  promptTokenCount: 100,
  cachedContentTokenCount: 60,
  candidatesTokenCount: 2,
  thoughtsTokenCount: 7,
};
const chunk = (parts, finishReason) => ({ candidates: [{ content: { parts }, finishReason }], usageMetadata });
const streaming =
  (...chunks) =>
  () => ({ wire: chunks.map(chatEvent) });
const call = { functionCall: { name: "read_file", args: {} } };

it("counts cached tokens as input and thoughts as output", async () => {
  const { ask } = await connect(MODEL, streaming(chunk([{ text: "Hm", thought: true }, { text: "Hi." }], "STOP")));
  expect(await ask()).toMatchObject({
    text: "Hi.",
    usage: { inputTokens: 100, cachedInputTokens: 60, outputTokens: 9 },
  });
});

it("passes a tool's JSON Schema on whole", async () => {
  const parameters = { ...READ_FILE.parameters, additionalProperties: false, $defs: { n: { const: 1 } } };
  const { fake, send } = await connect(MODEL, () => "Fine.");
  await send({ tools: [{ ...READ_FILE, parameters }] });
  expect(fake.requests[0].body.tools[0].functionDeclarations[0].parametersJsonSchema).toEqual(parameters);
});

it("marks a failed result as an error, under its call's name", async () => {
  const { fake, ask } = await connect(MODEL, () => "Fine.");
  const [asked, result] = roundOf({ text: "", calls: [{ id: "c1", name: "exec", arguments: "{}" }] });
  await ask([user("hi"), asked, { ...result, text: "No.", isError: true }]);
  expect(fake.requests[0].body.contents[2].parts).toEqual([
    { functionResponse: { id: "c1", name: "exec", response: { error: "No." } } },
  ]);
});

it.each([
  ["", "/v1beta"],
  ["/v1beta", "/v1beta"],
  ["/v1beta/openai", "/v1beta"],
  ["/v1", "/v1"],
])("takes an api_base that ends in %j", async (ending, version) => {
  const { fake } = await connect(MODEL, () => "Fine.");
  await (await connect(MODEL, () => "", { api_base: new URL(fake.url).origin + ending })).ask();
  expect(fake.requests).toMatchObject([
    { path: `${version}/models/gemini-3-pro:streamGenerateContent?alt=sse`, headers: { "x-goog-api-key": KEY } },
  ]);
});

it("takes no key, address or transport from the environment", async () => {
  const other = await connect(MODEL, () => "Wrong.");
  for (const name of ["GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENAI_API_KEY", "GOOGLE_GENAI_ACCESS_TOKEN"]) {
    vi.stubEnv(name, "ambient");
  }
  vi.stubEnv("GOOGLE_GEMINI_BASE_URL", other.fake.url);
  vi.stubEnv("GOOGLE_GENAI_USE_VERTEXAI", "true");
  vi.stubGlobal("fetch", undefined);
  onTestFinished(() => void vi.unstubAllEnvs().unstubAllGlobals());
  const { fake, ask } = await connect(MODEL, () => "Fine.", { api_key: undefined });
  expect((await ask()).text).toBe("Fine.");
  expect(JSON.stringify(fake.requests[0].headers)).not.toMatch(/ambient|api-key|authorization/);
});

it.each([
  ["a prompt", { promptFeedback: { blockReason: "PROHIBITED_CONTENT" }, usageMetadata }],
  ["an answer", chunk([call], "SAFETY")],
  ["a recitation", chunk([], "RECITATION")],
])("says so when %s is blocked", async (_, blocked) => {
  const { ask } = await connect(MODEL, streaming(blocked));
  expect(await ask()).toMatchObject({
    text: expect.stringContaining("declined"),
    calls: [],
    usage: { inputTokens: 100 },
  });
});

it.each([
  ["MALFORMED_FUNCTION_CALL", "empty"],
  ["OTHER", "unknown"],
  [undefined, "unreachable"],
])("takes the finish reason %s for %s", async (reason, kind) => {
  const { ask } = await connect(MODEL, streaming(chunk([{ text: "Half" }], reason)));
  await expect(ask()).rejects.toMatchObject({ kind, usage: { outputTokens: 9 } });
});

it.each(["MAX_TOKENS", "CONTINUATION"])("ends an answer at %s, with one request", async (reason) => {
  const { fake, ask } = await connect(MODEL, streaming(chunk([{ text: "Half" }], reason)));
  expect(await ask()).toMatchObject({ text: "Half", cutOff: true });
  expect(fake.requests).toHaveLength(1);
});

it("reads chunks that come as one JSON array", async () => {
  const wire = [JSON.stringify([chunk([{ text: "One, " }]), chunk([{ text: "two." }], "STOP")])];
  const { ask } = await connect(MODEL, () => ({ wire, headers: { "content-type": "application/json" } }));
  expect((await ask()).text).toBe("One, two.");
});

it.each([
  ["https://generativelanguage.googleapis.com/v1beta", false],
  ["https://gateway.example.com", undefined],
])("at %s, sets store to %s", (apiBase, store) => {
  const request = { system: "", tools: [], messages: [user("hi")] };
  expect(geminiRequest(request, { model: "gemini-flash-latest", apiBase }, undefined).config.store).toBe(store);
});
