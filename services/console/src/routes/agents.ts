import { hash } from "node:crypto";
import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import { listAgents, listPromptFiles, savePromptFile } from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import { type AgentSettings, allAgents, type Config, isAtLeast } from "@picofleet/config";
import { HEARTBEAT_FILE, messageOf, type Role } from "@picofleet/protocol";
import { readExperts, savePromptFiles } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import writeFileAtomic from "write-file-atomic";
import {
  findPromptFiles,
  PROMPT_FILE_NAMES,
  type PromptFileName,
  readPromptFile,
  readPromptFiles,
} from "../prompt-files.ts";
import { checkRole, type Route, route } from "./route.ts";

export function agentRoutes(): Route[] {
  return [
    route(listAgents, (_, { config, store }) =>
      store.transaction(async (tx) => {
        const agents = [];
        for (const [name, settings] of allAgents(config)) {
          const { files } = await readExperts(tx, { agent: name, scopeId: "" });
          const experts = files.map((file) => ({ ...file, description: file.expert?.description }));
          const rules = config.agents.routing.flatMap(({ agent, ...conditions }) => (agent === name ? conditions : []));
          agents.push({ name, ...settings, rules, experts });
        }
        return { agents };
      }),
    ),

    route(listPromptFiles, async ({ agent }, { config, caller }) => {
      const { workspace } = agentNamed(config, agent);
      const paths = findPromptFiles(workspace);
      const names = PROMPT_FILE_NAMES.filter((name) => isAtLeast(caller.role, readerOf(name)));
      return { files: names.map((name) => fileAt(name, paths.get(name))), writable: isWritable(workspace) };
    }),

    route(savePromptFile, async ({ agent, name, text, version }, { config, caller, store }) => {
      checkRole(readerOf(name), caller);
      const { workspace } = agentNamed(config, agent);
      await store.transaction(async (tx) => {
        const path = findPromptFiles(workspace).get(name);
        if (fileAt(name, path).version !== version) {
          throw new ApiError(409, `${name} has changed since you opened it. Copy your text, and load the page again.`);
        }
        // If another file is broken, this fails now, and not between the write and the audit entry's commit.
        readPromptFiles(workspace);
        await audit(tx, caller.id, { action: "prompt.edit", detail: { agent, file: name } });
        write(path ?? join(workspace, name), text);
        // The folder's watcher would do this a moment later, but the very next turn is to have it.
        await savePromptFiles(tx, agent, readPromptFiles(workspace));
      });
      return fileAt(name, findPromptFiles(workspace).get(name));
    }),
  ];
}

export function agentNamed(config: Config, name: string): AgentSettings {
  const settings = new Map(allAgents(config)).get(name);
  if (!settings) throw new ApiError(404, `There is no agent "${name}".`);
  return settings;
}

/** These two are about the owner, and for the owner's chats. */
function readerOf(name: PromptFileName): Role {
  return name === "USER.md" || name === HEARTBEAT_FILE ? "owner" : "admin";
}

function fileAt(
  name: PromptFileName,
  path: string | undefined,
): { name: PromptFileName; text: string; version: string } {
  const text = path ? readPromptFile(path) : "";
  return { name, text, version: hash("sha256", text) };
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function write(path: string, text: string): void {
  try {
    writeFileAtomic.sync(path, text);
  } catch (error) {
    throw new ApiError(409, `Cannot write ${path}: ${messageOf(error)}. Edit it where this folder comes from.`);
  }
}
