import { expect, it } from "vitest";
import { connect } from "./test-support.ts";

const adaptive = (effort) => ({ thinking: { type: "adaptive" }, output_config: { effort } });
const gemini = (config) => ({ generationConfig: { thinkingConfig: { includeThoughts: true, ...config } } });
const FIELDS = /reasoning|thinking|output_config|generationConfig/;

it.each([
  ["openai/gpt-5.2", "high", { reasoning_effort: "high" }],
  ["openai-responses/gpt-5.6-sol", "xhigh", { reasoning: { effort: "xhigh" } }],
  ["openai-responses/gpt-5.6-sol", undefined, {}],
  ["azure/gpt-6-astra", "high", { reasoning: { effort: "high" } }],
  ["openrouter/openai/gpt-5.2", "low", { reasoning: { effort: "low" } }],
  ["deepseek/deepseek-v4", "none", { thinking: { type: "disabled" } }],
  ["zhipu/glm-5.2", "high", { thinking: { type: "enabled" }, reasoning_effort: "high" }],
  ["qwen/qwen-plus", "high", { enable_thinking: true }],
  ["qwen/qwen-plus", "none", { enable_thinking: false }],
  ["anthropic/claude-sonnet-5-6", undefined, {}],
  ["anthropic/claude-sonnet-5-6", "max", adaptive("max")],
  ["anthropic/claude-sonnet-5-6", "none", adaptive("low")],
  ["anthropic/claude-sonnet-4-6", "minimal", adaptive("low")],
  ["anthropic/claude-sonnet-4-6", "none", { thinking: { type: "disabled" } }],
  ["anthropic/claude-haiku-4-5-20251001", "max", { thinking: { type: "enabled", budget_tokens: 8192 } }],
  ["anthropic/claude-haiku-4-5", "none", {}],
  ["gemini/gemini-3-pro", undefined, gemini({})],
  ["gemini/gemini-3-pro", "none", gemini({ thinkingLevel: "LOW" })],
  ["gemini/gemini-flash-latest", "none", gemini({ thinkingLevel: "LOW" })],
  ["gemini/gemini-3.8-flash", "minimal", gemini({ thinkingLevel: "LOW" })],
  ["gemini/gemini-3.5-flash", "none", gemini({ thinkingLevel: "MINIMAL" })],
  ["gemini/gemini-flash-lite-latest", "none", gemini({ thinkingLevel: "MINIMAL" })],
  ["gemini/gemini-3-pro", "max", gemini({ thinkingLevel: "HIGH" })],
  ["gemini/gemini-2.5-flash", "none", gemini({ includeThoughts: false, thinkingBudget: 0 })],
  ["gemini/gemini-2.5-pro", "none", gemini({ thinkingBudget: 128 })],
  ["gemini/gemma-3-27b-it", "high", { generationConfig: {} }],
])("asks %s for the effort %s in its own terms", async (model, reasoning_effort, expected) => {
  const { fake, ask } = await connect(model, () => "Fine.", { reasoning_effort });
  await ask();
  const fields = Object.entries(fake.requests[0].body).filter(([name]) => FIELDS.test(name));
  expect(Object.fromEntries(fields)).toEqual(expected);
});
