import { getOwnUsage, getSpending } from "@picofleet/api";
import { ApiError, type OutputOf } from "@picofleet/api/calls";
import type { Budgets } from "@picofleet/config";
import {
  EVERYBODY,
  monthOf,
  nameAndRole,
  readTotals,
  readTotalsByPerson,
  sumUsage,
  type Transaction,
} from "@picofleet/store";
import { readDailyTotals } from "@picofleet/store/console/usage";
import { calendarOf, dateOf, deploymentCaps, personalCaps } from "@picofleet/usage";
import { type Route, route } from "./route.ts";

const MAX_PEOPLE = 100;

export function usageRoutes(): Route[] {
  return [
    route(getOwnUsage, ({ month }, { store, config, caller }) =>
      store.transaction((tx) => usageOf(tx, config.budgets, caller.id, month)),
    ),

    route(getSpending, ({ month, person = EVERYBODY }, { store, config }) =>
      store.transaction(async (tx) => {
        const usage = await usageOf(tx, config.budgets, person, month);
        return { ...usage, people: await readTotalsByPerson(tx, periodOf(usage.month), MAX_PEOPLE) };
      }),
    ),
  ];
}

function periodOf(month: string): number {
  return Number(month.replace("-", ""));
}

async function usageOf(
  tx: Transaction,
  budgets: Budgets,
  payer: string,
  wanted?: string,
): Promise<OutputOf<"GET /api/usage">> {
  const person = await nameAndRole(tx, payer);
  if (!person && payer !== EVERYBODY) throw new ApiError(404, "There is no such person.");
  const day = calendarOf(budgets.time_zone)(Date.now());
  const today = dateOf(day);
  const month = wanted ?? today.slice(0, "2026-01".length);
  await sumUsage(tx);
  const current = await readTotals(tx, payer, day);
  const caps = person ? await personalCaps(tx, budgets, { id: payer, role: person.role }) : deploymentCaps(budgets);
  return {
    ...{ month, today, timeZone: budgets.time_zone },
    totals: (await readDailyTotals(tx, payer, periodOf(month))).map((total) => ({ ...total, day: total.period % 100 })),
    budgets: caps.map((cap) => {
      const within = current.filter(({ period }) => period === (cap.span === "day" ? day : monthOf(day)));
      return { ...cap, used: within.reduce((sum, total) => sum + total[cap.unit], 0) };
    }),
  };
}
