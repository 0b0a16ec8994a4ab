// A person's own look at their folder, from the web app. As with the file tools, it is a script in the sandbox.
import type { ScopeFileResponse } from "@picofleet/protocol";
import { absolute, COMMON, runScript } from "./files.ts";
import type { JobContext } from "./tool.ts";

/** So many of the longest names still fit a message on the bus. */
const MAX_ENTRIES = 2000;
const MAX_ENTRY_BYTES = 320;

const LIST = `${COMMON}
[ -d "$path" ] || refuse "is not a folder."
find "$path/" -mindepth 1 -maxdepth 1 -printf '%y %s %T@ %f\\0' | head -z -n "$2"`;

const REMOVE = `${COMMON}
rm -rf "$path"`;

export async function listFolder(context: JobContext, path: string): Promise<ScopeFileResponse> {
  const most = MAX_ENTRIES + 1;
  const output = await runScript(context, LIST, [absolute(context, path), `${most}`], most * MAX_ENTRY_BYTES);
  const found = [...output.toString().matchAll(/(?<=^|\0)(\w) (\d+) (\S+) ([^\0]+)\0/g)];
  const entries = found.slice(0, MAX_ENTRIES).map(([, type, bytes, seconds, name = ""]) => ({
    name,
    kind: type === "d" ? ("folder" as const) : type === "f" ? ("file" as const) : ("other" as const),
    bytes: Number(bytes),
    // A command can give a file any date at all.
    changedAt: Math.max(0, Math.min(Math.round(Number(seconds) * 1000), Date.now())),
  }));
  entries.sort(
    (a, b) =>
      Number(b.kind === "folder") - Number(a.kind === "folder") ||
      (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1),
  );
  return { status: "listed", entries, isCut: found.length > MAX_ENTRIES };
}

export async function removePath(context: JobContext, path: string): Promise<ScopeFileResponse> {
  await runScript(context, REMOVE, [absolute(context, path)], 0);
  return { status: "ready" };
}
