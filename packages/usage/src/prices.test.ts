import { calcPrice, waitForUpdate } from "@pydantic/genai-prices";
import { describe, expect, it } from "vitest";
import { describePrices, findRates } from "./prices.ts";
import { costOf, ratesOf } from "./rates.ts";

const entry = (model: string, more = {}) => ({ model_name: "m", model, ...more });

describe("prices", () => {
  it("agree with the data package's own sums for every chat model, tier, date and hour", async () => {
    const usages = [
      { inputTokens: 9000, cachedInputTokens: 0, cacheWriteTokens: 0, outputTokens: 700 },
      { inputTokens: 200_000, cachedInputTokens: 150_000, cacheWriteTokens: 20_000, outputTokens: 33 },
      { inputTokens: 600_001, cachedInputTokens: 1000, cacheWriteTokens: 500_000, outputTokens: 4000 },
    ];
    const times = ["2025-01-01T00:29:59Z", "2027-03-15T00:30:00Z", "2027-03-15T07:00:00Z", "2027-03-15T16:30:00Z"];
    let compared = 0;
    for (const provider of (await waitForUpdate()) ?? []) {
      for (const { id } of provider.models) {
        const prices = calcPrice({}, id, { providerId: provider.id })?.model.prices ?? {};
        const rates = Array.isArray(prices) ? prices : [{ prices }];
        for (const at of times.slice(Array.isArray(prices) ? 0 : -1).map(Date.parse)) {
          for (const usage of usages) {
            const ours = costOf(rates, usage, at);
            if (ours === undefined) continue;
            const counts = {
              input_tokens: usage.inputTokens,
              cache_read_tokens: usage.cachedInputTokens,
              cache_write_tokens: usage.cacheWriteTokens,
              output_tokens: usage.outputTokens,
            };
            const theirs = calcPrice(counts, id, { providerId: provider.id, timestamp: new Date(at) })?.total_price;
            expect(Math.abs(ours - theirs * 1e6), `${provider.id} ${id}`).toBeLessThan(0.501);
            compared++;
          }
        }
      }
    }
    expect(compared).toBeGreaterThan(4000);
  });

  it("are found for each hosted protocol", async () => {
    const models = `anthropic/claude-sonnet-4-5 openai/gpt-5.2 openai-responses/gpt-5.2 gemini/gemini-2.5-pro xai/grok-4
      gemini/models/gemini-2.5-flash anthropic/claude-sonnet-5-6 gemini/gemini-flash-latest
      openrouter/openai/gpt-5.2 deepseek/deepseek-chat groq/openai/gpt-oss-20b mistral/mistral-large-latest
      moonshot/kimi-k2.5 zhipu/glm-5 copilot/gpt-5.4 github-copilot/gpt-5.4`.split(/\s+/);
    const described = await describePrices(models.map((model) => entry(model)));
    expect(models.filter((_, index) => !/^\$[\d.]+ in, \$[\d.]+ out$/.test(described[index]))).toEqual([]);
  });

  it("follow the config, and else the address that bills", async () => {
    const cases = [
      [entry("openai/gpt-5.2", { price: { input: 1, output: 2.5 } }), "$1 in, $2.5 out"],
      [entry("openai/gpt-5.2", { api_base: "https://API.openai.com/v1" }), "$1.75 in, $14 out"],
      [entry("azure/gpt-5.2", { api_base: "https://gateway.example.com" }), "$1.75 in, $14 out"],
      [entry("openai/openai/gpt-5.2", { api_base: "https://openrouter.ai/api/v1" }), "$1.75 in, $14 out"],
      [entry("openai/gpt-5.2", { api_base: "https://llm.example.com/v1" }), "unknown"],
      [entry("openai/gpt-5.2", { api_base: "http://127.0.0.1:4000" }), "unknown"],
      [entry("openai/no-such-model"), "unknown"],
      [entry("vllm/gpt-5.2"), "free"],
      [entry("gemini/gemma-3"), "free"],
      [entry("openai/whisper-1"), "$0.006 a minute"],
    ];
    expect(await describePrices(cases.map(([each]) => each))).toEqual(cases.map(([, expected]) => expected));
  });

  it("charge cached tokens as input unless they have a price of their own", () => {
    const usage = { inputTokens: 111, cachedInputTokens: 10, cacheWriteTokens: 1, outputTokens: 0 };
    expect(costOf(ratesOf({ input: 2, output: 0 }), usage, 0)).toBe(222);
    expect(costOf(ratesOf({ input: 2, cached_input: 1, cache_write: 5, output: 0 }), usage, 0)).toBe(215);
  });

  it("for one kind of use say nothing about another", async () => {
    const [chat, ears] = await findRates([entry("openai/gpt-5.2"), entry("openai/whisper-1")]);
    expect(costOf(ears, { seconds: 90 }, 0)).toBe(9000);
    expect(costOf(chat, { seconds: 90 }, 0)).toBeUndefined();
    expect(costOf(ears, { inputTokens: 1, cachedInputTokens: 0, outputTokens: 0 }, 0)).toBeUndefined();
  });
});
