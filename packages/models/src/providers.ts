import type { Quirks } from "./chat/quirks.ts";

export interface Provider {
  label: string;
  /** Absent where each customer has an address of their own, or the SDK knows it. */
  apiBase?: string;
  /** Where the provider's own tools look for the key. Absent if it needs none. */
  keyVariable?: string;
  /** The id alone, without the protocol. */
  suggestedModel?: string;
  /** Chat Completions if absent. */
  speaks?: "responses" | "anthropic" | "gemini" | "copilot";
  /** How many images one request may hold, if fewer than usual. */
  maxImages?: number;
  /** Added to an `api_base` that has no path. */
  apiPath?: string;
  /** Where its Chat Completions differ from the usual. */
  quirks?: Partial<Quirks>;
}

const openai = { apiBase: "https://api.openai.com/v1", keyVariable: "OPENAI_API_KEY", suggestedModel: "gpt-5.2" };
const selfHosted = { apiPath: "/v1", quirks: { joinsUserMessages: true } };

/** By the protocol that names them in `protocol/id`. */
export const providers: Record<string, Provider> = {
  anthropic: {
    label: "Anthropic",
    apiBase: "https://api.anthropic.com",
    keyVariable: "ANTHROPIC_API_KEY",
    suggestedModel: "claude-sonnet-5-6",
    speaks: "anthropic",
  },
  openai: { label: "OpenAI", ...openai },
  "openai-responses": { label: "OpenAI (Responses API)", ...openai, speaks: "responses" },
  gemini: {
    label: "Google Gemini",
    apiBase: "https://generativelanguage.googleapis.com",
    keyVariable: "GEMINI_API_KEY",
    suggestedModel: "gemini-flash-latest",
    speaks: "gemini",
  },
  openrouter: {
    label: "OpenRouter",
    apiBase: "https://openrouter.ai/api/v1",
    keyVariable: "OPENROUTER_API_KEY",
    quirks: { effortField: "reasoning" },
  },
  deepseek: {
    label: "DeepSeek",
    apiBase: "https://api.deepseek.com",
    keyVariable: "DEEPSEEK_API_KEY",
    quirks: { thinkingSwitch: "thinking" },
  },
  groq: { label: "Groq", apiBase: "https://api.groq.com/openai/v1", keyVariable: "GROQ_API_KEY", maxImages: 3 },
  mistral: {
    label: "Mistral",
    apiBase: "https://api.mistral.ai/v1",
    keyVariable: "MISTRAL_API_KEY",
    maxImages: 8,
    quirks: { asksForUsage: false },
  },
  xai: { label: "xAI", apiBase: "https://api.x.ai/v1", keyVariable: "XAI_API_KEY" },
  moonshot: {
    label: "Moonshot (Kimi)",
    apiBase: "https://api.moonshot.ai/v1",
    keyVariable: "MOONSHOT_API_KEY",
    quirks: { thinkingSwitch: "thinking" },
  },
  zhipu: {
    label: "Zhipu (GLM)",
    apiBase: "https://open.bigmodel.cn/api/paas/v4",
    keyVariable: "ZHIPUAI_API_KEY",
    quirks: { asksForUsage: false, takesToolChoice: false, thinkingSwitch: "thinking" },
  },
  qwen: {
    label: "Qwen (Alibaba Cloud)",
    apiBase: "https://dashscope.aliyuncs.com/compatible-mode/v1",
    keyVariable: "DASHSCOPE_API_KEY",
    quirks: { thinkingSwitch: "enable_thinking", effortField: undefined },
  },
  azure: { label: "Azure OpenAI", keyVariable: "AZURE_OPENAI_API_KEY", apiPath: "/openai/v1" },
  copilot: { label: "GitHub Copilot", speaks: "copilot" },
  ollama: { label: "Ollama", apiBase: "http://127.0.0.1:11434/v1", apiPath: "/v1", quirks: { takesToolChoice: false } },
  vllm: { label: "vLLM", apiBase: "http://127.0.0.1:8000/v1", ...selfHosted },
  lmstudio: { label: "LM Studio", apiBase: "http://127.0.0.1:1234/v1", ...selfHosted },
};

/** From GPT-5.4 on, Chat Completions takes tools only without reasoning, which the newest models cannot turn off. */
const NEEDS_RESPONSES = /^(openai|azure)\/gpt-(5\.[4-9]|[6-9])/;

/** Undefined for Chat Completions. A gateway keeps that, since it may know nothing else. */
export function apiOf(modelId: string, apiBase: string): Provider["speaks"] {
  return NEEDS_RESPONSES.test(modelId) && isAtOpenAi(modelId, apiBase) ? "responses" : providerOf(modelId)?.speaks;
}

/** Azure counts. */
export function isAtOpenAi(modelId: string, apiBase: string): boolean {
  return modelId.startsWith("azure/") || /(^|\.)openai\.(azure\.)?com$/.test(new URL(apiBase).hostname);
}

/** Takes `protocol/id`. */
export function providerOf(modelId: string): Provider | undefined {
  const [protocol = ""] = modelId.split("/");
  return Object.hasOwn(providers, protocol) ? providers[protocol] : undefined;
}
