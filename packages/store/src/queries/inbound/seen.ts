import type { Envelope } from "@picofleet/protocol";
import { and, eq, lt, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";

/** Longer than any platform goes on resending. */
const KEEP_MS = 30 * 86_400_000;
/** Forgetting goes by slices of time, so that no transaction is long. */
const SLICE_MS = 600_000;

type MessageKey = { account: string; chatId: string; messageId: string };

export type Silence = "stranger" | "rate-limited";

const insertSeen = statement(({ db, t, p, now }: Query<MessageKey>) =>
  db
    .insert(t.seen)
    .values({ account: p.account, chatId: p.chatId, messageId: p.messageId, createdAt: now })
    .onConflictDoNothing()
    .returning({ createdAt: t.seen.createdAt }),
);

const updateSilence = statement(({ db, t, p }: Query<MessageKey & { silence: Silence }>) =>
  db
    .update(t.seen)
    .set({ silence: p.silence })
    .where(and(eq(t.seen.account, p.account), eq(t.seen.chatId, p.chatId), eq(t.seen.messageId, p.messageId))),
);

const deleteOldestSlice = statement(({ db, t, now }: Query) =>
  db
    .delete(t.seen)
    .where(
      and(
        lt(t.seen.createdAt, sql`${now} - ${KEEP_MS}`),
        lt(t.seen.createdAt, sql`(select min(created_at) from ${t.seen}) + ${SLICE_MS}`),
      ),
    )
    .returning({ createdAt: t.seen.createdAt }),
);

function keyOf({ route, receiver, messageId }: Envelope): MessageKey {
  return { account: `${route.account}/${receiver ?? ""}`, chatId: route.chat.id, messageId };
}

/** False for a redelivery. A copy that arrives while the first is being committed waits for the verdict. */
export async function markSeen(tx: Transaction, envelope: Envelope): Promise<boolean> {
  return (await insertSeen(tx, keyOf(envelope))).length > 0;
}

export async function recordSilence(tx: Transaction, envelope: Envelope, silence: Silence): Promise<void> {
  await updateSilence(tx, { ...keyOf(envelope), silence });
}

/** Forgets some of the messages that are too old to come again. False once there are none. */
export async function forgetOldSeen(tx: Transaction): Promise<boolean> {
  return (await deleteOldestSlice(tx, {})).length > 0;
}
