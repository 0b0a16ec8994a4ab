// One writer for each session: claiming it, fenced writes, and giving it up.

import type { Filters, Role, Route, SideTurn } from "@picofleet/protocol";
import { and, asc, eq, gt, isNotNull, isNull, lte, or, type SQL, sql } from "drizzle-orm";
import { type Dialect, type Query, statement, type Transaction } from "../../statement.ts";
import { LEASE_MS, type Overdue, SWEEP_LIMIT, WAKE_GRACE_MS } from "../leases.ts";
import { hasMemories } from "../memory/every-turn.ts";
import { leftTopic } from "./topics.ts";

export type SessionLease = { id: string; epoch: number };

export interface ClaimedSession extends SessionLease {
  agent: string;
  scopeId: string;
  shard: number;
  route: Route;
  role: Role | null;
  /** As chosen with `/model`. */
  model: string | null;
  expert: string | null;
  /** Set for a subagent. */
  parentId: string | null;
  /** Set for a job's turn, and any other that runs beside the chat's conversation. */
  side?: SideTurn;
  restrictions: { tools: Filters; skills: Filters };
  /** As at the claim or the last commit. */
  hasMemories: number;
  /** The name of its topic if the chat is in another, as at the claim or the last commit. */
  leftTopic: string | null;
  logLength: number;
  contextFrom: number;
  crashes: number;
  stopItem: number;
  previewId: string | null;
}

export type SessionProgress = Pick<ClaimedSession, "logLength" | "contextFrom" | "crashes" | "previewId"> & {
  parked?: number;
};

const isHeld = ({ t, p }: Query<SessionLease>) =>
  and(eq(t.sessions.id, p.id), eq(t.sessions.epoch, p.epoch), isNotNull(t.sessions.owner));

/** What can change under a worker that holds the session. */
function changeable(dialect: Dialect) {
  const { model, expert } = dialect.t.sessions;
  return { model, expert, hasMemories: hasMemories(dialect, sql`sessions.scope_id`), leftTopic: leftTopic(dialect) };
}

const claim = statement((query: Query<{ id: string; owner: string }>) => {
  const {
    db,
    t: { sessions },
    p,
    now,
  } = query;
  return db
    .update(sessions)
    .set({
      owner: p.owner,
      epoch: sql`${sessions.epoch} + 1`,
      dueAt: sql`${now} + ${LEASE_MS}`,
      // An owner that is still on the row never gave the session up.
      crashes: sql`${sessions.crashes} + case when ${sessions.owner} is null then 0 else 1 end`,
    })
    .where(and(eq(sessions.id, p.id), isNotNull(sessions.dueAt), or(isNull(sessions.owner), lte(sessions.dueAt, now))))
    .returning({
      epoch: sessions.epoch,
      agent: sessions.agent,
      scopeId: sessions.scopeId,
      shard: sessions.shard,
      route: sessions.route,
      role: sessions.role,
      ...changeable(query),
      parentId: sessions.parentId,
      restrictions: sessions.restrictions,
      side: sessions.side,
      logLength: sessions.logLength,
      contextFrom: sessions.contextFrom,
      crashes: sessions.crashes,
      stopItem: sessions.stopItem,
      previewId: sessions.previewId,
    });
});

const lockIfHeld = statement((query: Query<SessionLease & { logLength: number }>) => {
  const { db, t, p } = query;
  return db
    .update(t.sessions)
    .set({ logLength: p.logLength })
    .where(and(isHeld(query), eq(t.sessions.logLength, p.logLength)))
    .returning(changeable(query));
});

const updateProgress = statement(
  ({ db, t, p, now }: Query<Required<SessionProgress> & { id: string; owner: string | null }>) =>
    db
      .update(t.sessions)
      .set({
        logLength: p.logLength,
        contextFrom: p.contextFrom,
        crashes: p.crashes,
        previewId: p.previewId,
        parked: p.parked,
        activeAt: now,
        owner: p.owner,
        dueAt: sql`case when cast(${p.owner} as text) is not null then ${now} + ${LEASE_MS} end`,
      })
      .where(eq(t.sessions.id, p.id)),
);

const updatePreview = statement((query: Query<SessionLease & { previewId: string }>) =>
  query.db.update(query.t.sessions).set({ previewId: query.p.previewId }).where(isHeld(query)),
);

const clearOwner = statement((query: Query<SessionLease & { crashes: number }>) =>
  query.db
    .update(query.t.sessions)
    .set({
      owner: null,
      dueAt: sql`${query.now} + ${WAKE_GRACE_MS}`,
      crashes: sql`${query.t.sessions.crashes} + ${query.p.crashes}`,
    })
    .where(isHeld(query)),
);

const isOwned = ({ t, p }: Query<{ owner: string }>) => and(isNotNull(t.sessions.dueAt), eq(t.sessions.owner, p.owner));

/** Waiting for one locked row while holding the others would stall all their chats. */
function updateUnlocked({ db, t, now, skipLocked }: Dialect, which: SQL | undefined, dueInMs: number) {
  return db
    .update(t.sessions)
    .set({ dueAt: sql`${now} + ${dueInMs}` })
    .where(sql`id in (select id from ${t.sessions} where ${which} ${skipLocked})`);
}

const extendOwned = statement((query: Query<{ owner: string }>) => updateUnlocked(query, isOwned(query), LEASE_MS));

const expireOwnedAndUnowned = statement((query: Query<{ owner: string }>) => {
  const { owner, dueAt } = query.t.sessions;
  // One that is already due keeps its time, which says how long it has waited.
  return updateUnlocked(query, and(gt(dueAt, query.now), or(isNull(owner), eq(owner, query.p.owner))), -1);
});

const selectOwned = statement((query: Query<{ owner: string }>) => {
  const { sessions } = query.t;
  return query.db
    .select({ id: sessions.id, epoch: sessions.epoch, stopItem: sessions.stopItem })
    .from(sessions)
    .where(isOwned(query));
});

const selectAtStep = statement((query: Query<SessionLease & { logLength: number }>) => {
  const { db, t, p } = query;
  return db
    .select({ id: t.sessions.id })
    .from(t.sessions)
    .where(and(isHeld(query), eq(t.sessions.logLength, p.logLength)));
});

const selectOverdue = statement(({ db, t, now }: Query) =>
  db
    .select({ key: t.sessions.id, dueAt: t.sessions.dueAt })
    .from(t.sessions)
    .where(lte(t.sessions.dueAt, now))
    .orderBy(asc(t.sessions.dueAt))
    .limit(SWEEP_LIMIT),
);

/** Locks the session too. Undefined if it has no work, or a living owner. */
export async function claimSession(tx: Transaction, id: string, owner: string): Promise<ClaimedSession | undefined> {
  const [row] = await claim(tx, { id, owner });
  if (!row) return undefined;
  const restrictions = row.restrictions ? JSON.parse(row.restrictions) : { tools: [], skills: [] };
  return { ...row, id, route: JSON.parse(row.route), restrictions, side: row.side ? JSON.parse(row.side) : undefined };
}

/**
 * The fence before every write: locks the session, unless it has been claimed again. The log's length is
 * checked too, so that repeating a commit whose outcome was unknown cannot apply it twice.
 * It gives what a command may have changed since the claim.
 */
export async function lockHeldSession(
  tx: Transaction,
  { id, epoch }: SessionLease,
  logLength: number,
): Promise<Pick<ClaimedSession, "model" | "expert" | "hasMemories" | "leftTopic"> | undefined> {
  return (await lockIfHeld(tx, { id, epoch, logLength }))[0];
}

/** For a locked session. A null `owner` leaves it idle. */
export async function saveProgress(
  tx: Transaction,
  id: string,
  progress: SessionProgress,
  owner: string | null,
): Promise<void> {
  await updateProgress(tx, { parked: 0, ...progress, id, owner });
}

export async function savePreviewId(tx: Transaction, { id, epoch }: SessionLease, previewId: string): Promise<void> {
  await updatePreview(tx, { id, epoch, previewId });
}

/** Leaves the session runnable for another worker. Does nothing if the lease is already lost. */
export async function handBackSession(tx: Transaction, { id, epoch }: SessionLease, crashed = false): Promise<void> {
  await clearOwner(tx, { id, epoch, crashes: Number(crashed) });
}

/** Whether the session is still at the step that a worker believes it to be. It takes no lock. */
export async function isAtStep(tx: Transaction, step: SessionLease & { logLength: number }): Promise<boolean> {
  return (await selectAtStep(tx, step)).length > 0;
}

/** Extends all of an owner's leases in one statement, and says which it still has. */
export async function renewSessions(tx: Transaction, owner: string): Promise<(SessionLease & { stopItem: number })[]> {
  await extendOwned(tx, { owner });
  return selectOwned(tx, { owner });
}

/**
 * For a worker that is starting: its earlier self is dead, so those leases need not run out. Sessions that
 * wait for any worker become due too, since a board's clock may have gone back while it was off.
 */
export async function expireSessions(tx: Transaction, owner: string): Promise<void> {
  await expireOwnedAndUnowned(tx, { owner });
}

export function overdueSessions(tx: Transaction): Promise<Overdue[]> {
  return selectOverdue(tx, {});
}
