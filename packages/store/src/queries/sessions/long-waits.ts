import type { Route } from "@picofleet/protocol";
import { and, eq, isNull } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import type { Overdue } from "../leases.ts";

/** No channel's account has this name. */
const SEEN_ACCOUNT = ":waits";

const lockIfStillDue = statement(({ db, t: { sessions }, p }: Query<{ id: string; dueAt: number }>) =>
  db
    .update(sessions)
    .set({ dueAt: p.dueAt })
    .where(and(eq(sessions.id, p.id), eq(sessions.dueAt, p.dueAt), isNull(sessions.parentId), isNull(sessions.side)))
    .returning({ route: sessions.route }),
);

const insertMark = statement(({ db, t, p, now }: Query<{ id: string; wait: string }>) =>
  db
    .insert(t.seen)
    .values({ account: SEEN_ACCOUNT, chatId: p.id, messageId: p.wait, createdAt: now })
    .onConflictDoNothing()
    .returning({ createdAt: t.seen.createdAt }),
);

/** Locks a chat's session that no worker has taken since it was found overdue. Gives its route once for each wait. */
export async function markLongWait(tx: Transaction, { key: id, dueAt }: Overdue): Promise<Route | undefined> {
  const [row] = dueAt === null ? [] : await lockIfStillDue(tx, { id, dueAt });
  if (!row || (await insertMark(tx, { id, wait: String(dueAt) })).length === 0) return undefined;
  return JSON.parse(row.route);
}
