import { OperatorError } from "@picofleet/protocol";
import { formatLocal, nextRuns, readInstant, readSchedule, type When, zoneNamed } from "@picofleet/schedule";
import { printJson } from "../print.ts";
import { asOperatorError } from "./refusals.ts";

const MAX_COUNT = 1000;

export function preview(options: When & { tz?: string; from?: string; count: string; json?: boolean }): void {
  const count = Number(options.count);
  if (!Number.isInteger(count) || count < 1 || count > MAX_COUNT) {
    throw new OperatorError(`--count must be a whole number from 1 to ${MAX_COUNT}, such as --count 5.`);
  }
  try {
    const zone = zoneNamed(options.tz || "UTC");
    const from = options.from?.replace(/^\d{4}-\d\d-\d\d$/, "$& 00:00");
    const now = from ? readInstant(from, zone, Date.now()) : Date.now();
    const runs = nextRuns(readSchedule(options, { zone, now, shortestMs: 0 }), zone, now, count);
    if (options.json) printJson(runs.map((run) => new Date(run).toISOString()));
    else for (const run of runs) console.log(`${new Date(run).toISOString()}  ${formatLocal(run, zone)}`);
  } catch (error) {
    asOperatorError(error);
  }
}
