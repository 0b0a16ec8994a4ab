import { providerNamed, providers } from "@picofleet/models";
import type { OldModel, Values } from "../plan.ts";
import { fold } from "./fields.ts";
import type { Source } from "./source.ts";
import { resolved } from "./template.ts";

/** By folded name. */
const PROTOCOLS = new Map(
  Object.entries({
    anthropicmessages: "anthropic",
    claude: "anthropic",
    gpt: "openai",
    openaicodex: "openai-responses",
    azureopenai: "azure",
    google: "gemini",
    dashscope: "qwen",
    glm: "zhipu",
    kimi: "moonshot",
    githubcopilot: "copilot",
    lmstudio: "lmstudio",
  }),
);
/** Servers of Chat Completions that other gateways know by name. */
const ADDRESSES = new Map(
  Object.entries({
    aihubmix: "https://aihubmix.com/v1",
    avian: "https://api.avian.io/v1",
    cerebras: "https://api.cerebras.ai/v1",
    litellm: "http://localhost:4000/v1",
    longcat: "https://api.longcat.chat/openai",
    mimo: "https://api.xiaomimimo.com/v1",
    modelscope: "https://api-inference.modelscope.cn/v1",
    novita: "https://api.novita.ai/openai",
    qwenintl: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
    qwenus: "https://dashscope-us.aliyuncs.com/compatible-mode/v1",
    shengsuanyun: "https://router.shengsuanyun.com/api/v1",
    venice: "https://api.venice.ai/api/v1",
    vivgrid: "https://api.vivgrid.com/v1",
    minimax: "https://api.minimax.io/v1",
    nvidia: "https://integrate.api.nvidia.com/v1",
    siliconflow: "https://api.siliconflow.cn/v1",
    together: "https://api.together.xyz/v1",
    volcengine: "https://ark.cn-beijing.volces.com/api/v3",
    zai: "https://api.z.ai/api/paas/v4",
  }),
);
/** PicoClaw means these makers' services in China, whose keys are not those of the ones abroad. */
const PICOCLAW_ADDRESSES = new Map([
  ["moonshot", "https://api.moonshot.cn/v1"],
  ["minimax", "https://api.minimaxi.com/v1"],
]);
const MAKERS: [RegExp, string][] = [
  [/claude/i, "anthropic"],
  [/^(gpt|o\d)/i, "openai"],
  [/gemini/i, "gemini"],
  [/deepseek/i, "deepseek"],
  [/glm/i, "zhipu"],
  [/qwen/i, "qwen"],
  [/kimi/i, "moonshot"],
  [/minimax/i, "minimax"],
];
const LOCAL = ["ollama", "vllm", "lmstudio"];
/** A model with such a prefix goes there, though the config has no key for it. */
const KEYLESS = [...LOCAL, "copilot", "openai-responses"];
/** A subscription's token, which its maker allows only in certain programs. */
const SUBSCRIPTION = /^sk-ant-oat/;

export const UNUSED_LOGIN = "It is not an API key, or no model uses it.";

export interface ModelFacts {
  name: string;
  provider: string;
  id: string;
  apiBase?: string;
  keys: (string | undefined)[];
  /** More keys of its entry. */
  more?: Values;
}

export function protocolOf(provider: string): string {
  return PROTOCOLS.get(fold(provider)) ?? providerNamed(provider).protocol;
}

export function splitModel(reference: string): [provider: string | undefined, id: string] {
  const slash = reference.indexOf("/");
  return slash < 0 ? [undefined, reference] : [reference.slice(0, slash), reference.slice(slash + 1)];
}

/** Of providers that each have a key, the one that a gateway without a model list would ask for this model. */
export function chooseProvider(reference: string, configured: string[], forced?: string): [string | undefined, string] {
  const named = (name?: string): string | undefined =>
    name && configured.find((each) => protocolOf(each) === protocolOf(name));
  const [prefix, rest] = splitModel(reference);
  const maker = MAKERS.find(([pattern]) => pattern.test(rest))?.[1];
  const provider = forced
    ? (named(forced) ?? forced)
    : (named(prefix) ??
      (prefix && KEYLESS.includes(protocolOf(prefix)) ? prefix : undefined) ??
      (maker && named(prefix ? "openrouter" : maker)) ??
      // What stayed on the user's own server must not go to a service that also has a key.
      LOCAL.map(named).find(Boolean) ??
      named("openrouter") ??
      named(maker) ??
      // A key for Groq is mostly there for voice notes.
      configured.find((each) => each !== "groq") ??
      configured[0] ??
      prefix ??
      maker);
  const isBare = provider === "aihubmix" || (prefix && provider && protocolOf(prefix) === protocolOf(provider));
  return [provider, isBare ? rest : reference];
}

export function modelOf(source: Source, facts: ModelFacts): OldModel | undefined {
  const { name } = facts;
  let { id, apiBase } = facts;
  let protocol = protocolOf(facts.provider);
  let keys = facts.keys.filter((key) => key && !SUBSCRIPTION.test(key));
  let why = "";
  if (protocol === "antigravity") {
    why = "Google suspends accounts that use Antigravity's login elsewhere, so this is Gemini's own API. ";
    id = id.startsWith("gemini-") ? id.replace(/-(low|medium|high)$/, "") : (providers.gemini?.suggestedModel ?? id);
    [protocol, apiBase, keys] = ["gemini", undefined, []];
  }
  if (source.gateway === "picoclaw") apiBase ??= PICOCLAW_ADDRESSES.get(protocol);
  /** Of a provider that is known only by its address. */
  let ownVariable: string | undefined;
  if (!providerNamed(protocol).provider) {
    if (ADDRESSES.has(fold(protocol)) && protocol !== "litellm")
      ownVariable = `${fold(protocol).toUpperCase()}_API_KEY`;
    apiBase ??= ADDRESSES.get(fold(protocol));
    if (!apiBase) {
      const cure = `If it speaks Chat Completions, add "openai/${id}" with its api_base.`;
      return source.leave("model", name, `picofleet does not know the provider "${facts.provider}". ${cure}`);
    }
    protocol = "openai";
  }
  const { speaks, apiBase: usual } = providers[protocol] ?? {};
  const keyVariable = ownVariable ?? providers[protocol]?.keyVariable;
  const isUsual = !apiBase || URL.parse(apiBase)?.host === URL.parse(usual ?? "")?.host;
  // These SDKs add the version themselves, and Copilot's address was that of its local program.
  if (speaks === "anthropic" || speaks === "gemini") apiBase = apiBase?.replace(/\/v1(beta)?\/?$/, "");
  if (speaks === "copilot" || (isUsual && (speaks === "anthropic" || speaks === "gemini"))) apiBase = undefined;
  if (speaks === "anthropic" && isUsual) id = id.replaceAll(".", "-");

  const needsKey = speaks === "copilot" || (keyVariable !== undefined && (isUsual || !usual || !!ownVariable));
  if (keys.length === 0 && needsKey && keyVariable && (source.variables[keyVariable] ?? source.env[keyVariable])) {
    keys = [resolved(source, `\${${keyVariable}}`)];
  }
  const lacksKey = keys.length === 0 && needsKey;
  const entry = { model_name: name, model: `${protocol}/${id}`, api_base: apiBase };
  const cure = ownVariable ? "Give its entry an api_key." : `Run "picofleet auth login ${protocol}".`;
  const host = URL.parse(apiBase ?? usual ?? "")?.host;
  return {
    name,
    entries: (keys.length > 0 ? [...new Set(keys)] : [undefined]).map((api_key) => ({
      ...entry,
      api_key,
      ...facts.more,
    })),
    lacksKey,
    note: lacksKey
      ? `${why}No key was found, and logins are not carried over. ${cure}`
      : host && `Calls go to ${host}.`,
  };
}
