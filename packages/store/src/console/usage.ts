import { and, eq, sql } from "drizzle-orm";
import type { UsageTotal } from "../queries/usage/totals.ts";
import { type Query, statement, type Transaction } from "../statement.ts";

/** The days are named one by one, since a range would run through everybody's rows. */
const selectDays = statement(({ db, t: { usageTotals: totals }, p }: Query<{ personId: string; dayZero: number }>) => {
  const days = Array.from({ length: 31 }, (_, index) => sql`${p.dayZero} + ${sql.raw(`${index + 1}`)}`);
  return db
    .select()
    .from(totals)
    .where(and(sql`${totals.period} in (${sql.join(days, sql`, `)})`, eq(totals.personId, p.personId)));
});

/** `month` is as in 202601. */
export function readDailyTotals(tx: Transaction, personId: string, month: number): Promise<UsageTotal[]> {
  return selectDays(tx, { personId, dayZero: month * 100 });
}
