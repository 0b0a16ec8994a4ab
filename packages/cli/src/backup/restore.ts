import { open, stat } from "node:fs/promises";
import { addAbortSignal, type Readable } from "node:stream";
import { homeFolder } from "@picofleet/config";
import { messageOf, OperatorError } from "@picofleet/protocol";
import { listCredentials } from "@picofleet/store";
import { BadRowsError, type Replacement, WholeStore } from "@picofleet/store/snapshot";
import { createLogger } from "@picofleet/telemetry";
import { prepareHome, storeLocation } from "../wiring/home.ts";
import { isCluster, storeName } from "../wiring/last-store.ts";
import { withStoreAt } from "../wiring/with-store.ts";
import { checkFilesAreHere, checkMove } from "./belonging.ts";
import { DamagedError } from "./format.ts";
import { type Operation, operate } from "./operation.ts";
import { counted, describe, Progress } from "./progress.ts";
import { type Archive, openArchive } from "./read-archive.ts";
import { configToUse, restoreSettings } from "./settings.ts";
import { reachShards, type Shard } from "./shards.ts";
import { restoreKeys } from "./stored-keys.ts";

const READ_BYTES = 1024 * 1024;
const MAX_NAMED_FOLDERS = 20;
const STATES = {
  before: "Nothing was changed.",
  during: "The conversations and files are either all as they were or all restored. Run this again, with --replace.",
  after:
    "The conversations and files are restored. The settings and stored keys may not be, and old folders may be left. Run this again, with --replace.",
};

export function runRestore(file: string, { replace = false }: { replace?: boolean }): Promise<void> {
  return operate(STATES.before, (operation) => restore(file, replace, operation));
}

/** Everything is read, checked and set down beside what is there. Then one commit switches over. */
async function restore(file: string, replace: boolean, operation: Operation): Promise<void> {
  const { signal, tally, atEnd } = operation;
  const { env } = process;
  const home = homeFolder(env);
  const archive = await openArchive(addAbortSignal(signal, await openSource(file)), tally);
  const config = configToUse(archive.settings, home, env);
  const location = storeLocation(home, env);
  const inHome = !isCluster(env);
  if (inHome) prepareHome(home, env);
  const move = inHome && checkMove(home, location);
  const inUse = `${storeName(location)} has conversations, people, memories or installed skills already. To discard them and their files, add --replace.${move ? `\n${move}` : ""}`;

  const log = createLogger({ level: "error" });
  const store = await WholeStore.open(location, log);
  atEnd(() => store.close());
  await store.checkIntact();
  if (inHome) await checkFilesAreHere(home, location, store);
  if (!replace && (await store.isInUse())) throw new OperatorError(inUse);
  const executors = await reachShards(home, env, log);
  atEnd(executors.close);
  const { shards: count } = config.executor;
  const shards = await Promise.all(Array.from({ length: count }, (_, shard) => executors.open(shard, "restore")));
  const discard = (): Promise<unknown> => Promise.all(shards.map((shard) => shard.discard()));
  await discard();
  atEnd(discard);

  const progress = new Progress("Reading", tally);
  atEnd(() => progress.end());
  const replacement = await store.beginReplacement({
    shards: { from: archive.manifest.shards, to: count },
    takenAt: Date.parse(archive.manifest.createdAt),
  });
  await setDown(archive, replacement, shards, signal);

  const ours = new Set([...replacement.revival.scopes.values()].map(({ id }) => id));
  atEnd(() => operation.state === STATES.after || removeUnowned(store, shards, ours));
  progress.enter("Writing to disk");
  await Promise.all(shards.map((shard) => shard.place()));
  signal.throwIfAborted();
  const ownKeys = await withStoreAt(location, listCredentials);
  progress.enter("Switching over");
  operation.state = STATES.during;
  const discarded = await replacement.commit(replace).catch(async (error: unknown) => {
    // A database that still answers has refused. One that does not may have committed first.
    const kept = await store.scopes().catch(() => undefined);
    if (kept && !kept.some(({ id }) => ours.has(id))) operation.state = STATES.before;
    throw error;
  });
  operation.state = discarded ? STATES.after : STATES.before;
  if (!discarded) throw new OperatorError(inUse);

  const keys = await restoreKeys(ownKeys, location, home, env);
  const { replies, turns } = replacement.revival;
  const conversations = counted(tally.rows.sessions ?? 0, "conversation");
  const report = [
    `Restored ${conversations} as of ${archive.manifest.createdAt.slice(0, 19)}Z: ${describe(tally)}.`,
    `Database: ${storeName(location)}. Files: ${executors.where}${archive.manifest.shards === count ? "" : `, dealt out to ${counted(count, "shard")}`}.`,
    turns.ended > 0 &&
      `Unanswered in the backup: ${counted(turns.ended, "turn")}, now ended. Saying "continue" in a chat resumes its turn. ${turns.told > 0 ? "Each chat is told so." : "No chat is told, as the backup is over a day old."}`,
    replies.waiting > 0 && `Unsent in the backup: ${counted(replies.waiting, "reply", "replies")}, to be sent now.`,
    replies.stale > 0 &&
      `Unsent and over a day old: ${counted(replies.stale, "reply", "replies")}. See "picofleet outbox".`,
    ...(await restoreSettings(archive.settings, config, home, env)),
    keys,
    move,
  ];
  for (const line of report) if (line) progress.say(line);

  progress.enter("Deleting the old files");
  const left = await removeUnowned(store, shards, new Set(discarded.map(({ id }) => id)));
  if (left.length > 0) {
    const names = `${left.slice(0, MAX_NAMED_FOLDERS).join(", ")}${left.length > MAX_NAMED_FOLDERS ? " and more" : ""}`;
    progress.say(
      `Left as they were: ${counted(left.length, "folder")} that this database does not know, in executor/*/scopes: ${names}. Delete them if no other database uses them.`,
    );
  }
}

async function openSource(file: string): Promise<Readable> {
  if (file === "-") {
    if (!process.stdin.isTTY) return process.stdin;
    const cure = 'Add "< FILE". In a container, use "docker compose exec -T", or "kubectl exec -i" without -t.';
    throw new OperatorError(`Standard input is a terminal. ${cure}`);
  }
  if (
    await stat(file).then(
      (stats) => stats.isDirectory(),
      () => false,
    )
  ) {
    throw new OperatorError(`${file} is a folder. Name the .tar.gz file that "picofleet backup" wrote.`);
  }
  try {
    return (await open(file)).createReadStream({ highWaterMark: READ_BYTES });
  } catch (cause) {
    throw new OperatorError(`Cannot read ${file}: ${messageOf(cause)}.`, { cause });
  }
}

async function setDown(
  { items }: Archive,
  replacement: Replacement,
  shards: Shard[],
  signal: AbortSignal,
): Promise<void> {
  let shard: Shard | undefined;
  for await (const item of items) {
    signal.throwIfAborted();
    if (item.type === "rows") {
      await replacement.add(item.table, item.lines).catch((cause: unknown) => {
        throw cause instanceof BadRowsError ? new DamagedError(cause.message, { cause }) : cause;
      });
    } else if (item.type === "data") await shard?.write(item);
    else {
      const placement = replacement.revival.scopes.get(item.scope);
      if (!placement) throw new DamagedError(`it has files of a scope, ${item.scope}, that its database does not`);
      shard = shards[placement.shard];
      await shard?.write({ ...item, scope: placement.id });
    }
  }
  await Promise.all(shards.map((each) => each.flush()));
}

/**
 * Deletes the chosen ones among the folders that no scope owns, and gives the rest, which may be another
 * database's. A scope is stored before it has a folder, so one that is made meanwhile is not among them.
 */
async function removeUnowned(store: WholeStore, shards: Shard[], chosen: Set<string>): Promise<string[]> {
  const listed = await Promise.all(shards.map(async (shard) => ({ shard, scopes: await shard.list() })));
  const owned = new Set((await store.scopes()).map(({ id }) => id));
  const left: string[][] = [];
  for (const { shard, scopes } of listed) {
    const unowned = scopes.filter((scope) => !owned.has(scope));
    await shard.remove(unowned.filter((scope) => chosen.has(scope)));
    left.push(unowned.filter((scope) => !chosen.has(scope)));
  }
  return left.flat();
}
