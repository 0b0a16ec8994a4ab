// All three keep jobs in a file of much the same shape, and differ in what a job does and where it reports.
import type { OldJob } from "../plan.ts";
import type { Fields } from "./fields.ts";
import { instantIn } from "./messages.ts";
import type { Source } from "./source.ts";

const MAX_JOBS = 1000;
const OVERRIDES = ["model", "fallbacks", "thinking", "timeoutSeconds", "lightContext"];

/** Text says why the job is left behind. */
type Particulars = Pick<OldJob, "agent" | "place" | "action" | "zone"> | string;

export function readJobs(source: Source, files: string[], particulars: (job: Fields) => Particulars): OldJob[] {
  const jobs = new Map<string, OldJob>();
  for (const job of files.flatMap((file) => jobsIn(source, file))) {
    const [payload, state] = [job.at("payload"), job.at("state")];
    const text = payload.text("command", "message", "text");
    const id = job.text("id", "job_id") ?? `${job.text("name")} ${text}`;
    const name = job.text("name") ?? job.text("id") ?? "without a name";
    const [own, when] = [particulars(job), whenOf(source, job)];
    const ignored = OVERRIDES.filter((key) => payload.at(key).exists);
    if (ignored.length > 0)
      source.leave("job", `${ignored.join(", ")} of ${name}`, "A job here runs as its agent does.");
    if (typeof own === "string") source.leave("job", name, own);
    else if (payload.list("tools_allow")?.includes("*") === false || job.at("trigger").exists) {
      source.leave("job", name, "It was held to some tools, or to a condition, and a job here cannot be.");
    } else if (!text || !when) source.leave("job", name, `It has no ${text ? "schedule that can be read" : "text"}.`);
    else if (jobs.size === MAX_JOBS) source.leave("job", "the rest", `The limit is ${MAX_JOBS} jobs.`);
    else if (jobs.has(id)) source.leave("job", `another job with the id of ${name}`, "Only the first is taken.");
    else {
      const hasRun = Boolean(state.number("last_run_at_ms"));
      jobs.set(id, { ...own, id, name, text, when, hasRun, enabled: job.flag("enabled") ?? !job.at("enabled").exists });
    }
  }
  return [...jobs.values()];
}

function jobsIn(source: Source, file: string): Fields[] {
  const store = source.json("job", file);
  const jobs = (Array.isArray(store.take()) ? store : store.at("jobs")).items();
  if (source.gateway !== "openclaw") return jobs;
  // Some releases keep the times of the last and next run apart.
  const states = source.json("job", file.replace(/(\.json)?$/, "-state.json")).at("jobs");
  return jobs.map((job) => states.at(job.text("id") ?? "").over(job));
}

function whenOf(source: Source, job: Fields): OldJob["when"] | undefined {
  const schedule = job.at("schedule");
  const at = instantIn(schedule.number("at_ms", "at") ?? withZone(schedule.text("at")));
  const [everyMs, cron] = [schedule.number("every_ms"), schedule.text("expr")];
  const from = instantIn(
    schedule.number("anchor_ms") ?? job.at("state").number("next_run_at_ms") ?? job.number("created_at_ms"),
  );
  switch (schedule.text("kind")?.toLowerCase()) {
    case "at":
      return at ? { at } : undefined;
    case "every":
      return everyMs && everyMs > 0 ? { everyMs: Math.round(everyMs), from } : undefined;
    case "cron":
      return cron ? { cron: withoutSeconds(source, cron) } : undefined;
    default:
      return undefined;
  }
}

/** A sixth field is seconds, which nanobot puts last and the others first. As one number they do not matter. */
function withoutSeconds({ gateway }: Source, cron: string): string {
  const parts = cron.split(/\s+/);
  const at = gateway === "nanobot" ? 5 : 0;
  return parts.length === 6 && /^\d+$/.test(parts[at] ?? "") ? parts.toSpliced(at, 1).join(" ") : cron;
}

/** OpenClaw takes a time without a zone for UTC. */
function withZone(time: string | undefined): string | undefined {
  return time?.replace(/T[\d:.]+$/, "$&Z");
}
