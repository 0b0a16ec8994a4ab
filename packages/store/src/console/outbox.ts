import type { Reply } from "@picofleet/protocol";
import { and, asc, eq, gt, isNotNull, isNull, max, type SQL, sql } from "drizzle-orm";
import { afterDrop } from "../queries/outbound/dead-letters.ts";
import { nameAndRole } from "../queries/people.ts";
import { type Query, statement, type Transaction } from "../statement.ts";

export type ReplyState = "dead" | "waiting";

export interface UnsentReply {
  id: number;
  state: ReplyState;
  reply: Reply;
  error: string | null;
  failures: number;
  unconfirmed: number;
  createdAt: number;
  /** Whose direct chat it is. */
  person: { id: string; name: string } | undefined;
}

type Page = { after: number; state: string; limit: number };
type Row = Awaited<ReturnType<typeof selectOne>>[number];

const STATE: SQL<ReplyState> = sql`case when outbox.due_at is null then 'dead' else 'waiting' end`;

const isOnPage = ({ t, p }: Query<Page>) => and(gt(t.outbox.id, p.after), sql`${p.state} in ('', ${STATE})`);

function selectReplies({ db, t: { outbox, sessions, scopes } }: Query) {
  const { id, reply, error, failures, unconfirmed, createdAt } = outbox;
  return db
    .select({ id, reply, error, failures, unconfirmed, createdAt, state: STATE, scope: scopes.key })
    .from(outbox)
    .leftJoin(sessions, eq(sessions.id, outbox.sessionId))
    .leftJoin(scopes, eq(scopes.id, sessions.scopeId));
}

const selectOne = statement((query: Query<{ id: number }>) =>
  selectReplies(query).where(eq(query.t.outbox.id, query.p.id)),
);

const selectPage = statement((query: Query<Page>) =>
  selectReplies(query).where(isOnPage(query)).orderBy(asc(query.t.outbox.id)).limit(sql.placeholder("limit")),
);

const selectLastId = statement(({ db, t }: Query) => db.select({ id: max(t.outbox.id) }).from(t.outbox));

const isResting = ({ t: { outbox }, p }: Query<{ id: number }>) =>
  and(eq(outbox.id, p.id), isNotNull(outbox.dueAt), isNull(outbox.owner));

const clearWait = statement((query: Query<{ id: number }>) =>
  query.db.update(query.t.outbox).set({ dueAt: 0 }).where(isResting(query)).returning({ id: query.t.outbox.id }),
);

const deleteResting = statement((query: Query<{ id: number }>) =>
  query.db.delete(query.t.outbox).where(isResting(query)).returning({ reply: query.t.outbox.reply }),
);

async function toUnsent(tx: Transaction, { scope, reply, ...row }: Row): Promise<UnsentReply> {
  // A person's scope is an agent and their id. A group's has three parts.
  const parts: string[] = JSON.parse(scope ?? "[]");
  const id = parts.length === 2 ? parts[1] : undefined;
  const name = id === undefined ? undefined : (await nameAndRole(tx, id))?.name;
  return { ...row, reply: JSON.parse(reply), person: id && name !== undefined ? { id, name } : undefined };
}

export async function listUnsent(
  tx: Transaction,
  { after, state = "", limit }: Omit<Page, "state"> & { state?: string },
): Promise<UnsentReply[]> {
  const replies: UnsentReply[] = [];
  for (const row of await selectPage(tx, { after, state, limit })) replies.push(await toUnsent(tx, row));
  return replies;
}

export async function findUnsent(tx: Transaction, id: number): Promise<UnsentReply | undefined> {
  const [row] = await selectOne(tx, { id });
  return row && toUnsent(tx, row);
}

export async function lastReplyId(tx: Transaction): Promise<number> {
  return (await selectLastId(tx, {}))[0]?.id ?? 0;
}

/** False if it is not waiting, or is being sent just now. */
export async function hurryReply(tx: Transaction, id: number): Promise<boolean> {
  return (await clearWait(tx, { id })).length > 0;
}

/** False if it is not waiting, or is being sent just now. */
export async function dropWaitingReply(tx: Transaction, id: number): Promise<boolean> {
  const [row] = await deleteResting(tx, { id });
  if (row) await afterDrop(tx, JSON.parse(row.reply));
  return row !== undefined;
}
