import { allAgents, type Config, type ModelEntry } from "@picofleet/config";
import { checkModel, destinationOf, isDemo, type StoredKeys } from "@picofleet/models";
import { OperatorError } from "@picofleet/protocol";
import { COMMAND } from "../installation.ts";

export const NO_MODEL = `There is no model, so nothing can answer. Run "${COMMAND} onboard", or choose one in the console.`;

export type Use = "main" | "fallback" | "image" | "transcription" | "speech" | "embedding";

interface KeyState {
  key: "config" | "stored" | "none" | "unusable";
  /** With its cure. */
  problem?: string;
}

/** Empty for an entry that only `/model` chooses. */
export function usesOf({ model_name: name }: ModelEntry, config: Config): Use[] {
  const { media, memory } = config;
  const agents = allAgents(config).map(([, settings]) => settings);
  const names: [Use, (string | undefined)[]][] = [
    ["main", agents.map(({ model }) => model)],
    ["fallback", agents.flatMap(({ fallbacks }) => fallbacks)],
    ["image", [media.image_model]],
    ["transcription", [media.transcription_model]],
    ["speech", [media.speech_model]],
    ["embedding", [memory.embedding_model]],
  ];
  return names.filter(([, named]) => named.includes(name)).map(([use]) => use);
}

export async function keyStateOf(entry: ModelEntry, keys: StoredKeys): Promise<KeyState> {
  try {
    await checkModel(entry, keys);
    if (isDemo(entry)) return { key: "none" };
    if (entry.api_key) return { key: "config" };
    return { key: (await keys.keyFor(destinationOf(entry).slot)) ? "stored" : "none" };
  } catch (error) {
    if (error instanceof OperatorError) return { key: "unusable", problem: error.message };
    throw error;
  }
}
