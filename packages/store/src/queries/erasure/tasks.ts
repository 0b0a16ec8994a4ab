// The tasks that an erasure leaves. Any router takes the next that is due, one short transaction at a time.
import { eq, lte, min, sql } from "drizzle-orm";
import { only, type Query, statement, type Transaction } from "../../statement.ts";
import { addErasureTask, type ErasureTask, eraseSomeHistory } from "./erase.ts";
import { eraseSomeInGroup } from "./in-group.ts";

export { CONFIRM_WITHIN_MINUTES, erasePerson, isErasureConfirmed, requestErasure } from "./person.ts";

/** A task on an executor is offered again after this long, unless it has been reported as done. */
const RETRY_MS = 10_000;
const GROUP_WAIT_MS = 1000;
/** A call that was on its way can make a folder again, and an idle sandbox lives for a minute. */
const SECOND_PASS_MS = 120_000;
const PAGES_IN_A_MERGE = 200;

type ExecutorTask = Extract<ErasureTask, { type: "executor" }>;
export type ExecutorJob = ExecutorTask & { id: number };

export type ErasureStep =
  /** `dueInMs` is undefined if no task is left. */
  | { type: "idle"; dueInMs: number | undefined }
  | { type: "worked" }
  /** SQLite's pages are clean, and its write-ahead log is next. */
  | { type: "scrubbed"; file: string }
  | ExecutorJob;

const lockNext = statement(({ db, t: { erasures }, now, skipLocked }: Query) => {
  const next = sql`select id from ${erasures} where ${lte(erasures.dueAt, now)} order by due_at, id limit 1 ${skipLocked}`;
  return db.update(erasures).set({ dueAt: erasures.dueAt }).where(sql`id = (${next})`).returning();
});

const selectWait = statement(({ db, t, now }: Query) =>
  db.select({ dueAt: min(t.erasures.dueAt), now: sql`${now}`.mapWith(Number) }).from(t.erasures),
);

const selectHistory = statement(({ db, t: { erasures } }: Query) =>
  db
    .select({ id: erasures.id })
    .from(erasures)
    .where(sql`task like '{"type":"history"%' or task like '%"until"%'`)
    .limit(1),
);

const updateTask = statement(({ db, t, p, now }: Query<{ id: number; task: string; inMs: number }>) =>
  db
    .update(t.erasures)
    .set({ task: p.task, dueAt: sql`${now} + ${p.inMs}` })
    .where(eq(t.erasures.id, p.id)),
);

const deleteTask = statement(({ db, t, p }: Query<{ id: number }>) =>
  db.delete(t.erasures).where(eq(t.erasures.id, p.id)),
);

/** Does a batch of the next task, unless that is an executor's, which it hands out. */
export async function takeErasureStep(tx: Transaction): Promise<ErasureStep> {
  const [row] = await lockNext(tx, {});
  if (!row) {
    const { dueAt, now } = only(await selectWait(tx, {}));
    return { type: "idle", dueInMs: dueAt === null ? undefined : dueAt - now };
  }
  const { id } = row;
  const sessionId = row.sessionId ?? "";
  const task: ErasureTask = JSON.parse(row.task);
  switch (task.type) {
    case "executor":
      await putOff(tx, id, task, RETRY_MS);
      return { ...task, id };
    case "history":
      return putOff(tx, id, (await eraseSomeHistory(tx, sessionId)) ? task : undefined);
    case "group": {
      const left = await eraseSomeInGroup(tx, sessionId, task);
      // It may have waited for so long that the erasure's own scrub is over.
      if (!left && task.until !== undefined) await addErasureTask(tx, null, { type: "scrub", merging: false });
      return left === "wait" ? putOff(tx, id, task, GROUP_WAIT_MS) : putOff(tx, id, left);
    }
    case "scrub": {
      if (tx.dialect !== "sqlite") return putOff(tx, id, undefined);
      if ((await selectHistory(tx, {})).length > 0) return putOff(tx, id, { ...task, merging: false }, 100);
      if (await mergeIndex(tx, task.merging)) return putOff(tx, id, { ...task, merging: true });
      await putOff(tx, id, undefined);
      const [[file] = []] = await tx.runText("select file from pragma_database_list where name = 'main'", []);
      return { type: "scrubbed", file: String(file) };
    }
  }
}

export async function finishExecutorJob(tx: Transaction, { id, ...task }: ExecutorJob): Promise<void> {
  await putOff(tx, id, task.again ? { ...task, again: false } : undefined, SECOND_PASS_MS);
}

/** Old versions of pages stay in the log until it is cut. That cannot be done on a connection inside a transaction. */
export async function emptyWriteAheadLog(file: string): Promise<void> {
  const database = new (await import("node:sqlite")).DatabaseSync(file);
  try {
    database.exec("pragma busy_timeout = 100; pragma wal_checkpoint(truncate)");
  } finally {
    database.close();
  }
}

async function putOff(tx: Transaction, id: number, left: ErasureTask | undefined, inMs = 0): Promise<ErasureStep> {
  await (left ? updateTask(tx, { id, task: JSON.stringify(left), inMs }) : deleteTask(tx, { id }));
  return { type: "worked" };
}

/** FTS5 keeps deleted words until it rewrites their segment. A negative count begins to rewrite all. False once done. */
async function mergeIndex(tx: Transaction, hasBegun: boolean): Promise<boolean> {
  const changes = async (): Promise<number> => Number((await tx.runText("select total_changes()", []))[0]?.[0]);
  const before = await changes();
  const pages = hasBegun ? PAGES_IN_A_MERGE : -PAGES_IN_A_MERGE;
  await tx.runText(`insert into passage_words (passage_words, rank) values ('merge', ${pages})`, []);
  return (await changes()) - before > 1;
}
