// These work on the database alone. A running scheduler sees a change at its next step, and sweepers find what a run starts.
import { type Config, homeFolder, loadConfig } from "@picofleet/config";
import { actOnJob, addJob, type JobAction, type JobRequest, jobIdIn, summaryOf, whenOf } from "@picofleet/jobs";
import { noSignals, OperatorError, printable } from "@picofleet/protocol";
import { formatLocal } from "@picofleet/schedule";
import { listPeople, type Person, type Transaction } from "@picofleet/store";
import { findJob, type Job, jobsAfter, jobsOf, listRuns } from "@picofleet/store/jobs";
import { printJson, printTable } from "../print.ts";
import { withStore } from "../wiring/with-store.ts";
import { asOperatorError, asPlainText } from "./refusals.ts";
import { askerFor, personNamed, type Target } from "./target.ts";

type Output = { json?: boolean };

function withJobs<Result>(work: (tx: Transaction, config: Config) => Promise<Result>): Promise<Result> {
  const config = loadConfig(homeFolder(process.env), process.env);
  return withStore((tx) => work(tx, config)).catch(asOperatorError);
}

function iso(instant: number | null): string | null {
  return instant === null ? null : new Date(instant).toISOString();
}

function asJson(job: Job, people: Person[]) {
  const { id, action, text, state, reason, failures, agent, route } = job;
  const own = people.filter(({ personId }) => personId === job.personId);
  const person = own.find(({ account }) => account === route.account) ?? own[0];
  return {
    id,
    action,
    text,
    schedule: whenOf(job).replaceAll("`", ""),
    ...(action !== "heartbeat" && { zone: job.zone, quiet: job.quiet }),
    state,
    reason,
    failures,
    next: iso(job.nextAt),
    person: `${person?.account}:${person?.senderId}`,
    agent,
    chat: `${route.account}:${route.chat.id}${route.chat.thread ? `/${route.chat.thread}` : ""}`,
  };
}

/** A code block at its end is printed as it is. */
function print(answer: string): void {
  const [, words = answer, , exact = ""] = /^(.*?)\n(```+)\n(.*)\n\2$/s.exec(answer) ?? [];
  for (const line of [asPlainText(words), exact].join("\n").trimEnd().split("\n")) console.log(printable(line));
}

export async function add(options: JobRequest & Target & Output): Promise<void> {
  const { answer, job, people } = await withJobs(async (tx, config) => {
    const plan = await addJob(tx, await askerFor(tx, config, options), options);
    await plan.apply?.(tx, noSignals());
    return { ...plan, people: await listPeople(tx) };
  });
  if (options.json) printJson(asJson(job, people));
  else print(answer);
}

export async function list(options: { person?: string; all?: boolean } & Output): Promise<void> {
  const { all, people, zone } = await withJobs(async (tx, config) => {
    const people = await listPeople(tx);
    const all = options.person
      ? await jobsOf(tx, { personId: personNamed(people, options.person).personId })
      : await everyJob(tx);
    return { all, people, zone: config.scheduler.time_zone };
  });
  const jobs = all.filter(({ state }) => options.all || state !== "done");
  if (options.json) return printJson(jobs.map((job) => asJson(job, people)));
  if (jobs.length === 0) return console.log('There are no jobs. "picofleet cron add --help" shows how to add one.');
  const rows = jobs.map((job) => {
    const shown = asJson(job, people);
    const next = job.nextAt === null ? job.state : formatLocal(job.nextAt, shown.zone ?? zone);
    return [job.id, shown.person, shown.chat, shown.schedule, next, asPlainText(summaryOf(job))];
  });
  printTable([["ID", "PERSON", "CHAT", "SCHEDULE", "NEXT", "DOES"], ...rows]);
}

async function everyJob(tx: Transaction): Promise<Job[]> {
  const jobs: Job[] = [];
  for (let page = await jobsAfter(tx, ""); page.length > 0; page = await jobsAfter(tx, jobs.at(-1)?.id ?? ""))
    jobs.push(...page);
  return jobs.sort((a, b) => a.createdAt - b.createdAt);
}

export async function act(action: JobAction, typed: string, { json }: Output): Promise<void> {
  const { answer, data } = await withJobs(async (tx, config) => {
    const job = await findJob(tx, jobIdIn(typed));
    if (!job) throw new OperatorError(`There is no job "${typed}". "picofleet cron list --all" shows each job's id.`);
    const { answer, apply } = await actOnJob(tx, { config, now: Date.now() }, action, job);
    await apply?.(tx, noSignals());
    if (action === "history") {
      const runs = await listRuns(tx, job.id);
      return {
        answer,
        data: runs.map(({ scheduledAt, startedAt, ...run }) => ({
          scheduled: iso(scheduledAt),
          started: iso(startedAt),
          ...run,
        })),
      };
    }
    const changed = await findJob(tx, job.id);
    const data = changed ? asJson(changed, await listPeople(tx)) : { id: job.id, state: "removed" };
    return {
      answer: action === "show" && "chat" in data ? `For ${data.person}, in ${data.chat}: ${answer}` : answer,
      data,
    };
  });
  if (json) printJson(data);
  else print(answer);
}
