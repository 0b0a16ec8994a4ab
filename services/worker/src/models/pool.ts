import { hash } from "node:crypto";
import type { ModelCall } from "@picofleet/agent";
import { chatModelNames, entriesInUse, entriesNamed, type ModelEntry } from "@picofleet/config";
import { checkModel, createModel, type Model } from "@picofleet/models";
import { checkProxySettings } from "@picofleet/network";
import type { Health, LogEntry } from "@picofleet/protocol";
import type { WorkerParts } from "../turn/step-scope.ts";
import { lazyModel } from "./lazy-model.ts";
import { observeModel } from "./observed-model.ts";
import { digestOf, SharedCooldowns } from "./shared-cooldowns.ts";

export interface ModelPool {
  /** The models of those names, for one step of a session. The caller adds the signal and the preview. */
  lineUp(names: string[], sessionId: string, log?: readonly LogEntry[]): Omit<ModelCall, "signal" | "onText">;
  health(): Health;
  stop(): Promise<void>;
}

interface Member {
  digest: string;
  model: Model;
}

/** Rejects with an `OperatorError` if the agent's own model or one of its fallbacks cannot work. */
export async function startModelPool(parts: WorkerParts): Promise<ModelPool> {
  const { config, log, telemetry, keys } = parts;
  checkProxySettings();
  for (const entry of entriesInUse(config)) await checkModel(entry, keys);

  const [first] = entriesNamed(config, config.agents.defaults.model);
  function memberFor(entry: ModelEntry): Member {
    const model = entry === first ? createModel(entry, keys) : lazyModel(entry, parts);
    return { digest: digestOf(entry), model: observeModel(model, entry, telemetry) };
  }
  const byName = new Map(chatModelNames(config).map((name) => [name, entriesNamed(config, name).map(memberFor)]));
  const cooldowns = new SharedCooldowns(parts);
  await cooldowns.start();

  return {
    lineUp: (names, session, history = []) => ({
      models: names.flatMap((name) => inOrderFor(session, history, byName.get(name) ?? [])).map(({ model }) => model),
      cooldowns: cooldowns.seenBy(session),
      onFailure({ id, entry }, { kind, message }) {
        const about = { session, model: id, entry: config.model_list.indexOf(entry), kind };
        log.warn(about, `The model call failed: ${message}`);
      },
    }),
    health: () => cooldowns.health(),
    stop: () => cooldowns.stop(),
  };
}

/**
 * Rendezvous hashing. A chat has the same order on every worker, so its prompt cache stays warm, and when an entry
 * cools or is removed, only that entry's chats move, evenly to the others.
 */
function inOrderFor(session: string, history: readonly LogEntry[], members: Member[]): Member[] {
  if (members.length < 2) return members;
  const ranked = members
    .map((member) => ({ member, rank: hash("sha256", member.digest + session) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ member }) => member);
  // A chat that has no cache or reasoning to lose takes the entries in turn, which spreads even a lone user's load.
  const responses = history.filter((entry) => entry.type === "assistant");
  const staysPut = responses.some(({ usage, replay }) => replay || usage?.cachedInputTokens || usage?.cacheWriteTokens);
  const first = staysPut ? 0 : responses.length % ranked.length;
  return [...ranked.slice(first), ...ranked.slice(0, first)];
}
