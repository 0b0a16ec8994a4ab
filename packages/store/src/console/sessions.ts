// Conversations, which are the sessions that are neither a subagent nor a side turn.
import type { Route } from "@picofleet/protocol";
import { and, asc, desc, eq, gte, lte, type SQL, sql } from "drizzle-orm";
import { readLogRange, type StoredEntry } from "../queries/history/log.ts";
import { asOwner, isOwnedBy, scopesOf } from "../queries/own-scopes.ts";
import { type Query, statement, type Transaction } from "../statement.ts";

/** A page of entries ends early past this size. */
const PAGE_BYTES = 512_000;
/** How far back a conversation's last message is looked for. */
const RECENT_ENTRIES = 100;

export interface Conversation {
  id: string;
  agent: string;
  scopeId: string;
  route: Route;
  /** Undefined in a group. */
  personId: string | undefined;
  topic: string | undefined;
  logLength: number;
  /** 0 if that is not known. */
  activeAt: number;
  busy: boolean;
}

export interface EntryPage {
  entries: StoredEntry[];
  /** The position at which the next page begins, if there is one. */
  next: number | undefined;
}

/** The last of the page before. */
export type Place = Pick<Conversation, "activeAt" | "id">;
type Page = Place & { limit: number };

/** These two are as in the index `sessions_by_activity`. */
const IS_CONVERSATION = sql`sessions.parent_id is null and sessions.side is null`;
const ACTIVE_AT = sql`coalesce(sessions.active_at, 0)`;

const START: Place = { activeAt: Number.MAX_SAFE_INTEGER, id: "" };

function selectWhere({ db, t: { sessions } }: Query, which: SQL | undefined) {
  const { id, agent, scopeId, route, logLength, dueAt, parked } = sessions;
  return db
    .select({
      ...{ id, agent, scopeId, route, logLength, dueAt, parked },
      activeAt: sql`${ACTIVE_AT}`.mapWith(Number),
      scopeKey: sql<string>`(select key from scopes where scopes.id = sessions.scope_id)`,
      topic: sql<string | null>`(select name from topics where topics.session_id = sessions.id)`,
    })
    .from(sessions)
    .where(and(IS_CONVERSATION, which));
}

function isOfPerson(owner: SQL): SQL {
  return sql`sessions.role is not null and sessions.scope_id in (select id from scopes where ${isOwnedBy(owner)})`;
}

function selectPage(query: Query<Page>, activeAt: SQL, which?: SQL) {
  const { t, p } = query;
  const isLater = sql`${activeAt} <= ${p.activeAt} and (${activeAt} < ${p.activeAt} or sessions.id < ${p.id})`;
  return selectWhere(query, and(sql`sessions.log_length > 0`, isLater, which))
    .orderBy(desc(activeAt), desc(t.sessions.id))
    .limit(p.limit as never);
}

const selectAll = statement((query: Query<Page>) => selectPage(query, ACTIVE_AT));

/** `+ 0` keeps the database from walking everybody's in their order, to find the few that are theirs. */
const selectOfPerson = statement((query: Query<Page & { owner: string }>) =>
  selectPage(query, sql`${ACTIVE_AT} + 0`, isOfPerson(query.p.owner)),
);

const selectOne = statement((query: Query<{ id: string }>) => selectWhere(query, eq(query.t.sessions.id, query.p.id)));

type From = { id: string; from: number; limit: number };

function selectSizes({ db, t: { log }, p }: Query<From>, order: "oldest" | "newest") {
  const [isFrom, direction] = order === "oldest" ? [gte, asc] : [lte, desc];
  return db
    .select({ position: log.position, bytes: sql`octet_length(${log.entry})`.mapWith(Number) })
    .from(log)
    .where(and(eq(log.sessionId, p.id), isFrom(log.position, p.from)))
    .orderBy(direction(log.position))
    .limit(p.limit as never);
}

const SIZES = {
  oldest: statement((query: Query<From>) => selectSizes(query, "oldest")),
  newest: statement((query: Query<From>) => selectSizes(query, "newest")),
};

const selectLastMessage = statement(({ db, t: { log }, p }: Query<{ id: string; from: number }>) => {
  const isMessage = sql`entry like '{"type":"user",%' and entry not like '{"type":"user","event"%'`;
  return db
    .select({ entry: log.entry })
    .from(log)
    .where(and(eq(log.sessionId, p.id), gte(log.position, p.from), isMessage))
    .orderBy(desc(log.position))
    .limit(1);
});

function personIn(scopeKey: string): string | undefined {
  const parts: string[] = JSON.parse(scopeKey);
  return parts.length === 2 ? parts[1] : undefined;
}

function asConversation(stored: Awaited<ReturnType<typeof selectOne>>[number]): Conversation {
  const { route, scopeKey, topic, dueAt, parked, ...row } = stored;
  return {
    ...row,
    route: JSON.parse(route),
    personId: personIn(scopeKey),
    topic: topic === null ? undefined : JSON.parse(topic),
    busy: dueAt !== null || parked === 1,
  };
}

/** The latest first. Without a person, everybody's and the groups'. */
export async function listConversations(
  tx: Transaction,
  { personId, after = START, limit }: { personId?: string; after?: Place; limit: number },
): Promise<Conversation[]> {
  const page = { ...after, limit };
  if (personId === undefined) return (await selectAll(tx, page)).map(asConversation);
  return (await selectOfPerson(tx, { ...page, owner: asOwner(personId) })).map(asConversation);
}

export async function findConversation(tx: Transaction, id: string): Promise<Conversation | undefined> {
  return (await selectOne(tx, { id })).map(asConversation)[0];
}

/** One for each agent that they have written to directly. */
export async function directScopeIds(tx: Transaction, personId: string): Promise<string[]> {
  return (await scopesOf(tx, personId)).map(({ id }) => id);
}

export async function lastSaidIn(tx: Transaction, { id, logLength }: Conversation): Promise<string | undefined> {
  const [row] = await selectLastMessage(tx, { id, from: logLength - RECENT_ENTRIES });
  return row && JSON.parse(row.entry).text;
}

export async function readEntries(
  tx: Transaction,
  { id, order, limit, ...page }: { id: string; order: "oldest" | "newest"; limit: number; from?: number },
): Promise<EntryPage> {
  const from = page.from ?? (order === "oldest" ? 0 : Number.MAX_SAFE_INTEGER);
  const sizes = await SIZES[order](tx, { id, from, limit: limit + 1 });
  const positions: number[] = [];
  let total = 0;
  for (const { position, bytes } of sizes) {
    if (positions.length === limit || total > PAGE_BYTES) break;
    positions.push(position);
    total += bytes;
  }
  const entries =
    positions.length > 0 ? await readLogRange(tx, id, Math.min(...positions), Math.max(...positions)) : [];
  return { entries: order === "oldest" ? entries : entries.reverse(), next: sizes[positions.length]?.position };
}
