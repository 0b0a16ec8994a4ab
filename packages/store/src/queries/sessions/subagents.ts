// A conversation's subagents form a tree, whose root is its session. Sessions are locked from the leaves towards the
// root. Whoever goes the other way, to stop them, waits for none, so the two cannot deadlock.
import type { Filters, InboxItem, Signals, Speaker, UserEntry } from "@picofleet/protocol";
import { asc, eq, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import type { SubagentState } from "../../tables/subagents.ts";
import { cancelApprovals } from "../approvals/requests.ts";
import { eraseSession } from "../erasure/erase.ts";
import { sendToSession } from "./inbox.ts";
import { lockById, NEW_SESSION } from "./locking.ts";

const HANDLE_LENGTH = 6;

export interface SubagentDetail {
  /** From its parent up to the root. */
  ancestors: string[];
  /** The start of its task, on one line. */
  label: string;
  speaker: Speaker;
  awaited: boolean;
  /** How many characters of its answer the parent gets. */
  answerLength: number;
  /** Why it may not start, if that was found only in the commit that made it. */
  refusal?: string;
}

export interface Subagent extends SubagentDetail {
  id: string;
  state: SubagentState;
  ageMs: number;
  leftMs: number;
}

export interface NewSubagent {
  id: string;
  rootId: string;
  parentId: string;
  state: SubagentState;
  detail: SubagentDetail;
  timeoutMs: number;
  model: string;
  expert: string | null;
  restrictions: { tools: Filters; skills: Filters };
  task: UserEntry;
}

type Id = { id: string };

function columns({ t: { subagents }, now }: Query) {
  const { sessionId: id, state, detail, createdAt, deadline } = subagents;
  const [ageMs, leftMs] = [sql`${now} - ${createdAt}`.mapWith(Number), sql`${deadline} - ${now}`.mapWith(Number)];
  return { id, state, detail, ageMs, leftMs };
}

const selectOne = statement((query: Query<Id>) =>
  query.db.select(columns(query)).from(query.t.subagents).where(eq(query.t.subagents.sessionId, query.p.id)),
);

const selectTree = statement((query: Query<Id>) => {
  const { subagents } = query.t;
  return query.db
    .select(columns(query))
    .from(subagents)
    .where(eq(subagents.rootId, query.p.id))
    .orderBy(asc(subagents.createdAt));
});

const selectCount = statement(({ db, t: { spawnCounts }, p }: Query<Id>) =>
  db
    .select({ request: spawnCounts.request, spawned: spawnCounts.spawned })
    .from(spawnCounts)
    .where(eq(spawnCounts.sessionId, p.id)),
);

const upsertCount = statement(({ db, t, p }: Query<Id & { request: string; spawned: number }>) =>
  db
    .insert(t.spawnCounts)
    .values({ sessionId: p.id, request: p.request, spawned: p.spawned })
    .onConflictDoUpdate({ target: t.spawnCounts.sessionId, set: { request: p.request, spawned: p.spawned } }),
);

type SessionRow = Pick<NewSubagent, "id" | "parentId" | "model" | "expert"> & { restrictions: string };

const insertSession = statement(({ db, t, p }: Query<SessionRow>) => {
  const inherited = (column: string) => sql`(select ${sql.raw(column)} from ${t.sessions} where id = ${p.parentId})`;
  return db.insert(t.sessions).values({
    id: p.id,
    key: p.id,
    agent: inherited("agent"),
    scopeId: inherited("scope_id"),
    shard: inherited("shard"),
    route: inherited("route"),
    role: inherited("role"),
    model: p.model,
    expert: p.expert,
    parentId: p.parentId,
    restrictions: p.restrictions,
    ...NEW_SESSION,
  });
});

type Row = Pick<NewSubagent, "id" | "rootId" | "state" | "timeoutMs"> & { detail: string };

const insertSubagent = statement(({ db, t, p, now }: Query<Row>) =>
  db.insert(t.subagents).values({
    sessionId: p.id,
    rootId: p.rootId,
    state: p.state,
    detail: p.detail,
    createdAt: now,
    deadline: sql`${now} + ${p.timeoutMs}`,
  }),
);

const updateState = statement(({ db, t, p }: Query<Id & { state: SubagentState }>) =>
  db.update(t.subagents).set({ state: p.state }).where(eq(t.subagents.sessionId, p.id)),
);

const lockUnlessLocked = statement(({ db, t: { sessions }, p, skipLocked }: Query<Id>) =>
  db
    .update(sessions)
    .set({ epoch: sessions.epoch })
    .where(sql`id in (select id from ${sessions} where id = ${p.id} ${skipLocked})`)
    .returning({ id: sessions.id }),
);

const insertStop = statement(({ db, t, p }: Query<Id>) =>
  db
    .insert(t.inbox)
    .values({ sessionId: p.id, item: JSON.stringify({ type: "stop" } satisfies InboxItem) })
    .returning({ item: t.inbox.id }),
);

const moveReplies = statement(({ db, t, p }: Query<Id & { to: string }>) =>
  db.update(t.outbox).set({ sessionId: p.to }).where(eq(t.outbox.sessionId, p.id)).returning({ reply: t.outbox.reply }),
);

const moveBlob = statement(({ db, t, p }: Query<Id & { to: string }>) =>
  db.update(t.blobs).set({ sessionId: p.to }).where(eq(t.blobs.id, p.id)),
);

function toSubagent({ detail, ...row }: Awaited<ReturnType<typeof selectOne>>[number]): Subagent {
  return { ...JSON.parse(detail), ...row };
}

/** What people and models call it. */
export function subagentHandle(id: string): string {
  return id.slice(0, HANDLE_LENGTH);
}

export async function findSubagent(tx: Transaction, id: string): Promise<Subagent | undefined> {
  return (await selectOne(tx, { id })).map(toSubagent)[0];
}

/** On all levels and in every state, oldest first. */
export async function subagentTree(tx: Transaction, rootId: string): Promise<Subagent[]> {
  return (await selectTree(tx, { id: rootId })).map(toSubagent);
}

export function runningBelow(tree: Subagent[], sessionId: string): Subagent[] {
  return tree.filter(({ state, ancestors }) => state === "running" && ancestors.includes(sessionId));
}

/** The subagents started for the chat's latest request. */
export async function readSpawning(tx: Transaction, rootId: string): Promise<{ request: string; spawned: number }> {
  return (await selectCount(tx, { id: rootId }))[0] ?? { request: "", spawned: 0 };
}

export async function saveSpawnCount(tx: Transaction, id: string, request: string, spawned: number): Promise<void> {
  await upsertCount(tx, { id, request, spawned });
}

/** For a locked session. The last one is the root, so the tree then stands still. */
export async function lockAncestors(tx: Transaction, ancestors: string[]): Promise<void> {
  for (const id of ancestors) await lockById(tx, { id });
}

/** For a locked parent and root. */
export async function createSubagent(tx: Transaction, subagent: NewSubagent, signals: Signals): Promise<void> {
  const { id, rootId, parentId, state, detail, timeoutMs, model, expert, restrictions, task } = subagent;
  await insertSession(tx, { id, parentId, model, expert, restrictions: JSON.stringify(restrictions) });
  await insertSubagent(tx, { id, rootId, state, timeoutMs, detail: JSON.stringify(detail) });
  await sendToSession(tx, id, task, signals);
}

/**
 * For a locked root. A subagent that is locked just now is about to commit. Its worker hears of the stop, and if that
 * commit parks it, what it waits for wakes it. Either way its state refuses every further step.
 */
async function halt(tx: Transaction, id: string, state: SubagentState, signals: Signals): Promise<void> {
  await updateState(tx, { id, state });
  await stopWithoutWaiting(tx, id, signals);
}

/** Takes no lock that somebody else has. */
export async function stopWithoutWaiting(tx: Transaction, id: string, signals: Signals): Promise<void> {
  if ((await lockUnlessLocked(tx, { id })).length > 0) {
    await cancelApprovals(tx, id);
    await sendToSession(tx, id, { type: "stop" }, signals);
  } else for (const { item } of await insertStop(tx, { id })) signals.stops.push({ session: id, item });
}

/** For a locked root: stops all below a session, which hears of none of them again. Gives those that were running. */
export async function dropSubagents(
  tx: Transaction,
  tree: Subagent[],
  sessionId: string,
  signals: Signals,
): Promise<Subagent[]> {
  for (const { id, state, ancestors } of tree) {
    if (state !== "ended" && ancestors.includes(sessionId)) await halt(tx, id, "dropped", signals);
  }
  return runningBelow(tree, sessionId);
}

/** For a locked root: stops those that are still running, with all below them. Their parents are told. */
export async function cancelSubagents(tx: Transaction, rootId: string, ids: string[], signals: Signals): Promise<void> {
  const tree = await subagentTree(tx, rootId);
  for (const { id, state, ancestors } of tree) {
    if (state !== "running" || !ids.includes(id) || ancestors.some((above) => ids.includes(above))) continue;
    await halt(tx, id, "cancelled", signals);
    await dropSubagents(tx, tree, id, signals);
  }
}

/**
 * For a subagent whose turn has ended, with its ancestors locked. It is deleted, as is each ended ancestor that was
 * waiting for it. One with subagents of its own stays for them, since deleting those would wait for their locks.
 */
export async function retireSubagent(tx: Transaction, { id, ancestors }: Subagent, signals: Signals): Promise<void> {
  const rootId = ancestors.at(-1) ?? id;
  await cancelApprovals(tx, id);
  await updateState(tx, { id, state: "ended" });
  let tree = await subagentTree(tx, rootId);
  await dropSubagents(tx, tree, id, signals);
  for (const next of [id, ...ancestors]) {
    const hasEnded = tree.some((each) => each.id === next && each.state === "ended");
    if (!hasEnded || tree.some((each) => each.ancestors.includes(next))) return;
    // What it has sent to the chat may still be on its way.
    await moveUnsent(tx, next, rootId);
    await eraseSession(tx, next, signals);
    tree = tree.filter((each) => each.id !== next);
  }
}

/** Gives a session's replies, with their files, to another. */
export async function moveUnsent(tx: Transaction, id: string, to: string): Promise<void> {
  for (const { reply } of await moveReplies(tx, { id, to })) {
    const blob: string | undefined = JSON.parse(reply).file?.blob;
    if (blob) await moveBlob(tx, { id: blob, to });
  }
}

/** Those that a handle, as people and models write it, or "all" names. */
export function subagentsNamed(running: Subagent[], name: string): Subagent[] {
  const handle = name.toLowerCase().replaceAll(/[\s`"'#]/g, "");
  return running.filter(({ id }) => handle === "all" || subagentHandle(id) === handle);
}

/** A Markdown list. The tasks are a model's text, which stays text in a code span. */
export function describeSubagents(running: Subagent[]): string {
  const lines = running.map(({ id, label, ageMs, ancestors: [parent = "", ...above] }) => {
    const age = ageMs < 120_000 ? `${Math.round(ageMs / 1000)} s` : `${Math.round(ageMs / 60_000)} min`;
    const origin = above.length > 0 ? `, for \`${subagentHandle(parent)}\`` : "";
    return `- \`${subagentHandle(id)}\` (${age}${origin}): \`${label.replaceAll("`", "'")}\``;
  });
  return lines.join("\n") || "No subagent is running.";
}
