// A run, its effect and the job's next time commit together, so any number of schedulers start it once.
import type { Config } from "@picofleet/config";
import type { Signals, Speaker } from "@picofleet/protocol";
import { formatLocal, withinHours } from "@picofleet/schedule";
import type { Transaction } from "@picofleet/store";
import {
  hasBacklog,
  type Job,
  listRuns,
  lockChat,
  lockJob,
  type RunOutcome,
  recordRun,
  sendAside,
  sideTurnId,
  startSideTurn,
  updateJob,
} from "@picofleet/store/jobs";
import { LATE_MS, summaryOf } from "./describe.ts";
import { isOneOff, planNext } from "./plan-next.ts";
import { promptFor } from "./prompts.ts";
import { standingOf } from "./standing.ts";

export interface Firing {
  tx: Transaction;
  config: Config;
  now: number;
  signals: Signals;
}

/** A locked job with its locked chat, and the instant that the run is for. */
interface Run extends Firing {
  job: Job;
  chatId: string;
  scheduledAt: number;
}

/** The key of the session in which a job's run is under way. */
export function runKey(jobId: string): string {
  return `job:${jobId}`;
}

/** Undefined if somebody else has fired or changed the job since it was read, or it has nowhere to go. */
async function lockDue(firing: Firing, due: Job): Promise<Run | undefined> {
  const { tx, now } = firing;
  const chatId = await lockChat(tx, due.chat);
  const job = await lockJob(tx, due.id);
  if (!job || job.nextAt === null || job.nextAt !== due.nextAt || job.chat !== due.chat) return undefined;
  if (chatId) return { ...firing, job, chatId, scheduledAt: job.nextAt };
  await updateJob(tx, job, paused("its chat has been deleted", now));
  return undefined;
}

/** For a job on which `fireJob` fails. */
export async function giveUpOn(firing: Firing, due: Job): Promise<void> {
  const run = await lockDue(firing, due);
  if (run) await giveUp(run, "it could not be started, and the operator's log says why", true);
}

export async function fireJob(firing: Firing, due: Job): Promise<void> {
  const run = await lockDue(firing, due);
  if (!run) return;
  const { tx, config, now, job } = run;
  const standing = await standingOf(tx, config, job);
  if (standing.type === "barred") return giveUp(run, standing.why, standing.mayTell);
  if (await isUnreachable(run)) return giveUp(run, "its messages could not be delivered", true);
  const { every_minutes, active_hours } = config.scheduler.heartbeat;
  const allowedAt = job.action === "heartbeat" ? withinHours(now, active_hours, standing.zone) : now;
  if (allowedAt > now) return updateJob(tx, job, { nextAt: allowedAt, plannedAt: now });
  await updateJob(tx, job, planNext(job, config, standing.zone, now));
  if (job.action === "heartbeat" && every_minutes === 0) return;
  if (await hasBacklog(tx, job))
    return void (await record(run, "skipped", "Its earlier messages have not been delivered yet."));
  await startRun(run, standing);
}

export async function startRun(run: Run, { speaker, zone }: { speaker: Speaker; zone: string }): Promise<void> {
  const { tx, config, now, signals, job, chatId, scheduledAt } = run;
  const { id: jobId, action, route, personId } = job;
  const isBeat = action === "heartbeat";
  const label = isBeat ? "your heartbeat" : `the scheduled job ${jobId}`;
  const lead =
    !isBeat && now - scheduledAt > LATE_MS ? `(Late: this was due ${formatLocal(scheduledAt, job.zone)}.)\n\n` : "";
  if (action === "message") {
    if (!(await record(run, "sent"))) return;
    const reply = { route, markdown: lead + job.text, answers: [], run: { jobId, scheduledAt } };
    return sendAside(tx, chatId, { label, personId }, reply, signals);
  }
  if (await sideTurnId(tx, runKey(jobId)))
    return void (await record(run, "skipped", "The run before was still going."));
  if (!(await record(run, "running"))) return;
  const { max_failures: maxFailures, heartbeat } = config.scheduler;
  const turn = {
    chat: job.chat,
    route,
    key: runKey(jobId),
    side: { label, lead, run: { jobId, scheduledAt, action, maxFailures } },
    speaker,
    text: action === "command" ? job.text : promptFor(job, isBeat ? zone : job.zone, now),
    model: isBeat ? heartbeat.model : undefined,
    expert: job.expert,
  };
  await startSideTurn(tx, turn, signals);
}

function record({ tx, job, scheduledAt, now }: Run, outcome: RunOutcome, detail = ""): Promise<boolean> {
  return recordRun(tx, job, { scheduledAt, startedAt: now, outcome, detail });
}

async function isUnreachable({ tx, config, job }: Run): Promise<boolean> {
  if (isOneOff(job)) return false;
  const { max_failures } = config.scheduler;
  const latest = (await listRuns(tx, job.id)).slice(0, max_failures);
  return latest.filter(({ outcome }) => outcome === "undelivered").length === max_failures;
}

export function paused(reason: string | null, now: number): Pick<Job, "state" | "nextAt" | "reason" | "plannedAt"> {
  return { state: "paused", nextAt: null, reason, plannedAt: now };
}

async function giveUp(run: Run, why: string, mayTell: boolean): Promise<void> {
  const { tx, job, now, chatId, signals } = run;
  // A reminder's only instant stays free, for when it is resumed.
  if (!isOneOff(job)) await record(run, "skipped", `Paused: ${why}.`);
  await updateJob(tx, job, paused(why, now));
  if (!mayTell) return;
  const reply = { route: job.route, markdown: pauseNotice(job, why), answers: [] };
  await sendAside(tx, chatId, { label: "the scheduler", personId: job.personId }, reply, signals);
}

export function pauseNotice(job: Job, why: string): string {
  return `I have paused job \`${job.id}\` (${summaryOf(job)}): ${why}. \`/cron resume ${job.id}\` starts it again.`;
}
