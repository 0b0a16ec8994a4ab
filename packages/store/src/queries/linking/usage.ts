// Neither linking nor unlinking gives anybody a fresh budget.
import { eq, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { addingTotals, monthOf, sumUsage } from "../usage/totals.ts";

type Move = { from: string; into: string };

const addTotals = statement((query: Query<Move>) => {
  const { db, t, p } = query;
  return db
    .insert(t.usageTotals)
    .select(
      sql`select period, cast(${p.into} as text), agent, model, calls, tokens, microdollars, estimated_calls, unpriced_calls
        from ${t.usageTotals} where person_id = ${p.from}`,
    )
    .onConflictDoUpdate(addingTotals(query));
});

const deleteTotals = statement(({ db, t, p }: Query<{ from: string }>) =>
  db.delete(t.usageTotals).where(eq(t.usageTotals.personId, p.from)),
);

const moveCarried = statement(({ db, t: { carriedUsage: carried }, p }: Query<Move>) =>
  db
    .update(carried)
    .set({
      heirId: sql`case when heir_id = ${p.from} then ${p.into} else heir_id end`,
      spenderId: sql`case when spender_id = ${p.from} then ${p.into} else spender_id end`,
    })
    .where(sql`${p.from} in (heir_id, spender_id)`),
);

/** Somebody who is linked again has those amounts in their own totals. */
const deleteOwnCarried = statement(({ db, t }: Query) => db.delete(t.carriedUsage).where(sql`heir_id = spender_id`));

const insertCarried = statement(({ db, t, p }: Query<Move & { day: number; month: number }>) =>
  db.insert(t.carriedUsage).select(
    sql`select cast(${p.into} as text), person_id, period, sum(tokens), sum(microdollars) from ${t.usageTotals}
        where person_id = ${p.from} and period in (${p.day}, ${p.month}) group by person_id, period
      union all select cast(${p.into} as text), spender_id, period, tokens, microdollars from ${t.carriedUsage}
        where heir_id = ${p.from} and period in (${p.day}, ${p.month})`,
  ),
);

export async function mergeUsage(tx: Transaction, move: Move): Promise<void> {
  await sumUsage(tx);
  await addTotals(tx, move);
  await deleteTotals(tx, { from: move.from });
  await moveCarried(tx, move);
  await deleteOwnCarried(tx, {});
}

/** What `from` has used on that day and in its month counts against `into` as well. */
export async function carryUsage(tx: Transaction, move: Move, day: number): Promise<void> {
  await sumUsage(tx);
  await insertCarried(tx, { ...move, day, month: monthOf(day) });
}
