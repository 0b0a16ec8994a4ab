// The rate at which each person has the message tool send.
import { and, eq, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";

const RATE_WINDOW_MS = 60_000;

const isCurrent = ({ t: { messageCounts }, now }: Query) =>
  sql`${now} between ${messageCounts.windowStart} and ${messageCounts.windowStart} + ${RATE_WINDOW_MS}`;

const selectSent = statement((query: Query<{ personId: string }>) => {
  const { messageCounts } = query.t;
  return query.db
    .select({ sent: messageCounts.sent })
    .from(messageCounts)
    .where(and(eq(messageCounts.personId, query.p.personId), isCurrent(query)));
});

const upsertSent = statement((query: Query<{ personId: string }>) => {
  const { db, t, p, now } = query;
  const { personId, windowStart, sent } = t.messageCounts;
  return db
    .insert(t.messageCounts)
    .values({ personId: p.personId, windowStart: now, sent: 1 })
    .onConflictDoUpdate({
      target: personId,
      set: {
        windowStart: sql`case when ${isCurrent(query)} then ${windowStart} else ${now} end`,
        sent: sql`case when ${isCurrent(query)} then ${sent} + 1 else 1 end`,
      },
    });
});

export async function sentThisMinute(tx: Transaction, personId: string): Promise<number> {
  return (await selectSent(tx, { personId }))[0]?.sent ?? 0;
}

export async function countSent(tx: Transaction, personId: string): Promise<void> {
  await upsertSent(tx, { personId });
}
