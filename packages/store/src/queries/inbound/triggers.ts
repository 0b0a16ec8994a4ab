// Events from outside any chat are taken once, and at a rate that holds for all replicas together.
import { and, eq, sql } from "drizzle-orm";
import { only, type Query, statement, type Transaction } from "../../statement.ts";

/** No account's name has a colon, so these rows of `seen` are no message's. */
const SEEN_ACCOUNT = ":events";

export interface OutsideEvent {
  source: string;
  /** Unique within the source, and the same when the event is sent again. */
  key: string;
}

export interface Rate {
  windowMs: number;
  most: number;
}

export type EventVerdict = { type: "new" } | { type: "duplicate" } | { type: "over"; rate: Rate; waitMs: number };

type EventKey = Pick<OutsideEvent, "source" | "key">;

const lockWindow = statement(({ db, t: { eventCounts }, p, now }: Query<{ source: string; windowMs: number }>) => {
  const { source, windowMs, windowStart, taken } = eventCounts;
  const isCurrent = sql`${taken} > 0 and ${now} between ${windowStart} and ${windowStart} + ${windowMs}`;
  return db
    .insert(eventCounts)
    .values({ source: p.source, windowMs: p.windowMs, windowStart: now, taken: 0 })
    .onConflictDoUpdate({
      target: [source, windowMs],
      set: {
        windowStart: sql`case when ${isCurrent} then ${windowStart} else ${now} end`,
        taken: sql`case when ${isCurrent} then ${taken} else 0 end`,
      },
    })
    .returning({ taken, waitMs: sql`${windowStart} + ${windowMs} - ${now}`.mapWith(Number) });
});

const countOne = statement(({ db, t: { eventCounts }, p }: Query<{ source: string }>) =>
  db
    .update(eventCounts)
    .set({ taken: sql`${eventCounts.taken} + 1` })
    .where(eq(eventCounts.source, p.source)),
);

const selectSeen = statement(({ db, t: { seen }, p }: Query<EventKey>) =>
  db
    .select({ createdAt: seen.createdAt })
    .from(seen)
    .where(and(eq(seen.account, SEEN_ACCOUNT), eq(seen.chatId, p.source), eq(seen.messageId, p.key))),
);

const insertSeen = statement(({ db, t, p, now }: Query<EventKey>) =>
  db.insert(t.seen).values({ account: SEEN_ACCOUNT, chatId: p.source, messageId: p.key, createdAt: now }),
);

/** Locks the source. It records nothing, so an event that is then refused can be sent again under its key. */
export async function judgeEvent(
  tx: Transaction,
  { source, key }: OutsideEvent,
  rates: [Rate, ...Rate[]],
): Promise<EventVerdict> {
  let verdict: EventVerdict = { type: "new" };
  for (const rate of rates) {
    const { taken, waitMs } = only(await lockWindow(tx, { source, windowMs: rate.windowMs }));
    const isLongest: boolean = verdict.type !== "over" || waitMs > verdict.waitMs;
    if (taken >= rate.most && isLongest) verdict = { type: "over", rate, waitMs };
  }
  return (await selectSeen(tx, { source, key })).length > 0 ? { type: "duplicate" } : verdict;
}

/** For an event that this transaction has judged to be new. */
export async function takeEvent(tx: Transaction, { source, key }: OutsideEvent): Promise<void> {
  await insertSeen(tx, { source, key });
  await countOne(tx, { source });
}
