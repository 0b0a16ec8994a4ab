import { existsSync, mkdirSync, readdirSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { allAgents } from "@picofleet/config";
import { DEFAULT_AGENT, jobChanges, messageOf, OperatorError, repeat, type Service } from "@picofleet/protocol";
import { type Store, StoreUnavailableError, savePromptFiles } from "@picofleet/store";
import type { Logger } from "@picofleet/telemetry";
import type { ConsoleOptions } from "./index.ts";
import { readPromptFiles } from "./prompt-files.ts";
import { TEMPLATES } from "./templates.ts";

/** An editor saves in several steps, and the file is empty in between. */
const SETTLE_MS = 20;
/** Edits behind a symbolic link, on a network disk or in a folder that was replaced raise no event. */
const REREAD_MS = 1000;

/** Keeps the database's copy of the prompt files current, so that workers need no disk. */
export async function followWorkspace(
  agent: string,
  folder: string,
  store: Store,
  log: Logger,
  onChange?: () => void,
): Promise<Service> {
  let saved: Record<string, string> | undefined;
  async function load(): Promise<void> {
    const files = readPromptFiles(folder);
    if (isDeepStrictEqual(files, saved)) return;
    await store.transaction((tx) => savePromptFiles(tx, agent, files));
    saved = files;
    onChange?.();
  }

  fillWorkspace(folder, agent);
  // A bad file stops the start. A database that fails just now is tried again below.
  await load().catch((error: unknown) => {
    if (!(error instanceof StoreUnavailableError)) throw error;
  });
  const stopping = new AbortController();
  void repeat(REREAD_MS, stopping.signal, load, (problem) => log.error(`The prompt stays as it was. ${problem}`));
  // Events only make it quicker. Whatever fails here is met again, and reported, by the next reading.
  const settled = setTimeout(() => load().catch(() => undefined), SETTLE_MS);
  watch(folder, { signal: stopping.signal }, () => settled.refresh()).on("error", () => undefined);
  return {
    async stop() {
      stopping.abort();
      clearTimeout(settled);
    },
  };
}

/** Only a folder with nothing but other agents' in it is filled, so a file that the operator deleted stays deleted. */
export function fillWorkspace(folder: string, agent = DEFAULT_AGENT): void {
  try {
    if (existsSync(folder) && readdirSync(folder).some((name) => !["agents", "skills", "experts"].includes(name)))
      return;
    mkdirSync(folder, { recursive: true });
    for (const [name, text] of Object.entries(TEMPLATES)) writeFileSync(join(folder, name), text);
  } catch (cause) {
    const section = agent === DEFAULT_AGENT ? "defaults" : `list.${agent}`;
    const cure = `Set agents.${section}.workspace to a folder that this user can write to.`;
    throw new OperatorError(`Cannot create the workspace ${folder}: ${messageOf(cause)}. ${cure}`, { cause });
  }
}

export async function followWorkspaces({ config, store, log, bus }: ConsoleOptions): Promise<Service> {
  const followers: Service[] = [];
  const stop = async (): Promise<void> => void (await Promise.all(followers.map((follower) => follower.stop())));
  try {
    for (const [agent, { workspace }] of allAgents(config)) {
      followers.push(
        await followWorkspace(agent, workspace, store, log, () => bus.publish(jobChanges, { workspace: true })),
      );
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return { stop };
}
