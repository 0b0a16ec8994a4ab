import type { InputOf, OutputOf } from "@picofleet/api/calls";
import { type Env, type ModelEntry, secretsOf } from "@picofleet/config";
import { fileValues, valueAt } from "@picofleet/config/edit";
import type { Settings } from "@picofleet/console/settings";
import { destinationOf, isDemo, providers, usualAddress } from "@picofleet/models";
import { ProxyError } from "@picofleet/network";
import { OperatorError } from "@picofleet/protocol";
import { listCredentials } from "@picofleet/store";
import { Secrets } from "@picofleet/telemetry";
import { createKeyring } from "../auth/keyring.ts";
import { findMasterKey } from "../auth/master-key.ts";
import { BASE_URL_VARIABLES, providerAccess } from "../first-run/environment.ts";
import { findOllama, type Ollama, planOllama } from "../first-run/ollama.ts";
import { providerChoices } from "../first-run/providers.ts";
import { tryModel } from "../models/trial.ts";
import type { Wiring } from "../wiring/services.ts";
import { type Candidate, candidateAt } from "./candidate.ts";
import { type ConfigDocument, problemsOf } from "./document.ts";

/** With the minute that Ollama may take to load, this is within the page's own deadline. */
const TEST_SECONDS = 50;

export async function offers({ env }: Wiring): Promise<OutputOf<"GET /api/setup/providers">> {
  const ollama = await ollamaOrNone(env);
  return {
    providers: providerChoices(env).map((choice) => ({
      ...choice,
      usualVariable: providers[choice.protocol]?.keyVariable,
      addressVariable: BASE_URL_VARIABLES[choice.protocol],
    })),
    ollama: ollama && { apiBase: `${ollama.url}/v1`, models: ollama.chatModels.map(({ name }) => name) },
  };
}

export async function testModel(
  { index, keys = {} }: InputOf<"POST /api/setup/test-model">,
  document: ConfigDocument,
  { home, env, store }: Wiring,
): ReturnType<Settings["testModel"]> {
  let candidate: Candidate;
  let entry: ModelEntry;
  try {
    candidate = candidateAt(["model_list", index], keys, document);
    entry = candidate.config.model_list[index] as ModelEntry;
    if (!isDemo(entry) && !keepsSecretsInPlace(candidate, entry, document)) return { outcome: "withheld" };
  } catch (error) {
    return { outcome: "invalid", problems: problemsOf(error) };
  }

  // A server may quote the key in its refusal. Stored keys are looked up by address, so they cannot stray.
  const secrets = new Secrets(secretsOf(candidate.config));
  const stored = createKeyring({
    list: async () => (await store()).transaction(listCredentials),
    masterKey: () => findMasterKey(home, env),
    onKey: (key) => secrets.add(key),
  });
  const contextWindow = await ollamaWindow(entry, env);
  const { ms, failure } = await tryModel(entry, candidate.config, stored, TEST_SECONDS);
  if (!failure) return { outcome: "works", ms, contextWindow };
  return { outcome: "fails", message: secrets.removeFrom([failure.message, failure.cure].join("\n").trim()) };
}

/** A key may go where the config sends it already, or, from its provider's variable, to that provider. */
function keepsSecretsInPlace(
  { entry: written, borrowed, changed }: Candidate,
  entry: ModelEntry,
  document: ConfigDocument,
): boolean {
  const others = borrowed.filter((key) => key !== "api_key");
  if (others.length > 0 && [...others, "api_base", "model"].some((key) => changed.includes(key))) return false;
  if (!borrowed.includes("api_key")) return true;

  const { env } = document.source;
  const { apiBase, provider, id } = destinationOf(entry);
  const offered = providerAccess(id.split("/")[0] ?? "", env).apiBase?.replace(/\/+$/, "") ?? usualAddress(provider);
  if (written.api_key === `\${${provider.keyVariable}}` && apiBase === offered) return true;
  const text = document.read();
  const keyOf = (index: number): unknown => valueAt(fileValues(text), ["model_list", index, "api_key"]);
  return document
    .parse(text)
    .model_list.some((saved, index) => keyOf(index) === written.api_key && destinationOf(saved).apiBase === apiBase);
}

async function ollamaWindow({ model, api_base }: ModelEntry, env: Env): Promise<number | undefined> {
  const ollama = model.startsWith("ollama/") ? await ollamaOrNone(env) : undefined;
  const found = ollama?.chatModels.find(({ name }) => model === `ollama/${name}`);
  if (!ollama || !found || api_base !== `${ollama.url}/v1`) return undefined;
  return (await planOllama(ollama.url, found, () => undefined)).contextWindow;
}

/** A bad OLLAMA_HOST or proxy must not keep anybody from the other providers. */
async function ollamaOrNone(env: Env): Promise<Ollama | undefined> {
  try {
    return await findOllama(env);
  } catch (error) {
    if (error instanceof OperatorError || error instanceof ProxyError) return undefined;
    throw error;
  }
}
