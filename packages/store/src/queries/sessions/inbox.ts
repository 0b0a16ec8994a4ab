import { type Backlog, type InboxItem, ROLES, type Signals, type Speaker, type UserEntry } from "@picofleet/protocol";
import { and, asc, count, eq, isNotNull, lte, sql } from "drizzle-orm";
import { only, type Query, statement, type Transaction } from "../../statement.ts";
import { WAKE_GRACE_MS } from "../leases.ts";
import { nameAndRole } from "../people.ts";
import { type LockedSession, lockById, lockSessionById } from "./locking.ts";

export interface Waiting {
  id: number;
  item: InboxItem;
}

const insertItem = statement(({ db, t, p }: Query<{ sessionId: string; item: string }>) =>
  db.insert(t.inbox).values({ sessionId: p.sessionId, item: p.item }).returning({ id: t.inbox.id }),
);

const makeRunnable = statement(({ db, t, p, now }: Query<{ id: string }>) =>
  db
    .update(t.sessions)
    .set({ dueAt: sql`${now} + ${WAKE_GRACE_MS}` })
    .where(eq(t.sessions.id, p.id)),
);

const updateStopItem = statement(({ db, t, p }: Query<{ id: string; item: number }>) =>
  db.update(t.sessions).set({ stopItem: p.item }).where(eq(t.sessions.id, p.id)),
);

const selectItems = statement(({ db, t, p }: Query<{ sessionId: string }>) =>
  db
    .select({ id: t.inbox.id, item: t.inbox.item })
    .from(t.inbox)
    .where(eq(t.inbox.sessionId, p.sessionId))
    .orderBy(asc(t.inbox.id)),
);

const deleteItems = statement(({ db, t, p }: Query<{ sessionId: string; through: number }>) =>
  db.delete(t.inbox).where(and(eq(t.inbox.sessionId, p.sessionId), lte(t.inbox.id, p.through))),
);

const measureBusy = statement(({ db, t: { sessions }, now }: Query) => {
  const { owner, dueAt } = sessions;
  const waitingSince = sql`case when ${owner} is null then ${dueAt} - ${WAKE_GRACE_MS} when ${dueAt} <= ${now} then ${dueAt} end`;
  return db
    .select({
      runnable: count(),
      depth: count(waitingSince),
      ageMs: sql`coalesce(${now} - min(${waitingSince}), 0)`.mapWith(Number),
    })
    .from(sessions)
    .where(isNotNull(dueAt));
});

/** Adds an item to a session that nobody in this transaction has locked yet, and has a worker look at it. */
export async function sendToSession(tx: Transaction, id: string, item: InboxItem, signals: Signals): Promise<void> {
  const session = await lockSessionById(tx, id);
  if (!session) return;
  const added = await addToInbox(tx, session, item);
  if (item.type === "stop") signals.stops.push({ session: id, item: added });
  if (!session.owned) signals.sessions.push(id);
}

/** For an event that `speaker` set going. Somebody who has been demoted since does not get their old role back. */
export async function eventOrigin(
  tx: Transaction,
  key: string,
  { id, role }: Speaker,
): Promise<Pick<UserEntry, "person" | "messageId" | "sender" | "sentAt">> {
  const now = await nameAndRole(tx, id);
  const person = { id, role: ROLES.findLast((each) => each === role || each === now?.role) ?? role };
  return { person, messageId: key, sender: now?.name ?? "", sentAt: Date.now() };
}

/** Adds an item for a worker to act on, and returns its id. */
export async function addToInbox(tx: Transaction, session: LockedSession, item: InboxItem): Promise<number> {
  const { id } = only(await insertItem(tx, { sessionId: session.id, item: JSON.stringify(item) }));
  if (!session.due) await makeRunnable(tx, { id: session.id });
  if (item.type === "stop" || item.type === "interrupt") await updateStopItem(tx, { id: session.id, item: id });
  return id;
}

/** Leaves word for the session's next turn, without starting one. */
export async function addNote(tx: Transaction, sessionId: string, text: string): Promise<void> {
  await lockById(tx, { id: sessionId });
  await insertItem(tx, { sessionId, item: JSON.stringify({ type: "note", text } satisfies InboxItem) });
}

export async function readInbox(tx: Transaction, sessionId: string): Promise<Waiting[]> {
  return (await selectItems(tx, { sessionId })).map(({ id, item }) => ({ id, item: JSON.parse(item) }));
}

export async function removeFromInbox(tx: Transaction, sessionId: string, through: number): Promise<void> {
  await deleteItems(tx, { sessionId, through });
}

/** `runnable` counts turns under way too, and `waiting` only those that no living worker holds. */
export async function measureSessions(tx: Transaction): Promise<{ runnable: number; waiting: Backlog }> {
  const { runnable, ...waiting } = only(await measureBusy(tx, {}));
  return { runnable, waiting };
}
