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
  for (const job of files.flatMap((file) => source.json("job", file).at("jobs").items())) {
    const [payload, state] = [job.at("payload"), job.at("state")];
    const text = payload.text("command", "message", "text");
    const id = job.text("id", "job_id") ?? `${job.text("name")} ${text}`;
    const name = job.text("name") ?? job.text("id") ?? "without a name";
    const [own, when] = [particulars(job), whenOf(job)];
    const ignored = OVERRIDES.filter((key) => payload.at(key).exists);
    if (ignored.length > 0)
      source.leave("job", `${ignored.join(", ")} of ${name}`, "A job here runs as its agent does.");
    if (typeof own === "string") source.leave("job", name, own);
    else if (payload.list("tools_allow")?.includes("*") === false || job.at("trigger").exists) {
      source.leave("job", name, "It was held to some tools, or to a condition, and a job here cannot be.");
    } else if (!text || !when) source.leave("job", name, `It has no ${text ? "schedule that can be read" : "text"}.`);
    else if (jobs.size === MAX_JOBS) source.leave("job", "the rest", `The limit is ${MAX_JOBS} jobs.`);
    else if (!jobs.has(id)) {
      const hasRun = Boolean(state.number("last_run_at_ms"));
      jobs.set(id, { ...own, id, name, text, when, hasRun, enabled: job.flag("enabled") ?? true });
    }
  }
  return [...jobs.values()];
}

function whenOf(job: Fields): OldJob["when"] | undefined {
  const schedule = job.at("schedule");
  const at = instantIn(schedule.number("at_ms", "at") ?? withZone(schedule.text("at")));
  const [everyMs, cron] = [schedule.number("every_ms"), schedule.text("expr")];
  const from = instantIn(schedule.number("anchor_ms") ?? job.at("state").number("next_run_at_ms"));
  switch (schedule.text("kind")?.toLowerCase()) {
    case "at":
      return at ? { at } : undefined;
    case "every":
      return everyMs && everyMs > 0 ? { everyMs: Math.round(everyMs), from } : undefined;
    case "cron":
      return cron ? { cron } : undefined;
    default:
      return undefined;
  }
}

/** OpenClaw takes a time without a zone for UTC. */
function withZone(time: string | undefined): string | undefined {
  return time?.replace(/T[\d:.]+$/, "$&Z");
}
