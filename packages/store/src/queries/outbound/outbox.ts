import { chatKey, type Reply } from "@picofleet/protocol";
import { and, count, eq, inArray, isNotNull, isNull, lte, min, or, sql } from "drizzle-orm";
import { only, type Query, statement, type Transaction } from "../../statement.ts";
import { deleteBlob } from "../blobs.ts";
import { findReplyHandle } from "../channels.ts";
import { LEASE_MS, type Overdue, SWEEP_LIMIT, WAKE_GRACE_MS } from "../leases.ts";

/** `run` names the run of a job that it comes from, which is marked if it becomes a dead letter. */
export type RunReply = Reply & { run?: { jobId: string; scheduledAt: number } };

type OutboxLease = { id: number; epoch: number };

export type SendState = {
  nextChunk: number;
  /** Sends of the next chunk that may have arrived, counting the one about to be made. */
  unconfirmed: number;
  repeater: string | null;
  failures: number;
};

export interface ClaimedReply extends OutboxLease, SendState {
  reply: Reply;
  sessionId: string | null;
  createdAt: number;
  claimedAt: number;
  handle: string | undefined;
}

const isHeld = ({ t, p }: Query<OutboxLease>) => and(eq(t.outbox.id, p.id), eq(t.outbox.epoch, p.epoch));

const oldestIn = ({ db, t, p }: Query<{ chat: string }>) =>
  db
    .select({ id: min(t.outbox.id) })
    .from(t.outbox)
    .where(and(eq(t.outbox.chat, p.chat), isNotNull(t.outbox.dueAt)));

export const insertReply = statement(
  ({ db, t, p, now }: Query<{ chat: string; sessionId: string | null; reply: string; nextChunk: number }>) =>
    db.insert(t.outbox).values({
      chat: p.chat,
      sessionId: p.sessionId,
      reply: p.reply,
      nextChunk: p.nextChunk,
      unconfirmed: 0,
      failures: 0,
      epoch: 0,
      createdAt: now,
      dueAt: now,
    }),
);

const claimOldest = statement((query: Query<{ chat: string; owner: string }>) => {
  const { db, t, p, now } = query;
  return db
    .update(t.outbox)
    .set({
      owner: p.owner,
      epoch: sql`${t.outbox.epoch} + 1`,
      dueAt: sql`${now} + ${LEASE_MS}`,
      unconfirmed: sql`${t.outbox.unconfirmed} + 1`,
    })
    .where(and(eq(t.outbox.id, sql`(${oldestIn(query)})`), lte(t.outbox.dueAt, now)))
    .returning();
});

const selectOldest = statement((query: Query<{ chat: string }>) => oldestIn(query));

type Update = OutboxLease & SendState & { dueInMs: number | null; error: string | null };

const updateHeld = statement((query: Query<Update>) => {
  const { db, t, p, now } = query;
  return db
    .update(t.outbox)
    .set({
      nextChunk: p.nextChunk,
      unconfirmed: p.unconfirmed,
      repeater: p.repeater,
      failures: p.failures,
      error: p.error,
      owner: null,
      dueAt: sql`${now} + ${p.dueInMs}`,
    })
    .where(isHeld(query))
    .returning({ reply: t.outbox.reply });
});

const markUndelivered = statement(({ db, t: { jobRuns }, p }: Query<NonNullable<RunReply["run"]>>) =>
  db
    .update(jobRuns)
    .set({ outcome: "undelivered" })
    .where(and(eq(jobRuns.jobId, p.jobId), eq(jobRuns.scheduledAt, p.scheduledAt))),
);

const extendHeld = statement((query: Query<OutboxLease>) =>
  query.db
    .update(query.t.outbox)
    .set({ dueAt: sql`${query.now} + ${LEASE_MS}` })
    .where(and(isHeld(query), isNotNull(query.t.outbox.owner))),
);

const deleteHeld = statement((query: Query<OutboxLease>) =>
  query.db.delete(query.t.outbox).where(isHeld(query)).returning({ id: query.t.outbox.id }),
);

const expireOwnedAndUnowned = statement(({ db, t, p, skipLocked }: Query<{ owner: string }>) => {
  const which = and(isNotNull(t.outbox.dueAt), or(isNull(t.outbox.owner), eq(t.outbox.owner, p.owner)));
  return db
    .update(t.outbox)
    .set({ dueAt: 0, failures: 0 })
    .where(sql`id in (select id from ${t.outbox} where ${which} ${skipLocked})`);
});

const clearWait = statement(({ db, t, p }: Query<{ chat: string }>) =>
  db
    .update(t.outbox)
    .set({ dueAt: 0 })
    .where(and(eq(t.outbox.chat, p.chat), isNotNull(t.outbox.dueAt), isNull(t.outbox.owner))),
);

const selectOverdue = statement(({ db, t, now }: Query) => {
  const oldestOfEachChat = db
    .select({ id: min(t.outbox.id) })
    .from(t.outbox)
    .where(isNotNull(t.outbox.dueAt))
    .groupBy(t.outbox.chat);
  return db
    .select({ key: t.outbox.chat, dueAt: t.outbox.dueAt })
    .from(t.outbox)
    .where(and(inArray(t.outbox.id, oldestOfEachChat), lte(t.outbox.dueAt, sql`${now} - ${WAKE_GRACE_MS}`)))
    .limit(SWEEP_LIMIT);
});

const countAll = statement(({ db, t: { outbox }, now }: Query) => {
  const oldestWaiting = sql`min(case when ${outbox.dueAt} is not null then ${outbox.createdAt} end)`;
  const ageMs = sql`coalesce(${now} - ${oldestWaiting}, 0)`.mapWith(Number);
  return db.select({ all: count(), waiting: count(outbox.dueAt), ageMs }).from(outbox);
});

/** Returns the chat to wake a dispatcher for. Hold the session's lock, so that ids follow the order of commits. */
export async function addReply(tx: Transaction, reply: Reply, sessionId: string | null): Promise<string> {
  const chat = chatKey(reply.route.account, reply.route.chat);
  await insertReply(tx, { chat, sessionId, reply: JSON.stringify(reply), nextChunk: 0 });
  return chat;
}

/**
 * Takes the chat's oldest reply if it is due, and counts an attempt at its next chunk, so that the
 * attempt is on record before the send. While that reply is held or waiting, later ones wait too.
 */
export async function claimReply(tx: Transaction, chat: string, owner: string): Promise<ClaimedReply | undefined> {
  const [row] = await claimOldest(tx, { chat, owner });
  if (!row) return undefined;
  const reply: Reply = JSON.parse(row.reply);
  return { ...row, reply, claimedAt: Number(row.dueAt) - LEASE_MS, handle: await findReplyHandle(tx, reply.route) };
}

export async function hasUnsentReply(tx: Transaction, chat: string): Promise<boolean> {
  return (await selectOldest(tx, { chat })).some(({ id }) => id !== null);
}

export async function renewReply(tx: Transaction, { id, epoch }: OutboxLease): Promise<void> {
  await extendHeld(tx, { id, epoch });
}

/** Gives a reply up until `dueInMs` from now, or for good, as a dead letter, if that is null. False if it was not held. */
export async function releaseReply(
  tx: Transaction,
  { id, epoch }: OutboxLease,
  state: SendState & { dueInMs: number | null; error: string | null },
): Promise<boolean> {
  const error = state.error?.replaceAll(/\p{Cc}/gu, " ") ?? null;
  const [held] = await updateHeld(tx, { ...state, id, epoch, error });
  const run = held && state.dueInMs === null && (JSON.parse(held.reply) as RunReply).run;
  if (run) await markUndelivered(tx, run);
  return held !== undefined;
}

/** False if it was not held. */
export async function removeReply(tx: Transaction, { id, epoch, reply }: ClaimedReply): Promise<boolean> {
  const [removed] = await deleteHeld(tx, { id, epoch });
  if (removed && reply.file) await deleteBlob(tx, reply.file.blob);
  return removed !== undefined;
}

/** As `expireSessions`, for a dispatcher that is starting. Waiting replies get a fresh run of attempts. */
export async function expireReplies(tx: Transaction, owner: string): Promise<void> {
  await expireOwnedAndUnowned(tx, { owner });
}

/** Ends the wait between attempts, for a chat that is known to be reachable again. */
export async function hurryReplies(tx: Transaction, chat: string): Promise<void> {
  await clearWait(tx, { chat });
}

export function overdueChats(tx: Transaction): Promise<Overdue[]> {
  return selectOverdue(tx, {});
}

/** `ageMs` is that of the oldest reply that is waiting. */
export async function countOutbox(tx: Transaction): Promise<{ waiting: number; dead: number; ageMs: number }> {
  const { all, waiting, ageMs } = only(await countAll(tx, {}));
  return { waiting, dead: all - waiting, ageMs };
}
