// Whoever locks both a chat's session and a job takes the session first, or waits for neither.
import type { JobDefinition } from "@picofleet/protocol";
import { and, asc, count, eq, gt, isNull, lt, lte, ne, or, type SQL, sql } from "drizzle-orm";
import { type Combined, combined, MOST_COMBINED } from "../../lockstep.ts";
import { only, type Query, statement, type Transaction } from "../../statement.ts";
import type { JobState } from "../../tables/jobs.ts";
import { shortId } from "../memory/rows.ts";

const BATCH = 500;

type Id = { id: string };
type Row = Awaited<ReturnType<typeof selectOne>>[number];

export interface JobProgress {
  state: JobState;
  nextAt: number | null;
  plannedAt: number;
  reason: string | null;
  failures: number;
  lastResult: string | null;
}

export type Job = JobDefinition & Omit<Row, "definition">;

const selectOne = statement(({ db, t: { jobs }, p }: Query<Id>) => db.select().from(jobs).where(eq(jobs.id, p.id)));

const selectInSlot = statement(({ db, t: { jobs }, p }: Query<{ slot: string }>) =>
  db.select().from(jobs).where(eq(jobs.slot, p.slot)),
);

const selectInSlots = statement(({ db, t: { jobs }, p }: Query<{ pattern: string }>) =>
  db.select().from(jobs).where(sql`${jobs.slot} is not null and ${jobs.slot} like ${p.pattern}`),
);

const lockOne = combined(
  ({ db, t: { jobs }, isAmong }: Combined<Id>) =>
    db.update(jobs).set({ failures: jobs.failures }).where(isAmong(jobs.id, "id")).returning(),
  (row, { id }) => row.id === id,
);

const lockDue = statement(({ db, t: { jobs }, p, skipLocked }: Query<{ now: number }>) => {
  // A literal limit lets Postgres keep to the index in a prepared plan.
  const due = sql`select id from ${jobs} where next_at <= ${p.now} order by next_at limit ${sql.raw(`${MOST_COMBINED}`)} ${skipLocked}`;
  return db.select().from(jobs).where(sql`id in (${due})`).orderBy(asc(jobs.nextAt), asc(jobs.createdAt));
});

const selectOwned = statement(({ db, t: { jobs }, p }: Query<{ scopeId: string; personId: string }>) =>
  db
    .select()
    .from(jobs)
    .where(or(eq(jobs.scopeId, p.scopeId), eq(jobs.personId, p.personId)))
    .orderBy(asc(jobs.createdAt), asc(jobs.id)),
);

const selectPage = statement(({ db, t: { jobs }, p }: Query<Id>) =>
  db.select().from(jobs).where(gt(jobs.id, p.id)).orderBy(asc(jobs.id)).limit(BATCH),
);

const selectPlannedAfter = statement(({ db, t: { jobs }, p }: Query<{ after: number; now: number }>) =>
  db
    .select()
    .from(jobs)
    .where(and(eq(jobs.state, "active"), gt(jobs.plannedAt, p.after), lte(jobs.createdAt, p.now)))
    .limit(BATCH),
);

const selectDone = statement(({ db, t: { jobs }, p }: Query<{ before: number }>) =>
  db
    .select({ id: jobs.id })
    .from(jobs)
    .where(and(eq(jobs.state, "done"), lt(jobs.plannedAt, p.before)))
    .limit(BATCH),
);

const countOwn = statement(({ db, t: { jobs }, p }: Query<{ personId: string }>) =>
  db
    .select({ jobs: count() })
    .from(jobs)
    .where(and(eq(jobs.personId, p.personId), ne(jobs.state, "done"), isNull(jobs.slot))),
);

type Progress = { [Key in keyof JobProgress]: JobProgress[Key] };

function progressOf({ state, nextAt, plannedAt, reason, failures, lastResult }: Query<Progress>["p"]) {
  return { state, nextAt, plannedAt, reason, failures, lastResult };
}

const insertOne = statement(({ db, t, p }: Query<Row>) => {
  const { id, personId, scopeId, chat, slot, definition, createdAt } = p;
  return db
    .insert(t.jobs)
    .values({ id, personId, scopeId, chat, slot, definition, createdAt, ...progressOf(p) })
    .onConflictDoNothing();
});

const updateProgress = combined(({ db, t: { jobs }, each, isAmong }: Combined<Id & Progress>) => {
  const whole = (value: SQL): SQL => sql`cast(${value} as bigint)`;
  const rows = each.map(
    (p) =>
      sql`(${p.id}, ${p.state}, ${whole(p.nextAt)}, ${whole(p.plannedAt)}, ${p.reason}, ${whole(p.failures)}, ${p.lastResult})`,
  );
  return db
    .update(jobs)
    .set({
      state: sql`column2`,
      nextAt: sql`column3`,
      plannedAt: sql`column4`,
      reason: sql`column5`,
      failures: sql`column6`,
      lastResult: sql`column7`,
    })
    .from(sql`(values ${sql.join(rows, sql`, `)}) as given`)
    .where(and(sql`id = column1`, isAmong(jobs.id, "id")));
});

const updateWhole = statement(({ db, t: { jobs }, p }: Query<Row>) => {
  const { personId, scopeId, chat, definition, createdAt } = p;
  return db
    .update(jobs)
    .set({ personId, scopeId, chat, definition, createdAt, ...progressOf(p) })
    .where(eq(jobs.id, p.id))
    .returning({ id: jobs.id });
});

const deleteInSlot = statement(({ db, t: { jobs }, p }: Query<{ slot: string | null }>) =>
  db.delete(jobs).where(eq(jobs.slot, p.slot)).returning({ id: jobs.id }),
);

const deleteOne = statement(({ db, t: { jobs }, p }: Query<Id>) => db.delete(jobs).where(eq(jobs.id, p.id)));

const deleteRuns = statement(({ db, t: { jobRuns }, p }: Query<Id>) =>
  db.delete(jobRuns).where(eq(jobRuns.jobId, p.id)),
);

function toJob({ definition, reason, lastResult, ...row }: Row): Job {
  return {
    ...JSON.parse(definition),
    ...row,
    reason: JSON.parse(reason ?? "null"),
    lastResult: JSON.parse(lastResult ?? "null"),
  };
}

function toProgress({ state, nextAt, plannedAt, reason, failures, lastResult }: JobProgress): Progress {
  return { state, nextAt, plannedAt, failures, reason: JSON.stringify(reason), lastResult: JSON.stringify(lastResult) };
}

export async function freeJobId(tx: Transaction): Promise<string> {
  for (;;) {
    const id = shortId();
    if (!(await findJob(tx, id))) return id;
  }
}

function toRow(job: Job): Row {
  const {
    id,
    personId,
    scopeId,
    chat,
    slot,
    createdAt,
    state,
    nextAt,
    plannedAt,
    reason,
    failures,
    lastResult,
    ...fixed
  } = job;
  return { id, personId, scopeId, chat, slot, createdAt, definition: JSON.stringify(fixed), ...toProgress(job) };
}

/** Does nothing if its slot is taken. */
export async function insertJob(tx: Transaction, job: Job): Promise<void> {
  await insertOne(tx, toRow(job));
}

/**
 * Takes the place of the job in its slot, with that one's history if it has the same id. The row is then updated, since
 * a run that waits for its lock would take a deleted one for a removal, and send nothing.
 */
export async function replaceJob(tx: Transaction, job: Job): Promise<void> {
  if ((await updateWhole(tx, toRow(job))).length > 0) return;
  for (const { id } of await deleteInSlot(tx, { slot: job.slot })) await deleteRuns(tx, { id });
  await insertJob(tx, job);
}

export async function findJob(tx: Transaction, id: string): Promise<Job | undefined> {
  return (await selectOne(tx, { id })).map(toJob)[0];
}

export async function jobInSlot(tx: Transaction, slot: string): Promise<Job | undefined> {
  return (await selectInSlot(tx, { slot })).map(toJob)[0];
}

export async function jobsInSlots(tx: Transaction, prefix: string): Promise<Job[]> {
  return (await selectInSlots(tx, { pattern: `${prefix}%` })).map(toJob);
}

export async function lockJob(tx: Transaction, id: string): Promise<Job | undefined> {
  return (await lockOne(tx, { id })).map(toJob)[0];
}

/** For a locked job. */
export async function updateJob(tx: Transaction, job: Job, change: Partial<JobProgress>): Promise<void> {
  await updateProgress(tx, { id: job.id, ...toProgress({ ...job, ...change }) });
}

export async function deleteJob(tx: Transaction, id: string): Promise<void> {
  await deleteOne(tx, { id });
  await deleteRuns(tx, { id });
}

/** Locks a batch of the due jobs that nobody else has locked. The longest overdue is first. */
export async function lockDueJobs(tx: Transaction, now: number): Promise<Job[]> {
  return (await lockDue(tx, { now })).map(toJob);
}

/** Those of the scope together with those of the person, oldest first. */
export async function jobsOf(tx: Transaction, { scopeId = "", personId = "" }): Promise<Job[]> {
  return (await selectOwned(tx, { scopeId, personId })).map(toJob);
}

/** One batch of all jobs, in the order of their ids. */
export async function jobsAfter(tx: Transaction, id: string): Promise<Job[]> {
  return (await selectPage(tx, { id })).map(toJob);
}

/** One batch of the active jobs that existed by `now`, and were planned later than `after`. */
export async function jobsPlannedAfter(tx: Transaction, after: number, now: number): Promise<Job[]> {
  return (await selectPlannedAfter(tx, { after, now })).map(toJob);
}

/** One batch. */
export async function jobsDoneBefore(tx: Transaction, before: number): Promise<string[]> {
  return (await selectDone(tx, { before })).map(({ id }) => id);
}

/** Those that count against the person's limit. */
export async function countJobs(tx: Transaction, personId: string): Promise<number> {
  return only(await countOwn(tx, { personId })).jobs;
}
