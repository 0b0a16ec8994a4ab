import type { ModelEntry } from "@picofleet/config";
import { type Message, type Model, ModelError, type ModelResponse } from "@picofleet/models";
import type { Usage } from "@picofleet/protocol";
import type { Metrics, Telemetry } from "@picofleet/telemetry";

/** Where OpenTelemetry's name for a provider is not ours. */
const PROVIDER_NAMES: Record<string, string> = {
  azure: "azure.ai.openai",
  gemini: "gcp.gemini",
  mistral: "mistral_ai",
  "openai-responses": "openai",
  xai: "x_ai",
};

/** Gives each call a span by OpenTelemetry's GenAI conventions, and counts its time or failure. */
export function observeModel(model: Model, entry: ModelEntry, { tracer, metrics }: Telemetry): Model {
  const slash = model.id.indexOf("/");
  const [protocol, id] = [model.id.slice(0, slash), model.id.slice(slash + 1)];
  const attributes = {
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": PROVIDER_NAMES[protocol] ?? protocol,
    "gen_ai.request.model": id,
    "gen_ai.request.max_tokens": entry.max_tokens,
    "server.address": URL.parse(entry.api_base ?? "")?.hostname,
  };
  // A counter that starts at its first value shows no increase.
  observeUsage(metrics, entry.model, { inputTokens: 0, cachedInputTokens: 0, outputTokens: 0 }, 0);

  const complete: Model["complete"] = (request, options) =>
    tracer.span(`chat ${id}`, { kind: "client", attributes }, async (span) => {
      const startedAt = performance.now();
      if (tracer.capturesText)
        span.set({ "gen_ai.input.messages": JSON.stringify(request.messages.map(asConvention)) });
      try {
        const response = await model.complete(request, options);
        const { usage, text, calls } = response;
        metrics.record("model_call_duration_seconds", { model: entry.model }, (performance.now() - startedAt) / 1000);
        span.set({
          "gen_ai.response.finish_reasons": [finishReason(response)],
          "gen_ai.usage.input_tokens": usage?.inputTokens,
          "gen_ai.usage.cache_read.input_tokens": usage?.cachedInputTokens,
          "gen_ai.usage.cache_creation.input_tokens": usage?.cacheWriteTokens,
          "gen_ai.usage.output_tokens": usage?.outputTokens,
        });
        if (tracer.capturesText) {
          const output = { ...asConvention({ role: "assistant", text, calls }), finish_reason: finishReason(response) };
          span.set({ "gen_ai.output.messages": JSON.stringify([output]) });
        }
        return response;
      } catch (error) {
        if (error instanceof ModelError) {
          metrics.record("model_failures_total", { model: entry.model, kind: error.kind }, 1);
          span.fail(error.kind);
        }
        throw error;
      }
    });
  return { ...model, complete };
}

/** Takes what the meter records, so that the metrics and `/usage` agree. */
export function observeUsage(metrics: Metrics, model: string, usage: Usage, microdollars: number): void {
  const { inputTokens, cachedInputTokens, outputTokens } = usage;
  metrics.record("model_tokens_total", { model, type: "input" }, inputTokens - cachedInputTokens);
  metrics.record("model_tokens_total", { model, type: "cached_input" }, cachedInputTokens);
  metrics.record("model_tokens_total", { model, type: "output" }, outputTokens);
  metrics.record("model_cost_dollars_total", { model }, microdollars / 1e6);
}

function finishReason({ cutOff, calls }: ModelResponse): string {
  if (cutOff) return "length";
  return calls.length > 0 ? "tool_call" : "stop";
}

function asConvention(message: Message): { role: string; parts: object[] } {
  const { role, text } = message;
  if (message.role === "tool")
    return { role, parts: [{ type: "tool_call_response", id: message.callId, response: text }] };
  const calls = message.role === "assistant" ? message.calls.map((call) => ({ type: "tool_call", ...call })) : [];
  return { role, parts: [...(text ? [{ type: "text", content: text }] : []), ...calls] };
}
