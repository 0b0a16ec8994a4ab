import type { Env } from "@picofleet/config";
import { providerNamed, providers, refuseAntigravity, usualAddress } from "@picofleet/models";
import { OperatorError } from "@picofleet/protocol";
import { COMMAND } from "../installation.ts";
import { numberFrom } from "../wiring/variables.ts";
import type { ModelPlan, Plan, TelegramPlan } from "./plan.ts";

export const BASE_URL_VARIABLES: Record<string, string> = {
  openai: "OPENAI_BASE_URL",
  "openai-responses": "OPENAI_BASE_URL",
  anthropic: "ANTHROPIC_BASE_URL",
  gemini: "GOOGLE_GEMINI_BASE_URL",
  azure: "AZURE_OPENAI_ENDPOINT",
  vllm: "VLLM_BASE_URL",
  lmstudio: "LMSTUDIO_BASE_URL",
};
const TELEGRAM_VARIABLES = ["TELEGRAM_TOKEN", "TELEGRAM_BOT_TOKEN"];

/** The protocols whose key is set, in the order of the provider table. */
export function protocolsWithKey(env: Env): string[] {
  return Object.keys(providers).filter((protocol) => providerAccess(protocol, env).key);
}

/** What the environment says about reaching one provider. */
export function providerAccess(protocol: string, env: Env): Pick<ModelPlan, "key" | "apiBase"> {
  const keyVariable = providers[protocol]?.keyVariable;
  const baseVariable = BASE_URL_VARIABLES[protocol];
  return {
    key: keyVariable && env[keyVariable]?.trim() ? { variable: keyVariable } : undefined,
    apiBase: (baseVariable && env[baseVariable]?.trim()) || undefined,
  };
}

/** The first of these providers that has a usual model. */
export function usualModel(protocols: string[], env: Env): ModelPlan | undefined {
  for (const protocol of protocols) {
    const id = providers[protocol]?.suggestedModel;
    if (id) return { model: `${protocol}/${id}`, ...providerAccess(protocol, env) };
  }
  return undefined;
}

/** PICOFLEET_MODEL, if it is set. Throws if its provider cannot be reached with this environment or a stored key. */
export function namedModel(env: Env, stored: string[]): { protocol: string; id: string } | undefined {
  const name = env.PICOFLEET_MODEL?.trim();
  if (!name) return undefined;
  const [prefix = "", ...rest] = name.split("/");
  const { protocol, provider } = providerNamed(prefix);
  const id = rest.join("/");
  if (protocol === "antigravity") throw new OperatorError(refuseAntigravity("main", id));
  if (!id || !provider) {
    const protocols = Object.keys(providers).join(", ");
    throw new OperatorError(`PICOFLEET_MODEL must have the form protocol/id. The protocols are ${protocols}.`);
  }
  const { key, apiBase } = providerAccess(protocol, env);
  if (!apiBase && !usualAddress(provider)) {
    throw new OperatorError(
      `PICOFLEET_MODEL needs your address at ${provider.label}. Set ${BASE_URL_VARIABLES[protocol]} too.`,
    );
  }
  // A server of one's own may need no key.
  if (provider.keyVariable && !key && !apiBase && !stored.includes(protocol)) {
    throw new OperatorError(
      `PICOFLEET_MODEL names a model that needs a key. Set ${provider.keyVariable} too, or run "${COMMAND} auth login ${protocol}".`,
    );
  }
  return { protocol, id };
}

export function telegramFromEnvironment(env: Env): TelegramPlan | undefined {
  const variable = TELEGRAM_VARIABLES.find((name) => env[name]?.trim());
  if (!variable) return undefined;
  // A list copied from a config has brackets and quotes.
  const allowFrom = env.TELEGRAM_ALLOW_FROM?.match(/[^\s,;"'[\]]+/g) ?? [];
  return { token: { variable }, allowFrom, apiRoot: env.TELEGRAM_API_ROOT?.trim() || undefined };
}

/** A container's loopback cannot be published, and its port stays closed unless it is. */
export function consoleFromEnvironment(env: Env): Plan["console"] {
  return { host: env.PICOFLEET_SANDBOX === "container" ? "0.0.0.0" : undefined, public_url: env.CONSOLE_URL?.trim() };
}

export function consolePortFrom(env: Env): number | undefined {
  return numberFrom(env, "PICOFLEET_CONSOLE_PORT", 0, 65_535);
}
