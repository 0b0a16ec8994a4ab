// Recording a call is one insert that waits for nobody. From time to time the new calls are summed into totals, so
// that what has been used is always a few totals and a short tail of calls, however long the month was.
import { and, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { type Dialect, type Query, statement, type Transaction } from "../../statement.ts";
import type { SessionLease } from "../sessions/claims.ts";

/** Stands for a person's id in the deployment's totals. */
export const EVERYBODY = "";

/** As numbers, all months are below this and all days above. */
const BETWEEN_MONTHS_AND_DAYS = 1_000_000;

export type Spend = { tokens: number; microdollars: number };

export type RecordedCall = {
  id: string;
  calledAt: number;
  day: number;
  personId: string;
  agent: string;
  model: string;
  inputTokens: number;
  cachedInputTokens: number;
  cacheWriteTokens: number;
  outputTokens: number;
  microdollars: number | null;
  estimated: number;
};

export interface UsageTotal extends Spend {
  period: number;
  agent: string;
  model: string;
  calls: number;
  estimatedCalls: number;
  unpricedCalls: number;
}

/** Postgres gives a sum of integers as text. */
const total = (value: SQLWrapper): SQL<number> => sql`coalesce(sum(${value}), 0)`.mapWith(Number);

/** Spelt as in the partial index, or SQLite would not use that. */
const isSummed = (state: "no" | "now"): SQL => sql.raw(`summed <> 'yes' and summed = '${state}'`);

const isBinding = ({ t: { sessions, usageHolds: holds } }: Dialect): SQL =>
  sql`exists (select 1 from ${sessions} where ${sessions.id} = ${holds.sessionId}
    and ${sessions.epoch} = ${holds.leaseEpoch} and ${sessions.owner} is not null)`;

const insertCall = statement(({ db, t, p }: Query<RecordedCall>) =>
  db
    .insert(t.usageCalls)
    .values({
      id: p.id,
      calledAt: p.calledAt,
      day: p.day,
      personId: p.personId,
      agent: p.agent,
      model: p.model,
      inputTokens: p.inputTokens,
      cachedInputTokens: p.cachedInputTokens,
      cacheWriteTokens: p.cacheWriteTokens,
      outputTokens: p.outputTokens,
      microdollars: p.microdollars,
      estimated: p.estimated,
      summed: "no",
    })
    .onConflictDoNothing(),
);

const takeLock = statement(({ db, t }: Query) =>
  db
    .insert(t.usageLock)
    .values({ id: 1 })
    .onConflictDoUpdate({ target: t.usageLock.id, set: { id: 1 } }),
);

const beginSumming = statement(({ db, t }: Query) =>
  db.update(t.usageCalls).set({ summed: "now" }).where(isSummed("no")),
);

/** For an insert into the totals: a row that is there already grows. */
export function addingTotals({ t: { usageTotals: totals } }: Dialect) {
  const plus = ({ name }: { name: string }): SQL => sql.raw(`usage_totals.${name} + excluded.${name}`);
  return {
    target: [totals.period, totals.personId, totals.agent, totals.model],
    set: {
      calls: plus(totals.calls),
      tokens: plus(totals.tokens),
      microdollars: plus(totals.microdollars),
      estimatedCalls: plus(totals.estimatedCalls),
      unpricedCalls: plus(totals.unpricedCalls),
    },
  };
}

/** Each call goes to four totals: its day's and its month's, for its person and for everybody. */
const addToTotals = statement((query: Query) => {
  const { usageCalls: calls, usageTotals: totals } = query.t;
  return query.db
    .insert(totals)
    .select(
      sql`select day / divisor, case when own = 1 then person_id else '' end, agent, model, count(*),
        sum(input_tokens + output_tokens), coalesce(sum(microdollars), 0), sum(estimated), count(*) - count(microdollars)
      from ${calls}
        cross join (select 1 as divisor union all select 100) as periods
        cross join (select 1 as own union all select 0) as payers
      where ${isSummed("now")} group by 1, 2, 3, 4`,
    )
    .onConflictDoUpdate(addingTotals(query));
});

const endSumming = statement(({ db, t }: Query) =>
  db.update(t.usageCalls).set({ summed: "yes" }).where(isSummed("now")),
);

const deleteSummed = statement(({ db, t: { usageCalls: calls }, p }: Query<{ before: number; limit: number }>) =>
  db.delete(calls).where(
    sql`(called_at, id) in (select called_at, id from ${calls}
      where called_at < ${p.before} and summed = 'yes' order by called_at limit ${p.limit})`,
  ),
);

const deleteTotals = statement(
  ({ db, t: { usageTotals: totals }, p }: Query<{ from: number; before: number; limit: number }>) =>
    db.delete(totals).where(
      sql`(period, person_id, agent, model) in (select period, person_id, agent, model from ${totals}
        where period >= ${p.from} and period < ${p.before} order by period limit ${p.limit})`,
    ),
);

const deleteCarried = statement(({ db, t, p }: Query<{ from: number; before: number }>) =>
  db.delete(t.carriedUsage).where(sql`period >= ${p.from} and period < ${p.before}`),
);

const deleteVoidHolds = statement((query: Query) =>
  query.db.delete(query.t.usageHolds).where(sql`not ${isBinding(query)}`),
);

const selectUnsummed = statement(({ db, t: { usageCalls: calls } }: Query) =>
  db
    .select({
      personId: calls.personId,
      day: calls.day,
      tokens: total(sql`${calls.inputTokens} + ${calls.outputTokens}`),
      microdollars: total(calls.microdollars),
    })
    .from(calls)
    .where(isSummed("no"))
    .groupBy(calls.personId, calls.day),
);

const selectTotals = statement(
  ({
    db,
    t: { usageTotals: totals, carriedUsage: carried },
    p,
  }: Query<{ personId: string; day: number; month: number }>) =>
    db
      .select()
      .from(totals)
      .where(and(sql`${totals.period} in (${p.day}, ${p.month})`, eq(totals.personId, p.personId)))
      .unionAll(
        db
          .select({
            period: carried.period,
            personId: carried.heirId,
            agent: sql<string>`''`,
            model: sql<string>`'before unlinking'`,
            calls: sql<number>`0`,
            tokens: carried.tokens,
            microdollars: carried.microdollars,
            estimatedCalls: sql<number>`0`,
            unpricedCalls: sql<number>`0`,
          })
          .from(carried)
          .where(and(sql`${carried.period} in (${p.day}, ${p.month})`, eq(carried.heirId, p.personId))),
      ),
);

const selectByPerson = statement(
  ({ db, t: { usageTotals: totals, people }, p }: Query<{ period: number; limit: number }>) =>
    db
      .select({
        id: people.id,
        name: people.name,
        tokens: total(totals.tokens),
        microdollars: total(totals.microdollars),
      })
      .from(totals)
      .innerJoin(people, eq(people.id, totals.personId))
      .where(eq(totals.period, p.period))
      .groupBy(people.id, people.name)
      .orderBy(sql`4 desc, 3 desc, 1`)
      .limit(sql.placeholder("limit")),
);

const selectHolds = statement((query: Query) => {
  const { usageHolds: holds } = query.t;
  return query.db
    .select({ personId: holds.personId, tokens: total(holds.tokens), microdollars: total(holds.microdollars) })
    .from(holds)
    .where(isBinding(query))
    .groupBy(holds.personId);
});

const insertHold = statement(({ db, t, p }: Query<SessionLease & Spend & { personId: string }>) =>
  db.insert(t.usageHolds).values({
    sessionId: p.id,
    leaseEpoch: p.epoch,
    personId: p.personId,
    tokens: p.tokens,
    microdollars: p.microdollars,
  }),
);

const deleteHold = statement(({ db, t: { usageHolds: holds }, p }: Query<SessionLease>) =>
  db.delete(holds).where(and(eq(holds.sessionId, p.id), eq(holds.leaseEpoch, p.epoch))),
);

export function monthOf(day: number): number {
  return Math.floor(day / 100);
}

/** A call that is already there is left as it is. */
export async function recordCall(tx: Transaction, call: RecordedCall): Promise<void> {
  await insertCall(tx, call);
}

/** Until the commit, nobody else adds a hold or sums calls. Calls are still recorded, and holds released. */
export async function lockUsage(tx: Transaction): Promise<void> {
  await takeLock(tx, {});
}

/** Brings the totals up to date. */
export async function sumUsage(tx: Transaction): Promise<void> {
  await lockUsage(tx);
  // Marking them first keeps out the calls that commit between these statements.
  await beginSumming(tx, {});
  await addToTotals(tx, {});
  await endSumming(tx, {});
  await deleteVoidHolds(tx, {});
}

/** The oldest first. They stay in the totals, and one that is not there yet is kept. */
export async function deleteOldCalls(tx: Transaction, before: number, limit: number): Promise<void> {
  await deleteSummed(tx, { before, limit });
}

/** Under `lockUsage`: up to `limit` of the months before `month`, and as many of their days. The oldest first. */
export async function deleteOldTotals(tx: Transaction, month: number, limit: number): Promise<void> {
  const months = { from: 0, before: month };
  const days = { from: BETWEEN_MONTHS_AND_DAYS, before: month * 100 };
  for (const periods of [months, days]) {
    await deleteTotals(tx, { ...periods, limit });
    await deleteCarried(tx, periods);
  }
}

/** What the totals still lack. */
export function readUnsummed(tx: Transaction): Promise<(Spend & { personId: string; day: number })[]> {
  return selectUnsummed(tx, {});
}

/** Those of that day and of its month, with what an unlinked identity has brought along. */
export function readTotals(tx: Transaction, personId: string, day: number): Promise<UsageTotal[]> {
  return selectTotals(tx, { personId, day, month: monthOf(day) });
}

/** The dearest first. */
export function readTotalsByPerson(
  tx: Transaction,
  period: number,
  limit: number,
): Promise<(Spend & { id: string; name: string })[]> {
  return selectByPerson(tx, { period, limit });
}

export function readHolds(tx: Transaction): Promise<(Spend & { personId: string })[]> {
  return selectHolds(tx, {});
}

/** Under `lockUsage`, for a lease that has none. */
export async function addHold(
  tx: Transaction,
  { id, epoch }: SessionLease,
  personId: string,
  most: Spend,
): Promise<void> {
  await insertHold(tx, { id, epoch, personId, ...most });
}

export async function releaseHold(tx: Transaction, { id, epoch }: SessionLease): Promise<void> {
  await deleteHold(tx, { id, epoch });
}
