import type { Env } from "@picofleet/config";
import { providers, usualAddress } from "@picofleet/models";
import { providerAccess } from "./environment.ts";

/** What a form or a wizard asks for a model. */
export interface ProviderChoice {
  id: string;
  /** What goes before the slash in `model`. */
  protocol: string;
  label: string;
  suggestedModel?: string;
  key: "needed" | "optional";
  /** A variable that holds its key now. The config would refer to it. */
  keyVariable?: string;
  /** `usual` is the provider's own. A server of one's own has a likely address, and the rest have to be told. */
  address: "usual" | "likely" | "needed";
  apiBase?: string;
}

export function providerChoices(env: Env): ProviderChoice[] {
  const known = Object.entries(providers).map(([protocol, provider]): ProviderChoice => {
    const { key, apiBase } = providerAccess(protocol, env);
    const usual = usualAddress(provider);
    const isOwnServer = usual?.startsWith("http:") ?? false;
    return {
      ...{ id: protocol, protocol, label: provider.label, suggestedModel: provider.suggestedModel },
      key: isOwnServer ? "optional" : "needed",
      keyVariable: key && "variable" in key ? key.variable : undefined,
      address: isOwnServer ? "likely" : usual ? "usual" : "needed",
      apiBase: apiBase ?? (isOwnServer ? usual : undefined),
    };
  });
  const label = "Another OpenAI-compatible server";
  return [...known, { id: "other", protocol: "openai", label, key: "optional", address: "needed" }];
}
