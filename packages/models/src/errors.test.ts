import { chatEvent } from "@picofleet/testkit/fake-model/stream";
import { describe, expect, it } from "vitest";
import { connect } from "./test-support.ts";

const refusing = (status, body) => () => ({
  status,
  wire: [JSON.stringify(body)],
  headers: { "content-type": "application/json" },
});
const error = (message, code) => ({ error: { message, code } });
const limited = (code, limit_source) => ({ error: { code, message: "Over the limit.", metadata: { limit_source } } });
const google = (code, status, message, ...details) => ({ error: { code, status, message, details } });
const quota = (quotaId) =>
  google(
    429,
    "RESOURCE_EXHAUSTED",
    "You exceeded your current quota, please check your plan and billing details.",
    { violations: [{ quotaId }] },
    { retryDelay: "3.5s" },
  );

it.each([
  [
    "groq",
    413,
    error(
      "Request too large for model `m` on tokens per minute (TPM): Limit 6000, Requested 9000",
      "rate_limit_exceeded",
    ),
    "context-overflow",
  ],
  [
    "openai",
    429,
    error(
      "Request too large for gpt-5.2 in organization o on tokens per min (TPM): Limit 30000",
      "rate_limit_exceeded",
    ),
    "context-overflow",
  ],
  [
    "groq",
    413,
    error("Rate limit reached on tokens per minute (TPM): Limit 6000, Used 5000", "rate_limit_exceeded"),
    "rate-limit",
  ],
  ["openai", 429, error("No credits remain.", "credit_balance_exhausted"), "billing"],
  ["openai", 429, error("The limit is reached.", "organization_usage_limit_exceeded"), "billing"],
  ["openai", 429, error("Your account is not active.", "billing_not_active"), "billing"],
  ["openai", 422, { error: { type: "budget_exceeded", message: "Budget has been exceeded!" } }, "billing"],
  ["openrouter", 402, limited(402, "openrouter_in_flight_budget"), "rate-limit"],
  ["openrouter", 402, limited(402, "openrouter_credits"), "billing"],
  ["openrouter", 403, limited(403, "openrouter_key_limit"), "billing"],
  ["groq", 400, error("Failed to call a function.", "tool_use_failed"), "empty"],
  ["zhipu", 429, error("余额不足或无可用资源包,请充值。", "1113"), "billing"],
  ["zhipu", 400, error("Prompt 超长", "1261"), "context-overflow"],
  ["qwen", 400, error("Access denied, please make sure your account is in good standing.", "Arrearage"), "billing"],
  ["qwen", 400, error("Range of input length should be [1, 30720]"), "context-overflow"],
  [
    "qwen",
    429,
    error("Allocated quota exceeded, please increase your quota limit.", "insufficient_quota"),
    "rate-limit",
  ],
  ["azure", 404, error("The API deployment for this resource does not exist.", "DeploymentNotFound"), "not-found"],
  [
    "vllm",
    400,
    { object: "error", message: "This model's maximum context length is 4096 tokens.", code: 400 },
    "context-overflow",
  ],
  [
    "mistral",
    400,
    { object: "error", message: "Prompt contains 9 tokens, too large for model with 8 maximum context length" },
    "context-overflow",
  ],
  [
    "lmstudio",
    400,
    { error: "The number of tokens to keep from the initial prompt is greater than the context length" },
    "context-overflow",
  ],
  ["xai", 400, { code: "Invalid argument", error: "This model's maximum prompt length is 131072" }, "context-overflow"],
  ["gemini", 400, google(400, "FAILED_PRECONDITION", "User location is not supported for the API use."), "auth"],
  ["gemini", 503, google(503, "UNAVAILABLE", "This model is currently experiencing high demand."), "overloaded"],
])("takes %s's %i %j for %s", async (protocol, status, body, kind) => {
  const { ask } = await connect(`${protocol}/m`, refusing(status, body));
  await expect(ask()).rejects.toMatchObject({ kind });
});

describe.each([
  ["a status", (body) => refusing(429, body)],
  ["an event", (body) => () => ({ wire: [chatEvent(body)] })],
])("Gemini's quota, as %s", (_, script) => {
  it("says how long to wait for the minute's", async () => {
    const { ask } = await connect("gemini/m", script(quota("GenerateRequestsPerMinutePerProjectPerModel")));
    await expect(ask()).rejects.toMatchObject({ kind: "rate-limit", retryAfterMs: 3500 });
  });

  it("is used up if it is the day's", async () => {
    const { ask } = await connect("gemini/m", script(quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier")));
    await expect(ask()).rejects.toMatchObject({ kind: "billing" });
  });
});

it.each([
  ["azure", 400, error("The response was filtered due to the prompt.", "content_filter")],
  ["openai-responses", 400, error("Invalid prompt: your prompt was flagged.", "invalid_prompt")],
  ["openai-responses", 400, error("This request was blocked.", "bio_policy")],
  ["openrouter", 403, error("This model requires moderation. Your input was flagged.", 403)],
  ["qwen", 400, error("Input data may contain inappropriate content.", "data_inspection_failed")],
  ["zhipu", 400, error("系统检测到输入或生成内容可能包含不安全或敏感内容", "1301")],
  ["deepseek", 400, error("Content Exists Risk")],
])("tells the chat that %s's filter declined", async (protocol, status, body) => {
  const { ask } = await connect(`${protocol}/m`, refusing(status, body));
  expect(await ask()).toMatchObject({ text: expect.stringContaining("declined"), calls: [] });
});

it("names the protocol for a model that needs the Responses API", async () => {
  const { ask } = await connect("openai/m", refusing(404, error("This model is only supported in v1/responses.")));
  await expect(ask()).rejects.toThrow("openai-responses/<id>");
});

it("blames the key, and not the request, if it belongs to no one workspace at Anthropic", async () => {
  const message = "anthropic-workspace-id is required when authenticating with an identity-linked API key";
  const { ask } = await connect("anthropic/m", refusing(400, { error: { type: "invalid_request_error", message } }));
  await expect(ask()).rejects.toMatchObject({ kind: "auth", message: expect.stringContaining("one workspace") });
});

it("says that Google wants a new key where it asks for OAuth", async () => {
  const message = "Request had invalid authentication credentials. Expected OAuth 2 access token.";
  const { ask } = await connect("gemini/m", refusing(401, google(401, "UNAUTHENTICATED", message)));
  await expect(ask()).rejects.toThrow("aistudio.google.com/apikey");
});
