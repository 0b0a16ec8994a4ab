import type { OutputOf } from "@picofleet/api/calls";
import { OperatorError } from "@picofleet/protocol";
import { withApi } from "../api/index.ts";
import { printJson, printTable } from "../print.ts";
import { personNamed } from "./find.ts";

type Budget = OutputOf<"GET /api/people/:id">["budget"];

const KINDS = {
  dailyUsd: "daily_usd",
  monthlyUsd: "monthly_usd",
  dailyTokens: "daily_tokens",
  monthlyTokens: "monthly_tokens",
} as const;

type Options = Partial<Record<keyof typeof KINDS, string>> & { json?: boolean };

function limitOf(key: keyof Budget, typed: string): Budget[keyof Budget] {
  const text = typed.trim().toLowerCase();
  if (text === "default") return undefined;
  if (text === "unlimited") return text;
  if (/^\$?(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text.replace("$", ""));
  throw new OperatorError(
    `--${key.replace("_", "-")} must be a plain number, "unlimited" or "default", not "${typed}".`,
  );
}

export function showOrSetBudget(typed: string, options: Options): Promise<void> {
  const changes = Object.entries(KINDS).flatMap(([option, key]) => {
    const given = options[option as keyof typeof KINDS];
    return given === undefined ? [] : [[key, limitOf(key, given)]];
  });
  return withApi(async ({ call }) => {
    const { id } = await personNamed(call, typed);
    if (changes.length > 0) {
      const { budget } = await call("GET /api/people/:id", { id });
      const kept = Object.entries({ ...budget, ...Object.fromEntries(changes) }).filter(
        ([, limit]) => limit !== undefined,
      );
      await call("PUT /api/people/:id/budget", { id, budget: Object.fromEntries(kept) });
    }
    const { budget, configured, used } = await call("GET /api/people/:id", { id });
    if (options.json) return printJson({ id, budget, configured, used });
    const rows = Object.values(KINDS).map((key) => [
      key,
      String(used[key] ?? 0),
      String(budget[key] ?? configured[key] ?? "unlimited"),
      budget[key] === undefined ? "config" : "own budget",
    ]);
    printTable([["LIMIT", "USED", "OF", "SET BY"], ...rows]);
  });
}
