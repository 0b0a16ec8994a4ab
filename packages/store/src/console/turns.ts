import type { Chat, Reply, TurnOutcome } from "@picofleet/protocol";
import { and, asc, desc, eq, getTableColumns, isNotNull, like, lt, type SQL, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../statement.ts";

const FAILURES: TurnOutcome[] = ["budget", "model", "crashed", "attachment", "unroutable", "notice"];

export const IS_FAILED: SQL = sql.raw(`outcome in (${FAILURES.map((each) => `'${each}'`).join(", ")})`);

/** They overlap: a notice of a failure can be undelivered too. */
const GROUPS = {
  answered: sql`outcome = 'answered' and delivery = 'sent'`,
  "under-way": sql`(outcome = 'open' or delivery = 'pending')`,
  failed: IS_FAILED,
  undelivered: sql`delivery in ('dead', 'dropped')`,
  "turned-away": sql`outcome in ('stranger', 'rate-limited')`,
  silent: sql`outcome in ('silent', 'stopped')`,
  any: undefined,
};

export interface TurnFilter {
  cursor?: string;
  limit: number;
  person?: string;
  account?: string;
  outcome?: keyof typeof GROUPS;
}

export type TurnRow = Awaited<ReturnType<typeof selectOne>>[number];

/** Where the session of an open turn stands. */
export interface Standing {
  owner: string | null;
  dueAt: number | null;
  parked: number;
  now: number;
  isInInbox: boolean;
}

type Page = { before: string; limit: number; account: string; person: string; pattern: string };

function selectRecords({ db, t: { turns, people, sessions } }: Query) {
  const personName = sql<string | null>`(select name from ${people} where people.id = turns.person_id)`;
  const conversation = sql<
    string | null
  >`(select id from ${sessions} where sessions.id = turns.session_id and side is null)`;
  return db.select({ ...getTableColumns(turns), personName, conversation }).from(turns);
}

const selectOne = statement((query: Query<{ id: string }>) =>
  selectRecords(query).where(eq(query.t.turns.id, query.p.id)),
);

function pageIn(group: SQL | undefined) {
  return statement((query: Query<Page>) => {
    const { t, p, matches } = query;
    const named = sql`select id from ${t.people} where id = ${p.person} or ${matches(sql`name`, p.pattern)}`;
    const isTheirs = sql`(${p.person} = '' or sender_id = ${p.person} or person_id in (${named}))`;
    return selectRecords(query)
      .where(and(lt(t.turns.id, p.before), group, sql`(${p.account} = '' or account = ${p.account})`, isTheirs))
      .orderBy(desc(t.turns.id))
      .limit(sql.placeholder("limit"));
  });
}

const selectPages = new Map(Object.entries(GROUPS).map(([name, group]) => [name, pageIn(group)]));

const selectSession = statement(({ db, t: { sessions }, p, now }: Query<{ id: string }>) =>
  db
    .select({ owner: sessions.owner, dueAt: sessions.dueAt, parked: sessions.parked, now: sql`${now}`.mapWith(Number) })
    .from(sessions)
    .where(eq(sessions.id, p.id)),
);

const selectItem = statement(({ db, t: { inbox }, p }: Query<{ id: string; pattern: string }>) =>
  db
    .select({ id: inbox.id })
    .from(inbox)
    .where(and(eq(inbox.sessionId, p.id), like(inbox.item, p.pattern)))
    .limit(1),
);

const selectFirstInLine = statement(({ db, t: { outbox }, p }: Query<{ chat: string }>) =>
  db
    .select({ error: outbox.error, reply: outbox.reply })
    .from(outbox)
    .where(and(eq(outbox.chat, p.chat), isNotNull(outbox.dueAt)))
    .orderBy(asc(outbox.id))
    .limit(1),
);

export async function listTurnRows(tx: Transaction, filter: TurnFilter): Promise<TurnRow[]> {
  // No id begins with a "z" for the next three thousand years.
  const { cursor: before = "z", limit, person = "", account = "", outcome = "any" } = filter;
  const pattern = `%${person.replaceAll(/[!%_]/g, "!$&")}%`;
  return (await selectPages.get(outcome)?.(tx, { before, limit, person, pattern, account })) ?? [];
}

export async function findTurnRow(tx: Transaction, id: string): Promise<TurnRow | undefined> {
  return (await selectOne(tx, { id }))[0];
}

/** Undefined if its session is gone. */
export async function standingOf(tx: Transaction, { id, sessionId }: TurnRow): Promise<Standing | undefined> {
  if (!sessionId) return undefined;
  const [session] = await selectSession(tx, { id: sessionId });
  const items = await selectItem(tx, { id: sessionId, pattern: `%"record":"${id}"%` });
  return session && { ...session, isInInbox: items.length > 0 };
}

/** The reply that all others in that chat wait for. */
export async function firstInLine(
  tx: Transaction,
  chat: string,
): Promise<{ error: string | null; reply: Reply } | undefined> {
  const [row] = await selectFirstInLine(tx, { chat });
  return row && { error: row.error, reply: JSON.parse(row.reply) };
}

/** The reverse of `chatKey`. */
export function chatOf(key: string): Chat {
  const [, kind, id, thread] = JSON.parse(key);
  return { kind, id, thread: thread || undefined };
}
