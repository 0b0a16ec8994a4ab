import type { ToolOutcome } from "@picofleet/agent";
import {
  type Asker,
  actOnJob,
  addJob,
  editHeartbeat,
  JOB_ACTIONS,
  jobFor,
  listJobs,
  type Plan,
  showHeartbeat,
} from "@picofleet/jobs";
import { clip, Refusal } from "@picofleet/protocol";
import type { Transaction } from "@picofleet/store";
import { findJob } from "@picofleet/store/jobs";
import { explainArguments } from "@picofleet/tools";
import * as z from "zod";
import { optionalText } from "../tools/arguments.ts";
import { readStore } from "../turn/read-store.ts";
import type { StepScope } from "../turn/step-scope.ts";

const EXAMPLE = 'Write it as {"action":"add","at":"tomorrow 9:00","tz":"Europe/Berlin","message":"Time to stretch"}.';
/** What models put in the fields that they do not mean. */
const FILLER = /^(0+(\.0+)? ?[a-z]*|null|none|false|n\/a)$/i;

function meant(value: unknown): string {
  return String(value ?? "")
    .trim()
    .replace(FILLER, "");
}

const word = z.preprocess(meant, optionalText);
/** A bare number is in seconds. */
const time = z.preprocess((value) => meant(value).replace(/^\d+(\.\d+)?$/, "$&s"), optionalText);
const content = z.preprocess((value) => (String(value || "") ? value : undefined), z.string().optional());

const Arguments = z.object({
  action: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["add", "list", "heartbeat", ...JOB_ACTIONS])),
  id: optionalText,
  at: time,
  every: time,
  cron: word,
  tz: word,
  message: content,
  command: content,
  prompt: content,
  quiet: z.preprocess((value) => /^(true|1)$/i.test(String(value)), z.boolean()),
});
type Arguments = z.output<typeof Arguments>;

function readGiven(args: Record<string, unknown>): Arguments {
  const parsed = Arguments.safeParse(args);
  if (!parsed.success) throw new Refusal(`${explainArguments("cron", parsed.error)} ${EXAMPLE}`);
  // To pass over a "timezone" or an "every_seconds" would add another job than the one that was meant.
  const unknown = Object.keys(args).find((key) => !Object.hasOwn(Arguments.shape, key) && meant(args[key]));
  if (unknown && parsed.data.action === "add")
    throw new Refusal(`cron has no field "${clip(unknown, 40)}". ${EXAMPLE}`);
  return parsed.data;
}

export async function runCron(scope: StepScope, args: Record<string, unknown>): Promise<ToolOutcome> {
  const given = readGiven(args);
  const { answer, apply } = await readStore(scope, (tx) => plan(tx, scope, given));
  if (apply) scope.effects.writes.push(apply);
  return { output: answer, isError: false };
}

async function plan(tx: Transaction, { config, session, speaker }: StepScope, given: Arguments): Promise<Plan> {
  const { agent, scopeId, route, expert } = session;
  // A request to the API is its sender's own message.
  const side = session.side?.completion ? undefined : session.side;
  const asker: Asker = { config, now: Date.now(), person: speaker, agent, scopeId, route, expert, isModel: true };
  const { action, id = "" } = given;
  if (action === "list") return listJobs(tx, asker);
  const tasks = given.prompt?.trim() || given.message?.trim();
  if (action === "heartbeat" && !tasks) return showHeartbeat(tx, asker);

  // A heartbeat may keep its own list up to date, which starts nothing new.
  const own = side?.run && (await findJob(tx, side.run.jobId));
  const isOwnList = action === "heartbeat" && own?.slot?.startsWith("scope:");
  const startsWork = ["add", "run", "resume", "heartbeat"].includes(action) && !isOwnList;
  // Whatever else runs beside the chat, such as a trigger, acts on text that nobody there has written.
  if (side && startsWork && !(side.run && config.scheduler.jobs_create_jobs)) {
    throw new Refusal("Not done: a turn that no person started cannot schedule work. Do the task now, and answer.");
  }
  if (side && !side.run && ["pause", "remove"].includes(action)) {
    throw new Refusal("Not done: a turn that no person started cannot change jobs. Say what should change instead.");
  }
  if (action === "add") return addJob(tx, asker, given);
  if (action === "heartbeat") return editHeartbeat(tx, asker, { type: "set", text: tasks ?? "", isOwnRun: isOwnList });
  const job = await jobFor(tx, asker, action, id);
  return actOnJob(tx, { ...asker, isOwnRun: job.id === own?.id }, action, job);
}
