import type { Role } from "@picofleet/protocol";
import { agentSettings, allAgents } from "./agents.ts";
import type { Config, ModelEntry } from "./config.ts";

/** The keys under `media` that name a model. */
export const MEDIA_MODELS = ["image_model", "transcription_model", "speech_model"] as const;

export function canChat(name: string, { media, memory }: Pick<Config, "media" | "memory">): boolean {
  return name !== media.transcription_model && name !== media.speech_model && name !== memory.embedding_model;
}

/** Entries that share a name share its load. */
export function entriesNamed({ model_list }: Config, name: string): ModelEntry[] {
  return model_list.filter((entry) => entry.model_name === name);
}

/** Those of every agent's model and fallbacks, without which a worker does not start. */
export function entriesInUse(config: Config): ModelEntry[] {
  const names = allAgents(config).flatMap(([, { model, fallbacks }]) => [model, ...fallbacks]);
  return config.model_list.filter((entry) => names.includes(entry.model_name));
}

/** The names that can hold a conversation. */
export function chatModelNames(config: Config): string[] {
  const names = new Set([config.agents.defaults.model, ...config.model_list.map((entry) => entry.model_name)]);
  return [...names].filter((name) => canChat(name, config));
}

/** The first of `choices` that the config still offers, or else the agent's own model. */
export function chosenModel(config: Config, agent: string, ...choices: (string | null | undefined)[]): string {
  const offered = (choice: string | null | undefined): string | undefined =>
    choice ? chatModelNames(config).find((name) => name.toLowerCase() === choice.toLowerCase()) : undefined;
  return choices.map(offered).find(Boolean) ?? agentSettings(config, agent).model;
}

/** The names that may answer that role. */
export function modelNamesFor(config: Config, role: Role): string[] {
  const offered = chatModelNames(config);
  const allowed = config.permissions.models[role];
  return allowed?.flatMap((typed) => offered.filter((name) => name.toLowerCase() === typed.toLowerCase())) ?? offered;
}

/** A model and its fallbacks, as far as the role may use them. Its first model stands in for one that it may not. */
export function lineUpFor(config: Config, role: Role, model: string, fallbacks: string[] = []): string[] {
  const names = [model, ...fallbacks];
  if (!config.permissions.models[role]) return [...new Set(names)];
  const allowed = modelNamesFor(config, role);
  const first = allowed.includes(model) ? [] : allowed.slice(0, 1);
  return [...new Set([...first, ...names.filter((name) => allowed.includes(name))])];
}
