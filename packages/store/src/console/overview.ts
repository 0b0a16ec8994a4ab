import type { Backlog } from "@picofleet/protocol";
import { and, count, eq, gt, gte, lt, lte, ne, sql } from "drizzle-orm";
import { KEPT_RECORDS, recordIdAt } from "../queries/turn-records.ts";
import { EVERYBODY } from "../queries/usage/totals.ts";
import { only, type Query, statement, type Transaction } from "../statement.ts";
import { IS_FAILED } from "./turns.ts";

export interface Activity {
  turns: number;
  failed: number;
  isPartial: boolean;
}

const selectActivity = statement(({ db, t: { turns }, p }: Query<{ from: string }>) =>
  db
    .select({
      turns: count(),
      failed: count(sql`case when ${IS_FAILED} then 1 end`),
    })
    .from(turns)
    .where(gte(turns.id, p.from)),
);

const selectEarlier = statement(({ db, t: { turns }, p }: Query<{ from: string }>) =>
  db.select({ id: turns.id }).from(turns).where(lt(turns.id, p.from)).limit(1),
);

const selectSpenders = statement(({ db, t: { usageTotals: totals }, p }: Query<{ day: number }>) =>
  db
    .selectDistinct({ personId: totals.personId })
    .from(totals)
    .where(and(eq(totals.period, p.day), ne(totals.personId, EVERYBODY))),
);

const selectDueJobs = statement(({ db, t: { jobs }, p }: Query<{ now: number }>) =>
  db
    .select({ depth: count(), since: sql`coalesce(min(${jobs.nextAt}), ${p.now})`.mapWith(Number) })
    .from(jobs)
    .where(lte(jobs.nextAt, p.now)),
);

const countPairings = statement(({ db, t, now }: Query) =>
  db.select({ open: count() }).from(t.pairings).where(gt(t.pairings.expiresAt, now)),
);

const countApprovals = statement(({ db, t, now }: Query) =>
  db.select({ open: count() }).from(t.approvals).where(gt(t.approvals.expiresAt, now)),
);

export async function activitySince(tx: Transaction, time: number): Promise<Activity> {
  const from = recordIdAt(time);
  const activity = only(await selectActivity(tx, { from }));
  return { ...activity, isPartial: activity.turns >= KEPT_RECORDS && (await selectEarlier(tx, { from })).length === 0 };
}

/** Those for whom a model was called, as far as that is in the totals. */
export function spendersOn(tx: Transaction, day: number): Promise<{ personId: string }[]> {
  return selectSpenders(tx, { day });
}

export async function measureDueJobs(tx: Transaction, now: number): Promise<Backlog> {
  const { depth, since } = only(await selectDueJobs(tx, { now }));
  return { depth, ageMs: now - since };
}

export async function countRequests(tx: Transaction): Promise<{ pairings: number; approvals: number }> {
  return { pairings: only(await countPairings(tx, {})).open, approvals: only(await countApprovals(tx, {})).open };
}
