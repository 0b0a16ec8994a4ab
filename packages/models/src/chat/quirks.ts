import { USUAL_CALL_ID } from "../history.ts";
import { isOpenAi } from "../openai.ts";
import { providerOf } from "../providers.ts";
import type { Target } from "../wire.ts";

export interface Quirks {
  /** OpenAI's reasoning models refuse `max_tokens`, and many other servers know nothing else. */
  limitField: "max_tokens" | "max_completion_tokens";
  /** Mistral's API reports usage unasked, and refuses fields that it does not know. */
  asksForUsage: boolean;
  callId: RegExp;
  /** Mistral's models refuse a user message straight after a tool result. */
  repliesToResults: boolean;
  /** Many chat templates, such as Gemma's, refuse two user messages in a row. */
  joinsUserMessages: boolean;
  /** DeepSeek and Kimi refuse an assistant message without `reasoning_content`, though it may be empty. */
  needsReasoningField: boolean;
  /** From Gemini 3 on, a call without a thought signature is refused. */
  needsSignature: boolean;
  /** These reason unless told not to, and then take no tools. Astra, and Sol from 6.1 on, refuse to be told. */
  toolsExcludeReasoning: boolean;
  /** Zhipu takes no `tool_choice` but "auto", and Ollama ignores the field. */
  takesToolChoice: boolean;
  /** Strict servers refuse `prompt_cache_key`. */
  takesCacheKey: boolean;
  /** Claude caches only up to blocks that are marked, and OpenRouter passes the marks on. */
  marksCache: boolean;
  /** Where `reasoning_effort` goes. Qwen has only a switch. */
  effortField: "reasoning_effort" | "reasoning" | undefined;
  /** The field that turns thinking on and off, where the effort "none" does not. */
  thinkingSwitch: "thinking" | "enable_thinking" | undefined;
}

/** A model's quirks follow it through any gateway, so they go by its name as well as by the provider. */
export function quirksOf(target: Target): Quirks {
  const { id, model, apiBase } = target;
  const host = new URL(apiBase).hostname;
  const names = `${id} ${host}`;
  const isMistral = /(mis|mix|codes|devs|magis|minis|pix)tral/i.test(names);
  const isKimi = /kimi|moonshot/i.test(names);
  return {
    limitField: isOpenAi(target) ? "max_completion_tokens" : "max_tokens",
    asksForUsage: !host.endsWith("mistral.ai"),
    // Kimi reads the tool's name out of its own ids, such as `functions.exec:0`.
    callId: isMistral ? /^[A-Za-z0-9]{9}$/ : isKimi ? /^[\w.:-]{1,80}$/ : USUAL_CALL_ID,
    repliesToResults: isMistral,
    joinsUserMessages: /gemma/i.test(model),
    // Groq serves those models too, and refuses the field.
    needsReasoningField: (isKimi || /deepseek/i.test(names)) && !/groq/.test(names),
    needsSignature: /gemini-[3-9]/i.test(model),
    toolsExcludeReasoning: /^gpt-(5\.6|6-sol|6[\d.]*-(terra|luna))/.test(model),
    takesToolChoice: true,
    takesCacheKey: isOpenAi(target),
    marksCache: /openrouter/.test(names) && /claude/i.test(model),
    effortField: "reasoning_effort",
    thinkingSwitch: undefined,
    ...providerOf(id)?.quirks,
  };
}
