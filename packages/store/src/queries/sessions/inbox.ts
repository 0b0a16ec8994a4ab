// Finding a session and adding to its inbox. Adding, draining and releasing all hold the session's row lock,
// so an item is either seen by the current owner or finds the session free and makes it runnable.

import { randomInt } from "node:crypto";
import {
  type Backlog,
  chatKey,
  type InboxItem,
  ROLES,
  type Role,
  type Route,
  type Signals,
  type Speaker,
  type UserEntry,
} from "@picofleet/protocol";
import { and, asc, count, eq, isNotNull, lte, sql } from "drizzle-orm";
import type { Tables } from "../../schema.ts";
import { only, type Query, statement, type Transaction } from "../../statement.ts";
import { newId } from "../ids.ts";
import { WAKE_GRACE_MS } from "../leases.ts";
import { nameAndRole } from "../people.ts";

export interface SessionAddress {
  agent: string;
  route: Route;
  /** Who is speaking. In a group the session and scope are the group's, whoever that is. */
  person: { personId: string; role: Role };
}

/** A session whose row this transaction has locked. */
export interface LockedSession {
  id: string;
  agent: string;
  scopeId: string;
  /** The chat's first session, which this is unless it is a topic. */
  chatSessionId: string;
  /** True while a turn is waiting or under way. */
  busy: boolean;
  /** True if it is busy, and not merely waiting for an event. */
  due: boolean;
  /** True while a worker holds it. That worker will see new items without a wake-up. */
  owned: boolean;
  /** As chosen with `/model`. */
  model: string | null;
  expert: string | null;
}

export interface Waiting {
  id: number;
  item: InboxItem;
}

export const NEW_SESSION = { parked: 0, logLength: 0, contextFrom: 0, crashes: 0, stopItem: 0, epoch: 0 };

type SessionRow = { key: string; route: string; role: Role | null };

function lockedColumns({ sessions }: Tables) {
  const { id, agent, scopeId, owner, dueAt, parked, model, expert, currentTopic } = sessions;
  return { id, agent, scopeId, owner, dueAt, parked, model, expert, currentTopic };
}

type LockedRow = Awaited<ReturnType<typeof touchSession>>[number];

function asLocked({ owner, dueAt, parked, currentTopic, ...row }: LockedRow, chatSessionId: string): LockedSession {
  return { ...row, chatSessionId, busy: dueAt !== null || parked === 1, due: dueAt !== null, owned: owner !== null };
}

const touchTopic = statement(({ db, t, p }: Query<Omit<SessionRow, "key"> & { id: string }>) =>
  db
    .update(t.sessions)
    .set({ route: p.route, role: p.role })
    .where(eq(t.sessions.id, p.id))
    .returning(lockedColumns(t)),
);

const touchSession = statement(({ db, t, p }: Query<SessionRow>) =>
  db
    .update(t.sessions)
    .set({ route: p.route, role: p.role })
    .where(eq(t.sessions.key, p.key))
    .returning(lockedColumns(t)),
);

const upsertScope = statement(({ db, t, p }: Query<{ id: string; key: string; shard: number }>) =>
  db
    .insert(t.scopes)
    .values({ id: p.id, key: p.key, shard: p.shard })
    // Setting the key to itself returns the row that is already there, with the shard it has always had.
    .onConflictDoUpdate({ target: t.scopes.key, set: { key: p.key } })
    .returning({ scopeId: t.scopes.id, shard: t.scopes.shard }),
);

const upsertSession = statement(
  ({ db, t, p }: Query<SessionRow & { id: string; agent: string; scopeId: string; shard: number }>) =>
    db
      .insert(t.sessions)
      .values({
        id: p.id,
        key: p.key,
        agent: p.agent,
        scopeId: p.scopeId,
        shard: p.shard,
        route: p.route,
        role: p.role,
        ...NEW_SESSION,
      })
      .onConflictDoUpdate({ target: t.sessions.key, set: { route: p.route } })
      .returning(lockedColumns(t)),
);

export const lockById = statement(({ db, t, p }: Query<{ id: string }>) =>
  db.update(t.sessions).set({ epoch: t.sessions.epoch }).where(eq(t.sessions.id, p.id)).returning(lockedColumns(t)),
);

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

const updateModel = statement(({ db, t, p }: Query<{ id: string; model: string | null }>) =>
  db.update(t.sessions).set({ model: p.model }).where(eq(t.sessions.id, p.id)),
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

/** Finds and locks the session for an address. The first message makes it, and its scope on one of `shards`. */
export async function lockSession(tx: Transaction, address: SessionAddress, shards: number): Promise<LockedSession> {
  const { agent, route, person } = address;
  const direct = route.chat.kind === "direct";
  const scopeKey = JSON.stringify(direct ? [agent, person.personId] : [agent, route.account, route.chat.id]);
  const session = {
    key: scopeKey + chatKey(route.account, route.chat),
    route: JSON.stringify(route),
    role: direct ? person.role : null,
  };
  let [row] = await touchSession(tx, session);
  if (!row) {
    const scope = only(await upsertScope(tx, { id: newId(), key: scopeKey, shard: randomInt(shards) }));
    row = only(await upsertSession(tx, { ...session, ...scope, id: newId(), agent }));
  }
  const [topic] = row.currentTopic ? await touchTopic(tx, { ...session, id: row.currentTopic }) : [];
  return asLocked(topic ?? row, row.id);
}

/** Undefined if it has been erased. */
export async function lockSessionById(tx: Transaction, id: string): Promise<LockedSession | undefined> {
  const [row] = await lockById(tx, { id });
  return row && asLocked(row, row.id);
}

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

/** Null goes back to the agent's own. */
export async function chooseModel(tx: Transaction, session: LockedSession, model: string | null): Promise<void> {
  await updateModel(tx, { id: session.id, model });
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
