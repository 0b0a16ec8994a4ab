import type { CompletionResult, Usage } from "@picofleet/protocol";
import type { AnswerForm } from "./answer-form.ts";
import { V1Error } from "./errors.ts";

/** Throws if the turn gave none. */
export function answerIn({ outcome, text, usedTools }: CompletionResult, form?: AnswerForm): string {
  switch (outcome) {
    case "answered":
      return form ? form.fit(text) : text;
    case "rate-limited":
      throw new V1Error(429, "rate_limit_exceeded", text, { retryAfterSeconds: 30 });
    case "over-budget":
      throw new V1Error(429, "insufficient_quota", text);
    case "failed":
      throw new V1Error(502, "turn_failed", text);
    case "stopped": {
      const effects = usedTools ? " It had called tools, so check what they did before you ask again." : "";
      throw new V1Error(409, "turn_stopped", `The turn was stopped, by /stop or a closed connection.${effects}`);
    }
  }
}

export function usageOf({ inputTokens, outputTokens, cachedInputTokens }: Usage): object {
  return {
    prompt_tokens: inputTokens,
    completion_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens,
    prompt_tokens_details: { cached_tokens: cachedInputTokens },
  };
}
