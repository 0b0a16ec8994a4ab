// What Chat Completions and Responses have in common.
import { OpenAI } from "openai";
import type { Image } from "./model.ts";
import { isAtOpenAi, providerOf } from "./providers.ts";
import { clientOptions, type Target, withoutEnvironment } from "./wire.ts";

const MAX_CACHE_KEY_LENGTH = 64;

export function openAiClient({ id, apiBase, apiKey }: Target): OpenAI {
  const isBareHost = new URL(apiBase).pathname === "/";
  const baseUrl = isBareHost ? new URL(providerOf(id)?.apiPath ?? "", apiBase).href : apiBase;
  return withoutEnvironment(() => new OpenAI(clientOptions(baseUrl, apiKey)));
}

/** At OpenAI or Azure, or one of OpenAI's own recent models behind a gateway. */
export function isOpenAi({ id, model, apiBase }: Target): boolean {
  return isAtOpenAi(id, apiBase) || /^(gpt-[5-9]|o[1-9](-|$))/.test(model);
}

export function promptCacheKey(cacheKey: string | undefined): string | undefined {
  return cacheKey?.slice(0, MAX_CACHE_KEY_LENGTH);
}

export function dataUrl({ mediaType, base64 }: Image): string {
  return `data:${mediaType};base64,${base64}`;
}
