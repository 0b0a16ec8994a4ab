import { chatKey, clip, type Route } from "@picofleet/protocol";
import { and, desc, eq, isNotNull, sql } from "drizzle-orm";
import { type Combined, combined } from "../../lockstep.ts";
import { type Query, statement, type Transaction } from "../../statement.ts";
import type { RunOutcome } from "../../tables/jobs.ts";
import type { RunReply } from "../outbound/outbox.ts";

/** For each job. */
const KEPT_RUNS = 20;
const MOST_UNSENT = 5;
const DETAIL_LENGTH = 300;

type RunKey = { jobId: string; scheduledAt: number };
type Ending = { outcome: RunOutcome; detail: string };
export type JobRun = Ending & { scheduledAt: number; startedAt: number };

const isOfJob = (row: { jobId: string }, { jobId }: { jobId: string }): boolean => row.jobId === jobId;

const insertRun = combined(({ db, t: { jobRuns }, each }: Combined<RunKey & JobRun & { personId: string }>) => {
  const rows = each.map(({ jobId, personId, scheduledAt, startedAt, outcome, detail }) => ({
    jobId,
    personId,
    scheduledAt,
    startedAt,
    outcome,
    detail,
  }));
  return db.insert(jobRuns).values(rows).onConflictDoNothing().returning({ jobId: jobRuns.jobId });
}, isOfJob);

const deleteOld = combined(({ db, t: { jobRuns }, isAmong }: Combined<{ jobId: string }>) => {
  const isTheirs = isAmong(jobRuns.jobId, "jobId");
  const ranked = sql`select id, row_number() over (partition by job_id order by id desc) as place from ${jobRuns} where ${isTheirs}`;
  const old = sql`select id from (${ranked}) as ranked where place > ${KEPT_RUNS}`;
  return db.delete(jobRuns).where(sql`${isTheirs} and outcome <> 'running' and id in (${old})`);
});

const updateRun = statement(({ db, t: { jobRuns }, p }: Query<RunKey & Ending>) =>
  db
    .update(jobRuns)
    .set({ outcome: p.outcome, detail: p.detail })
    .where(and(eq(jobRuns.jobId, p.jobId), eq(jobRuns.scheduledAt, p.scheduledAt))),
);

const selectRuns = combined(({ db, t: { jobRuns }, isAmong }: Combined<{ jobId: string }>) => {
  const { jobId, scheduledAt, startedAt, outcome, detail } = jobRuns;
  return db
    .select({ jobId, scheduledAt, startedAt, outcome, detail })
    .from(jobRuns)
    .where(isAmong(jobId, "jobId"))
    .orderBy(desc(jobRuns.id));
}, isOfJob);

const selectUnsent = combined(
  ({ db, t: { outbox }, isAmong }: Combined<{ chat: string }>) =>
    db
      .select({ chat: outbox.chat, reply: outbox.reply })
      .from(outbox)
      .where(and(isAmong(outbox.chat, "chat"), isNotNull(outbox.dueAt))),
  (row, { chat }) => row.chat === chat,
);

function stored(detail: string): string {
  return JSON.stringify(clip(detail, DETAIL_LENGTH));
}

/** For a locked job. False if it has had its run for that instant. */
export async function recordRun(tx: Transaction, job: { id: string; personId: string }, run: JobRun): Promise<boolean> {
  const added = await insertRun(tx, { ...run, jobId: job.id, personId: job.personId, detail: stored(run.detail) });
  await deleteOld(tx, { jobId: job.id });
  return added.length > 0;
}

export async function endRun(
  tx: Transaction,
  { jobId, scheduledAt }: RunKey,
  { outcome, detail }: Ending,
): Promise<void> {
  await updateRun(tx, { jobId, scheduledAt, outcome, detail: stored(detail) });
}

/** True if so many of its messages are still waiting for their chat that another would only add to a flood. */
export async function hasBacklog(tx: Transaction, { id, route }: { id: string; route: Route }): Promise<boolean> {
  const unsent = await selectUnsent(tx, { chat: chatKey(route.account, route.chat) });
  return unsent.filter(({ reply }) => (JSON.parse(reply) as RunReply).run?.jobId === id).length >= MOST_UNSENT;
}

/** Newest first. */
export async function listRuns(tx: Transaction, jobId: string): Promise<JobRun[]> {
  return (await selectRuns(tx, { jobId })).map(({ jobId: _, ...run }) => ({ ...run, detail: JSON.parse(run.detail) }));
}
