// Collects measurements and prints them as Markdown. A measurement whose check throws has no figure.
import { messageOf } from "@picofleet/protocol";
import { SCALE } from "./inputs.ts";

export const PROFILES = { baseline: "Baseline", sqlite: "SQLite", postgres: "Postgres" };
export type Profile = keyof typeof PROFILES;
export type Table = ReturnType<Report["table"]>;

/** What is measured, and at what size. */
export type Label = string | [name: string, size: string];
type Cell = { samples: number[]; unit: string } | { text: string };
type Row = { name: string; size: string; cells: Partial<Record<Profile, Cell>> };

const LEAST_FOR_P95 = 20;

export const figure = (value: number) =>
  value.toLocaleString("en-US", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
export const counted = (count: number, things: string) => `${figure(count)} ${things}`;

export function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1];
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Makes its inputs, and gives the part to be timed. What that gives in turn, if a function, is an untimed check. */
type Trial = () => (() => unknown) | Promise<() => unknown>;

export async function sample(runs: number, trial: Trial): Promise<number[]> {
  const samples = [];
  while (samples.length < runs) {
    const work = await trial();
    let check: unknown;
    samples.push(await timed(async () => (check = await work())));
    if (typeof check === "function") await check();
  }
  return samples;
}

export class Report {
  readonly failures: string[] = [];
  readonly #tables = new Map<string, { rows: Map<string, Row>; notes: Set<string> }>();

  fail(what: string, error: unknown): void {
    this.failures.push(what);
    console.error(`FAILED: ${what}: ${messageOf(error).slice(0, 700)}`);
  }

  /** One profile's column of the table with that title. */
  table(title: string, profile: Profile) {
    const { rows, notes } = this.#tables.get(title) ?? { rows: new Map<string, Row>(), notes: new Set<string>() };
    this.#tables.set(title, { rows, notes });

    function cellsOf(label: Label) {
      const [name, size = ""] = [label].flat();
      if (!rows.has(name + size)) rows.set(name + size, { name, size, cells: {} });
      return rows.get(name + size).cells;
    }
    /** Samples under one label add up, but never outweigh a failure. */
    function add(label: Label, samples: number | number[], unit = "ms") {
      cellsOf(label)[profile] ??= { samples: [], unit };
      const cell = cellsOf(label)[profile];
      if ("samples" in cell) cell.samples.push(...[samples].flat());
    }
    const attempt = async (label: Label, measure: () => Promise<number[]>) => {
      try {
        add(label, await measure());
      } catch (error) {
        cellsOf(label)[profile] = { text: "**failed**" };
        this.fail(`${[label].flat().join(", ")} (${profile})`, error);
      }
    };
    return {
      add,
      note: (text: string) => void notes.add(text),
      /** After one run that is not counted. */
      time: (label: Label, runs: number, trial: Trial) =>
        attempt(label, async () => (await sample(1 + Math.ceil(runs / Math.sqrt(SCALE)), trial)).slice(1)),
      once: (label: Label, work: () => unknown) => attempt(label, () => sample(1, () => work)),
    };
  }

  /** Prints the tables so far, and forgets them. */
  flush(baselineMs: number): void {
    for (const [title, { rows, notes }] of this.#tables) {
      const sorted = [...Map.groupBy(rows.values(), ({ name }) => name).values()].flat();
      if (sorted.length === 0) continue;
      const profiles = (Object.keys(PROFILES) as Profile[]).filter((each) => sorted.some(({ cells }) => cells[each]));
      const columns = profiles.flatMap((each) => (each === "baseline" ? PROFILES[each] : [PROFILES[each], "×"]));
      const body = sorted.map(({ name, size, cells }) => [
        name,
        size,
        ...profiles.flatMap((each) =>
          each === "baseline" ? show(cells[each]) : [show(cells[each]), ratio(cells[each], cells.baseline, baselineMs)],
        ),
      ]);
      const head = ["Measure", "Size", ...columns];
      const table = [head, head.map(() => "---"), ...body].map((cells) => `| ${cells.join(" | ")} |`);
      console.log(`\n${[`### ${title}`, table.join("\n"), ...notes].join("\n\n")}`);
    }
    this.#tables.clear();
  }
}

function show(cell: Cell | undefined): string {
  if (!cell || "text" in cell) return cell?.text ?? "";
  const { samples, unit } = cell;
  const tail = samples.length >= LEAST_FOR_P95 ? ` (${figure(percentile(samples, 0.95))})` : "";
  return `${figure(percentile(samples, 0.5))} ${unit}`.trim() + tail;
}

function ratio(cell: Cell | undefined, baseline: Cell | undefined, baselineMs: number): string {
  if (!cell || "text" in cell) return "";
  const median = percentile(cell.samples, 0.5);
  if (baseline && "samples" in baseline) return figure(median / percentile(baseline.samples, 0.5));
  return cell.unit === "ms" ? figure(median / baselineMs) : "";
}
