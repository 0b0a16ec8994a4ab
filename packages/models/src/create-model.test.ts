import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { OperatorError } from "@picofleet/protocol";
import { startFakeModel } from "@picofleet/testkit/fake-model";
import { afterEach, describe, expect, it, vi } from "vitest";
import { createModel } from "./create-model.ts";
import { apiOf, providers } from "./providers.ts";
import { connect, entryOf, KEY, PROTOCOLS, user } from "./test-support.ts";

afterEach(() => vi.unstubAllEnvs());

it.each(["gpt-5.2", "opnai/gpt-5.2", "openai/", "constructor/x", "demo/other"])(
  "says what to write for %s",
  (model) => {
    const create = () => createModel(entryOf(model));
    expect(create).toThrow(OperatorError);
    expect(create).toThrow(/"main".*anthropic, openai, .*"openai\/<id>" and set api_base/);
  },
);

it("gives a model one id, however its protocol is spelled", () => {
  expect(createModel(entryOf("Ollama/library/qwen3:8b", { api_key: undefined })).id).toBe("ollama/library/qwen3:8b");
});

it("refuses a key that cannot go in a header, without quoting it", () => {
  const create = () => createModel(entryOf("openai/small", { api_key: { reveal: () => "sk-one\ntwo" } }));
  expect(create).toThrow(/^(?!.*sk-one).*line break/s);
});

it("leaves room for the answer", () => {
  const budget = (overrides) => createModel(entryOf("demo/scripted", overrides)).inputBudget;
  expect(budget({ context_window: 128_000 })).toBe(111_616);
  expect(budget({ context_window: 4096 })).toBe(3072);
  expect(budget({ context_window: 128_000, max_tokens: 1000 })).toBe(127_000);
});

const overHttp = Object.entries(providers).filter(([, { speaks }]) => speaks !== "copilot");

it.each(overHttp)("speaks the protocol of %s, with a trimmed key", async (protocol, { speaks = "chat" }) => {
  const { fake, ask } = await connect(`${protocol}/small`, () => "Hello.", { api_key: { reveal: () => `${KEY}\n` } });
  expect((await ask()).text).toBe("Hello.");
  expect(fake.requests).toMatchObject([{ protocol: speaks, model: "small" }]);
  expect(Object.values(fake.requests[0].headers).map((value) => `${value}`.replace("Bearer ", ""))).toContain(KEY);
});

it.each(["", "/", "/v1", "/v1/"])("reaches Anthropic at a base that ends in %j", async (ending) => {
  const fake = await startFakeModel(() => "Hello.");
  const { ask } = await connect("anthropic/small", () => "", { api_base: fake.url.replace("/v1", ending) });
  expect((await ask()).text).toBe("Hello.");
  expect(fake.requests[0].headers["anthropic-version"]).toMatch(/^\d{4}-/);
});

describe.each(PROTOCOLS)("%s", (model) => {
  it.each([undefined, KEY])("sends nothing from the environment when the key is %s", async (key) => {
    for (const name of ["API_KEY", "ADMIN_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID"]) {
      for (const maker of ["OPENAI", "ANTHROPIC", "GEMINI", "GOOGLE"]) vi.stubEnv(`${maker}_${name}`, "stray");
    }
    const decoy = await startFakeModel(() => "Wrong server.");
    for (const maker of ["OPENAI", "ANTHROPIC", "GOOGLE_GEMINI"]) {
      vi.stubEnv(`${maker}_CUSTOM_HEADERS`, "Authorization: stray\nX-Team: stray");
      vi.stubEnv(`${maker}_BASE_URL`, decoy.url);
    }
    const { fake, ask } = await connect(model, () => "Hello.", { api_key: key && { reveal: () => key } });
    await ask();
    expect(JSON.stringify(fake.requests[0].headers)).not.toContain("stray");
    const { authorization, "x-goog-api-key": googleKey } = fake.requests[0].headers;
    if (model.startsWith("gemini/")) expect([authorization, googleKey]).toEqual([undefined, key]);
    else expect(authorization).toBe(key && `Bearer ${key}`);
    expect(process.env.OPENAI_API_KEY).toBe("stray");
  });
});

it.each([
  ["openai/small", ["openai"]],
  ["anthropic/small", ["@anthropic-ai/sdk/client"]],
  ["openai-responses/small", ["openai"]],
  ["gemini/small", ["@google/genai/web"]],
  ["demo/scripted", []],
])("loads only the SDK of %s, and lets the process end", async (model, expected) => {
  const fake = await startFakeModel(() => "Hello.");
  const program = `
    import { registerHooks } from "node:module";
    const sdks = new Set();
    registerHooks({ resolve(name, context, next) {
      if (/^(openai|@anthropic-ai|@google|@github)/.test(name)) sdks.add(name);
      return next(name, context);
    } });
    const { createModel } = await import(${JSON.stringify(new URL("./index.ts", import.meta.url))});
    const model = createModel(${JSON.stringify(entryOf(model, { api_base: fake.url, api_key: undefined }))});
    const request = { system: "", tools: [], messages: [${JSON.stringify(user("hi"))}] };
    await model.complete(request, { signal: new AbortController().signal, onText() {} });
    console.log(JSON.stringify([...sdks]));`;
  const flags = ["--experimental-strip-types", "--input-type=module", "-e", program];
  const { stdout } = await promisify(execFile)(process.execPath, flags, { timeout: 40_000 });
  expect(JSON.parse(stdout)).toEqual(expected);
});

it.each([
  ["openai/gpt-6.2-sol", "https://api.openai.com/v1", "responses"],
  ["openai/gpt-5.4-mini", "https://eu.api.openai.com/v1", "responses"],
  ["azure/gpt-6-astra", "https://one.services.ai.azure.com", "responses"],
  ["openai/gpt-5.2", "https://api.openai.com/v1", undefined],
  ["openai/gpt-6.2-sol", "https://gateway.example.com/v1", undefined],
])("calls %s at %s through the API %s", (model, apiBase, api) => {
  expect(apiOf(model, apiBase)).toBe(api);
});
