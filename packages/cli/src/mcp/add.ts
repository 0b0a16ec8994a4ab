import { resolve } from "node:path";
import { mcpServerName } from "@picofleet/config";
import { type Entry, readPasted } from "@picofleet/config/pasted-servers";
import { messageOf, OperatorError, printable } from "@picofleet/protocol";
import { editConfig } from "../config/local-file.ts";
import { readInput } from "../terminal/read-input.ts";
import { UsageError } from "../usage-error.ts";
import { withServer } from "./edit.ts";

const USAGE = "Write: picofleet mcp add NAME URL, or NAME -- COMMAND [ARGUMENT...], or the mcpServers JSON in quotes.";

interface Options {
  env?: string[];
  header?: string[];
  folder?: string[];
  agent?: string[];
  role?: string[];
}

export async function addServers(words: string[], options: Options): Promise<void> {
  const { servers: given, leftOut } = await readWords(words);
  const servers = given.map(([typed, entry]): [string, Entry] => [
    mcpServerName(typed) || typed,
    withOptions(entry, options),
  ]);
  const block = JSON.stringify(Object.fromEntries(servers), null, 2);
  await editConfig(
    (text) => servers.reduce((edited, [name, entry]) => withServer(edited, name, entry), text),
    `add this at the top level, or its entries to the servers that are there:\n\n"mcpServers": ${block}`,
  );
  if (leftOut.length > 0) console.log(`Left out, as picofleet has no such setting: ${printable(leftOut.join(", "))}.`);
  for (const [name] of servers) console.log(`Added ${name}. To try it: picofleet mcp test ${name}`);
  console.log("Restart picofleet for chats to get it.");
}

async function readWords(words: string[]): Promise<ReturnType<typeof readPasted>> {
  const [first = "", target, ...args] = words;
  const last = target ?? first;
  if (args.length === 0 && (last === "-" || /^\s*[{"`]/.test(last))) {
    const text = last === "-" ? await readJson() : last;
    try {
      return readPasted(text, target === undefined ? undefined : first);
    } catch (cause) {
      throw new OperatorError(messageOf(cause), { cause });
    }
  }
  const isUrl = /^https?:\/\//i.test(last);
  if (target === undefined || (isUrl && args.length > 0)) throw new UsageError(USAGE);
  // In the config, a relative path would start from the home folder.
  const command = target.includes("/") ? resolve(target) : target;
  return { servers: [[first, isUrl ? { url: target } : { command, ...(args.length > 0 && { args }) }]], leftOut: [] };
}

function withOptions(entry: Entry, { env, header, folder, agent, role }: Options): Entry {
  const listed = (values: string[]): string[] => values.flatMap((value) => value.split(","));
  return {
    ...entry,
    ...(env && { env: { ...(entry.env as object), ...pairs(env, "=", "--env NAME=VALUE") } }),
    ...(header && { headers: { ...(entry.headers as object), ...pairs(header, ":", '--header "Name: value"') } }),
    ...(folder && { folders: folder.map((path) => resolve(path)) }),
    ...(agent && { agents: listed(agent) }),
    ...(role && { roles: listed(role) }),
  };
}

function pairs(texts: string[], separator: string, usage: string): Record<string, string> {
  return Object.fromEntries(
    texts.map((text) => {
      const at = text.indexOf(separator);
      if (at < 1) throw new UsageError(`Write it as ${usage}.`);
      return [text.slice(0, at).trim(), text.slice(at + 1).trim()];
    }),
  );
}

function readJson(): Promise<string> {
  if (process.stdin.isTTY) console.error("Paste the JSON, then press Enter and Ctrl-D.");
  return readInput();
}
