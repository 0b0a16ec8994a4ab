import { resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import { mcpServerName } from "@picofleet/config";
import { OperatorError, printable } from "@picofleet/protocol";
import { editConfig } from "../config/local-file.ts";
import { withServer } from "./edit.ts";
import { type Entry, readPasted } from "./pasted.ts";

const MAX_INPUT_LENGTH = 1024 * 1024;
const INPUT_MS = 300_000;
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
    return readPasted(last === "-" ? await readInput() : last, target === undefined ? undefined : first);
  }
  const isUrl = /^https?:\/\//i.test(last);
  if (target === undefined || (isUrl && args.length > 0)) throw new OperatorError(USAGE);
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
      if (at < 1) throw new OperatorError(`Write it as ${usage}.`);
      return [text.slice(0, at).trim(), text.slice(at + 1).trim()];
    }),
  );
}

async function readInput(): Promise<string> {
  if (process.stdin.isTTY) console.error("Paste the JSON, then press Enter and Ctrl-D.");
  const deadline = AbortSignal.timeout(INPUT_MS);
  let text = "";
  try {
    for await (const piece of addAbortSignal(deadline, process.stdin.setEncoding("utf8"))) {
      text += piece;
      if (text.length > MAX_INPUT_LENGTH) throw new OperatorError("The input is over the config's limit of 1 MiB.");
    }
  } catch (error) {
    throw deadline.aborted ? new OperatorError("Standard input did not end within 5 minutes.") : error;
  }
  return text;
}
