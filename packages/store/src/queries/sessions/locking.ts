// Finding a session, or making it, and locking its row.
import { randomInt } from "node:crypto";
import { chatKey, type Role, type Route } from "@picofleet/protocol";
import { eq } from "drizzle-orm";
import type { Tables } from "../../schema.ts";
import { only, type Query, statement, type Transaction } from "../../statement.ts";
import { newId } from "../ids.ts";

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

const updateModel = statement(({ db, t, p }: Query<{ id: string; model: string | null }>) =>
  db.update(t.sessions).set({ model: p.model }).where(eq(t.sessions.id, p.id)),
);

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

/** Null goes back to the agent's own. */
export async function chooseModel(tx: Transaction, session: LockedSession, model: string | null): Promise<void> {
  await updateModel(tx, { id: session.id, model });
}
