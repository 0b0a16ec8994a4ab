// Erasing takes the session's row away at once, which fences its worker out and puts all else out of reach. What
// could take long, or lies on an executor, is left as a task for the routers.
import type { LogEntry, Signals } from "@picofleet/protocol";
import { ERASED } from "@picofleet/protocol/erasure";
import { and, eq, lt, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { readLogBatch, readLogRange, unindex } from "../history/log.ts";

const BLOB_PIECES_IN_A_BATCH = 8;
/** A log of up to this many entries is deleted at once. */
const SHORT_LOG = 100;

type Locked = { id: string; shard: number; logLength: number };

export type ErasureTask =
  | { type: "history" }
  | { type: "executor"; shard: number; sessions: string[]; scopes: string[]; again: boolean }
  /** A person's part in a group. `until` is set once their first message is found. */
  | { type: "group"; personId: string; from: number; until?: number; inTurn?: boolean }
  | { type: "scrub"; merging: boolean };

const SESSIONS_IN_A_TASK = 500;

/** Those that are emptied in another way, and those that an erasure must not empty. */
const SKIPPED_TABLES = new Set([
  ...["sessions", "session_log", "passages", "blobs", "memories", "erasures"],
  ...["identities", "usage_calls", "usage_totals", "usage_holds", "message_counts", "approval_audit"],
]);

/** The last made first, since it may refer to an earlier one. */
const TABLES_WITH = {
  sqlite: `select t.name from sqlite_schema t, pragma_table_info(t.name) c
    where t.type = 'table' and c.name = ? order by t.rowid desc`,
  postgres: `select relname from pg_class c join pg_attribute on attrelid = c.oid
    where relkind = 'r' and relpersistence = 'p' and attname = $1 and pg_table_is_visible(c.oid) order by c.oid desc`,
};

const IS_LISTED = {
  sqlite: "in (select value from json_each(?))",
  postgres: "= any (array(select json_array_elements_text($1)))",
};

const lockFamily = statement(({ db, t: { sessions }, p }: Query<{ id: string }>) => {
  const family = sql`with recursive family (id) as (
    select cast(${p.id} as text) union select s.id from sessions s join family on s.parent_id = family.id
  ) select id from family`;
  return db
    .update(sessions)
    .set({ epoch: sessions.epoch })
    .where(sql`id in (${family})`)
    .returning({ id: sessions.id, shard: sessions.shard, logLength: sessions.logLength });
});

const insertTask = statement(({ db, t, p, now }: Query<{ sessionId: string | null; task: string }>) =>
  db.insert(t.erasures).values({ sessionId: p.sessionId, task: p.task, dueAt: now }),
);

const deleteEntries = statement(({ db, t: { log }, p }: Query<{ sessionId: string; to: number }>) =>
  db.delete(log).where(and(eq(log.sessionId, p.sessionId), lt(log.position, p.to))),
);

const deleteBlobPieces = statement(({ db, t: { blobs }, p }: Query<{ sessionId: string }>) => {
  const some = sql`select id, piece from ${blobs} where session_id = ${p.sessionId} limit ${BLOB_PIECES_IN_A_BATCH}`;
  return db.delete(blobs).where(sql`(id, piece) in (${some})`).returning({ id: blobs.id });
});

const selectAnyTask = statement(({ db, t }: Query) => db.select({ id: t.erasures.id }).from(t.erasures).limit(1));

export async function hasErasures(tx: Transaction): Promise<boolean> {
  return (await selectAnyTask(tx, {})).length > 0;
}

/** Deletes a session with its subagents and every row that names them. A worker that holds one is fenced out. */
export async function eraseSession(tx: Transaction, sessionId: string, signals: Signals): Promise<void> {
  const sessions = await lockAll(() => lockFamily(tx, { id: sessionId }));
  const [session, another] = sessions;
  if (!session) return;
  if (!another && session.logLength <= SHORT_LOG) return eraseShortSession(tx, session, signals);
  await eraseSessions(tx, sessions, signals);
  await eraseSomeHistory(tx, sessionId);
}

/** Every subagent ends this way, so it leaves only the tasks that have something to do. */
async function eraseShortSession(tx: Transaction, { id, shard, logLength }: Locked, signals: Signals): Promise<void> {
  const log = await readLogRange(tx, id, 0, logLength);
  const calls = log.reduce((sum, { entry }) => sum + callsIn(entry), 0);
  const results = log.filter(({ entry }) => entry.type === "tool" || entry.type === "opened").length;
  await deleteSessions(tx, [id], signals);
  const pieces = await eraseUpTo(tx, id, Number.MAX_SAFE_INTEGER);
  if (pieces === BLOB_PIECES_IN_A_BATCH) await addErasureTask(tx, id, { type: "history" });
  // Retention may have taken calls out of the log, and a call without a result may still be on its way.
  if (calls > 0 || log.length < logLength) {
    await addErasureTask(tx, null, { type: "executor", shard, sessions: [id], scopes: [], again: calls > results });
  }
}

/** Opening an attachment can be a call to an executor too. */
function callsIn(entry: LogEntry): number {
  if (entry.type === "user") return entry.attachments?.length ?? 0;
  return entry.type === "assistant" ? entry.calls.length : 0;
}

/** A commit that a lock had to wait for may have started another subagent. */
export async function lockAll<Row>(lock: () => Promise<Row[]>): Promise<Row[]> {
  for (let count = 0; ; ) {
    const rows = await lock();
    if (rows.length === count) return rows;
    count = rows.length;
  }
}

/** For locked sessions. */
export async function eraseSessions(
  tx: Transaction,
  sessions: { id: string; shard: number }[],
  signals: Signals,
): Promise<void> {
  const ids = sessions.map(({ id }) => id);
  await deleteSessions(tx, ids, signals);
  for (const id of ids) await addErasureTask(tx, id, { type: "history" });
  for (const [shard, onShard] of Map.groupBy(sessions, (session) => session.shard)) {
    for (let from = 0; from < onShard.length; from += SESSIONS_IN_A_TASK) {
      const some = onShard.slice(from, from + SESSIONS_IN_A_TASK).map(({ id }) => id);
      await addErasureTask(tx, null, { type: "executor", shard, sessions: some, scopes: [], again: true });
    }
  }
}

async function deleteSessions(tx: Transaction, ids: string[], signals: Signals): Promise<void> {
  await deleteNaming(tx, "session_id", ids);
  await tx.runText(`delete from sessions where id ${IS_LISTED[tx.dialect]}`, [JSON.stringify(ids)]);
  for (const id of ids) signals.stops.push({ session: id, item: ERASED });
}

/** In every table that has the column, so that a new table is erased without anybody thinking of it. */
export async function deleteNaming(
  tx: Transaction,
  column: "session_id" | "scope_id" | "person_id",
  ids: string[],
): Promise<void> {
  for (const [table] of await tx.runText(TABLES_WITH[tx.dialect], [column])) {
    if (SKIPPED_TABLES.has(String(table))) continue;
    // A side turn's record outlasts its session. It goes with its person.
    if (table === "turns" && column === "session_id") continue;
    await tx.runText(`delete from "${table}" where ${column} ${IS_LISTED[tx.dialect]}`, [JSON.stringify(ids)]);
  }
}

/** The same way, for two people or scopes that become one. */
export async function moveNaming(
  tx: Transaction,
  column: "scope_id" | "person_id",
  { from, into }: { from: string; into: string },
  except: string[],
): Promise<void> {
  const [first, second] = tx.dialect === "sqlite" ? ["?", "?"] : ["$1", "$2"];
  for (const [table] of await tx.runText(TABLES_WITH[tx.dialect], [column])) {
    if (except.includes(String(table))) continue;
    await tx.runText(`update "${table}" set ${column} = ${first} where ${column} = ${second}`, [into, from]);
  }
}

export async function addErasureTask(tx: Transaction, sessionId: string | null, task: ErasureTask): Promise<void> {
  await insertTask(tx, { sessionId, task: JSON.stringify(task) });
}

/** One batch of an erased session's log, index and blobs. False if there was nothing left. */
export async function eraseSomeHistory(tx: Transaction, sessionId: string): Promise<boolean> {
  const last = (await readLogBatch(tx, sessionId, 0)).at(-1);
  return (await eraseUpTo(tx, sessionId, last ? last.position + 1 : Number.MAX_SAFE_INTEGER)) > 0 || last !== undefined;
}

/** Also deletes a batch of pieces of blobs, and gives their number. */
async function eraseUpTo(tx: Transaction, sessionId: string, to: number): Promise<number> {
  await unindex(tx, { sessionId, from: 0, to });
  await deleteEntries(tx, { sessionId, to });
  return (await deleteBlobPieces(tx, { sessionId })).length;
}
