// The config, workspaces and skills: the operator's own, and perhaps read-only, so none is ever replaced without a word.
import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import { allAgents, type Config, configPath, loadConfig, parseConfig } from "@picofleet/config";
import { readPromptFiles } from "@picofleet/console/prompt-files";
import { DEFAULT_AGENT, messageOf } from "@picofleet/protocol";
import { savePromptFiles } from "@picofleet/store";
import { storeLocation, writeWhole } from "../wiring/home.ts";
import { withStoreAt } from "../wiring/with-store.ts";
import { AGENTS, CONFIG, HOME, MAX_FOLDERS_MIB, WORKSPACE } from "./format.ts";
import { type OwnFiles, readOwnFiles, replaceOwnFiles } from "./own-files.ts";

export interface Settings {
  config: Buffer;
  /** By the folder's name in the archive. */
  folders: Map<string, OwnFiles>;
}

interface Place {
  /** Its name in the archive. */
  name: string;
  title: string;
  folder: string;
  /** Undefined for the home, of which only `skills/` is carried. */
  agent?: string;
}

function placesOf(config: Config, home: string): Place[] {
  const workspaces = allAgents(config).map(([agent, { workspace: folder }]) =>
    agent === DEFAULT_AGENT
      ? { name: WORKSPACE, title: "Prompt files", folder, agent }
      : { name: `${AGENTS}${agent}/`, title: `Prompt files of ${agent}`, folder, agent },
  );
  return [...workspaces, { name: HOME, title: "Shared skills", folder: home }];
}

/** `remark` hears of each file that is left out. */
export function readFolders(config: Config, home: string, remark: (line: string) => void): Settings["folders"] {
  const folders: Settings["folders"] = new Map();
  let room = MAX_FOLDERS_MIB * 2 ** 20;
  for (const { name, folder, agent } of placesOf(config, home)) {
    const files = readOwnFiles(folder, agent !== undefined, room, remark);
    for (const { content } of files.values()) room -= content.length;
    folders.set(name, files);
  }
  return folders;
}

/** The config that will be in force after a restore: this home's own, or else the archive's. */
export function configToUse(archived: Settings, home: string, env: NodeJS.ProcessEnv): Config {
  if (existsSync(configPath(home, env))) return loadConfig(home, env);
  return parseConfig(new TextDecoder().decode(archived.config), { file: `the archive's ${CONFIG}`, home, env });
}

/** Says what it did. The conversations are restored by now, so what cannot be written is no failure. */
export async function restoreSettings(
  archived: Settings,
  config: Config,
  home: string,
  env: NodeJS.ProcessEnv,
): Promise<string[]> {
  const file = configPath(home, env);
  const hasOwnConfig = existsSync(file);
  const lines = [restoreConfig(archived.config, file, home)];
  const places = placesOf(config, home);
  for (const place of places) {
    const { name, title, folder, agent } = place;
    const files = archived.folders.get(name);
    const fromHome = relative(home, folder);
    // An archive's own config could name any folder, such as that of the installation which it came from.
    if (!hasOwnConfig && (fromHome.split("/")[0] === ".." || isAbsolute(fromHome))) {
      lines.push(
        `${title}: not written, as the archive's config keeps them outside this home, in ${folder}. ${toUnpack(name)}`,
      );
    } else if (files) lines.push(restoreFolder(files, place));
    else if (agent) lines.push(`${title}: the archive has none.`);

    // A running console stores the files only when they change, so it would not notice that its copy was replaced.
    if (!agent || !existsSync(folder)) continue;
    await withStoreAt(storeLocation(home, env), (tx) => savePromptFiles(tx, agent, readPromptFiles(folder))).catch(
      (error: unknown) => lines.push(`The archive's prompt applies until the console restarts: ${messageOf(error)}`),
    );
  }
  for (const name of archived.folders.keys()) {
    if (places.some((place) => place.name === name)) continue;
    lines.push(`${name} was not written, as this config has no such agent. ${toUnpack(name)}`);
  }
  return lines;
}

function toUnpack(name: string): string {
  return `To get the archive's: tar -xzf ARCHIVE ${name}`;
}

function restoreConfig(archived: Buffer, file: string, home: string): string {
  if (!existsSync(file)) {
    try {
      writeWhole(file, archived);
      return `Config: wrote ${file}. Set the variables that it refers to.`;
    } catch (error) {
      return `Config: cannot write ${file} (${messageOf(error)}). ${toUnpack(CONFIG)}`;
    }
  }
  if (archived.equals(readFileSync(file))) return `Config: ${file} is the same as the archive's.`;
  const kept = `Config: kept ${file}, which differs from the archive's.`;
  const copy = join(home, "config.restored.json");
  try {
    writeWhole(copy, archived);
    return `${kept} That one is now in ${copy}.`;
  } catch {
    return `${kept} ${toUnpack(CONFIG)}`;
  }
}

function restoreFolder(archived: OwnFiles, { name, title, folder, agent }: Place): string {
  try {
    const { changed, aside } = replaceOwnFiles(folder, agent !== undefined, archived);
    if (!changed) return `${title}: those in ${folder} are the same as the archive's.`;
    return `${title}: restored to ${folder}.${aside ? ` Those that differed are now in ${aside}.` : ""}`;
  } catch (error) {
    const reason = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    return `${title}: NOT restored, as ${folder} cannot be written (${reason}). Those that are there stay in force. ${toUnpack(name)}`;
  }
}
