import type { OutputOf } from "@picofleet/api/calls";
import { formatCount, formatDollars } from "../../lib/format.ts";

export type Usage = OutputOf<"GET /api/usage">;
export type Total = Usage["totals"][number];
export type Unit = Usage["budgets"][number]["unit"];

export interface Share {
  name: string;
  tokens: number;
  microdollars: number;
}

export function formatAmount(unit: Unit, amount: number): string {
  return unit === "tokens" ? formatCount(Math.round(amount)) : formatDollars(amount / 1e6);
}

export function sum(totals: Total[], key: Unit | "calls" | "unpricedCalls"): number {
  return totals.reduce((all, total) => all + total[key], 0);
}

/** The largest first. */
export function sharesBy(key: "model" | "agent", totals: Total[], unit: Unit): Share[] {
  return [...Map.groupBy(totals, (total) => total[key])]
    .map(([name, own]) => ({ name, tokens: sum(own, "tokens"), microdollars: sum(own, "microdollars") }))
    .sort((a, b) => b[unit] - a[unit]);
}
