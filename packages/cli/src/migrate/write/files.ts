// What else an old workspace holds is the agent's work. It goes into the owner's own folder, where commands see it.
import { existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { HEARTBEAT_FILE, PROMPT_FILES, Refusal } from "@picofleet/protocol";
import { shardOf } from "@picofleet/store/imports";
import { counted } from "../../backup/progress.ts";
import { isCluster } from "../../wiring/last-store.ts";
import type { Gateway, OldAgent } from "../plan.ts";
import { isWithin, MIB, type Source } from "../read/source.ts";
import { copyInto } from "./copy.ts";
import { ownersScope } from "./memory.ts";
import type { Owner } from "./owner.ts";
import { keyOf, type Settled, type Step } from "./step.ts";

const MAX_FILES = 20_000;
const MAX_BYTES = 1024 * MIB;
const READ_ELSEWHERE = [...PROMPT_FILES, HEARTBEAT_FILE, "MEMORY.md", "memory", "skills"];
const ALSO_READ: Record<Gateway, string[]> = {
  picoclaw: ["AGENT.md", "sessions", "cron"],
  openclaw: [],
  nanobot: ["sessions", "cron", ".nanobot"],
};
const BOOKKEEPING = /^(state|bootstrap\.md|boot\.md|heartbeat\.log|\.openclaw)$/i;
const HIDDEN = "Hidden, so it may hold a secret, and the model holds no keys here.";
/** Beside hidden files, these hold what a command must not read, or what others sent. */
const NOT_FOR_COMMANDS = /^(whatsapp|media|credentials)$/i;

export function planFiles(move: Settled, agent: OldAgent, owner: Owner): Step[] {
  const { source, ledger, home, env, config } = move;
  const read = [...READ_ELSEWHERE, ...ALSO_READ[source.gateway]].map((name) => name.toLowerCase());
  const paths = source.list("file", agent.workspace).filter((path) => !read.includes(basename(path).toLowerCase()));
  const holds = (path: string): boolean =>
    existsSync(path) && isWithin(realpathSync(path), realpathSync(agent.workspace));
  const obstacle =
    paths.length > 0 && [source.configFile, home].some(holds)
      ? "The workspace holds a gateway's config too. Copy what you need yourself."
      : (isCluster(env) || env.PICOFLEET_SANDBOX === "container") &&
        "Here only the executor can write to people's folders. Send what you need in the chat.";
  return paths.flatMap((path): Step | [] => {
    const name = basename(path);
    const keyFor = (personId: string): string => keyOf("file", agent.name, personId, name);
    const item = { area: "file", what: source.nameOf(path) } as const;
    if (owner.allIds.some((id) => ledger.has(keyFor(id)))) return { ...item, status: "earlier" };
    const note =
      (BOOKKEEPING.test(name) && "Only the old gateway has a use for it.") ||
      (NOT_FOR_COMMANDS.test(name) && "It may hold a login, or what other people sent.") ||
      obstacle;
    if (note) return { ...item, status: "left", note };
    const files = source.attempt("file", path, () => filesUnder(source, path)) ?? [];
    if (files.length === 0) return [];
    return {
      ...item,
      what: files[0] === "" ? item.what : `${item.what} (${counted(files.length, "file")})`,
      status: "new",
      note: "Into the owner's own folder.",
      async write(store) {
        const [scope, shard] = await store.transaction(async (tx) => {
          const id = await ownersScope(tx, agent.name, owner, config.executor.shards);
          return [id, await shardOf(tx, id)] as const;
        });
        const folder = join(home, "executor", String(shard), "scopes", scope);
        const free = [name, `${source.gateway}-${name}`].find(
          (each) => !lstatSync(join(folder, each), { throwIfNoEntry: false }),
        );
        if (!free) throw new Refusal("The owner's folder has that name already.");
        await copyInto(path, files, join(folder, free), home);
        await store.transaction((tx) => ledger.mark(tx, keyFor(owner.personId)));
      },
    };
  });
}

function filesUnder(source: Source, top: string): string[] {
  const files: string[] = [];
  let bytes = 0;
  function walk(relative: string): void {
    const path = join(top, relative);
    const stats = lstatSync(path);
    if (basename(path).startsWith(".")) source.leave("file", source.nameOf(path), HIDDEN);
    else if (basename(path) === "node_modules") source.leave("file", source.nameOf(path), "It can be installed again.");
    else if (stats.isDirectory()) for (const name of readdirSync(path)) walk(join(relative, name));
    else if (!stats.isFile()) source.leave("file", source.nameOf(path), "A link or a special file.");
    else {
      bytes += stats.size;
      if (files.push(relative) <= MAX_FILES && bytes <= MAX_BYTES) return;
      throw new Refusal(`It has over ${MAX_FILES.toLocaleString("en")} files or 1 GiB. Copy what you need yourself.`);
    }
  }
  walk("");
  return files;
}
