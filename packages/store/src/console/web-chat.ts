import { chatKey, type Reply, type Route } from "@picofleet/protocol";
import { and, count, desc, eq, gt, gte, lt, lte, max, sql } from "drizzle-orm";
import { only, type Query, statement, type Transaction } from "../statement.ts";

export interface WebMessageRow {
  id: number;
  key: string;
  through: number;
  /** JSON. */
  content: string;
  createdAt: number;
}

export interface WebPreview {
  position: number;
  text: string;
}

type Session = { sessionId: string };
type Keyed = { personId: string; key: string };
type NewMessage = Session & Keyed & { through: number; content: string };

const selectChat = statement(({ db, t: { sessions }, p }: Query<{ key: string }>) =>
  db
    .select({ id: sessions.id, scopeId: sessions.scopeId, currentTopic: sessions.currentTopic })
    .from(sessions)
    .where(eq(sessions.key, p.key)),
);

const selectProgress = statement(({ db, t: { sessions }, p }: Query<Session>) =>
  db
    .select({ logLength: sessions.logLength, dueAt: sessions.dueAt })
    .from(sessions)
    .where(eq(sessions.id, p.sessionId)),
);

const selectReply = statement(({ db, t: { outbox }, p }: Query<{ id: number; chat: string }>) =>
  db
    .select({ sessionId: outbox.sessionId, reply: outbox.reply })
    .from(outbox)
    .where(and(eq(outbox.id, p.id), eq(outbox.chat, p.chat))),
);

const selectByKey = statement(({ db, t: { webMessages: messages }, p }: Query<Keyed>) =>
  db
    .select({ id: messages.id })
    .from(messages)
    .where(and(eq(messages.personId, p.personId), eq(messages.key, p.key))),
);

const selectNewest = statement(({ db, t: { webMessages: messages }, p }: Query<Session>) => {
  const newest = db
    .select({ id: max(messages.id) })
    .from(messages)
    .where(eq(messages.sessionId, p.sessionId));
  return db
    .select({ id: messages.id, through: messages.through })
    .from(messages)
    .where(eq(messages.id, sql`(${newest})`));
});

type Range = Session & { from: number; before: number; limit: number };

const selectRange = statement(({ db, t: { webMessages: messages }, p }: Query<Range>) => {
  const { id, key, through, content, createdAt } = messages;
  return db
    .select({ id, key, through, content, createdAt })
    .from(messages)
    .where(and(eq(messages.sessionId, p.sessionId), gte(id, p.from), lt(id, p.before)))
    .orderBy(desc(id))
    .limit(sql.placeholder("limit"));
});

const countLastMinute = statement(({ db, t: { webMessages: messages }, p, now }: Query<{ personId: string }>) => {
  // Concatenated, so that the index by age is used, and not the person's whole history.
  const isTheirs = sql`${messages.personId} || '' = ${p.personId} and ${messages.content} like '{"from":"person"%'`;
  return db
    .select({ total: count() })
    .from(messages)
    .where(and(gt(messages.createdAt, sql`${now} - 60000`), isTheirs));
});

const insertMessage = statement(({ db, t, p, now }: Query<NewMessage>) =>
  db
    .insert(t.webMessages)
    .values({
      ...{ sessionId: p.sessionId, personId: p.personId, key: p.key },
      ...{ through: p.through, content: p.content, createdAt: now },
    })
    .onConflictDoNothing(),
);

const upsertPreview = statement(({ db, t, p, now }: Query<Session & { position: number; text: string }>) => {
  const preview = { position: p.position, text: p.text, createdAt: now };
  return db
    .insert(t.webPreviews)
    .values({ sessionId: p.sessionId, ...preview })
    .onConflictDoUpdate({
      target: t.webPreviews.sessionId,
      set: preview,
      setWhere: lte(t.webPreviews.position, p.position),
    });
});

const selectPreview = statement(({ db, t, p }: Query<Session>) =>
  db.select().from(t.webPreviews).where(eq(t.webPreviews.sessionId, p.sessionId)),
);

const deletePreview = statement(({ db, t: { webPreviews: previews }, p }: Query<Session & { through: number }>) =>
  db.delete(previews).where(and(eq(previews.sessionId, p.sessionId), lt(previews.position, p.through))),
);

/** The chat's first session, without locking or making it. */
export async function findWebChat(
  tx: Transaction,
  agent: string,
  { account, chat }: Route,
): Promise<{ id: string; scopeId: string; currentTopic: string | null } | undefined> {
  return (await selectChat(tx, { key: JSON.stringify([agent, chat.id]) + chatKey(account, chat) }))[0];
}

/** `isDue` is false for a session that is idle, or only waits. */
export async function progressOf(tx: Transaction, sessionId: string): Promise<{ logLength: number; isDue: boolean }> {
  const [row] = await selectProgress(tx, { sessionId });
  return { logLength: row?.logLength ?? 0, isDue: typeof row?.dueAt === "number" };
}

/** Undefined once it has been delivered or erased. */
export async function findUnsentReply(
  tx: Transaction,
  { account, chat }: Route,
  id: number,
): Promise<{ sessionId: string | null; reply: Reply } | undefined> {
  const [row] = await selectReply(tx, { id, chat: chatKey(account, chat) });
  return row && { sessionId: row.sessionId, reply: JSON.parse(row.reply) };
}

export async function hasWebMessage(tx: Transaction, personId: string, key: string): Promise<boolean> {
  return (await selectByKey(tx, { personId, key })).length > 0;
}

/** Both are 0 for a topic without messages. */
export async function newestWebMessage(tx: Transaction, sessionId: string): Promise<{ id: number; through: number }> {
  return (await selectNewest(tx, { sessionId }))[0] ?? { id: 0, through: 0 };
}

/** Newest first. */
export function readWebMessages(
  tx: Transaction,
  sessionId: string,
  { from = 0, before = Number.MAX_SAFE_INTEGER, limit }: { from?: number; before?: number; limit: number },
): Promise<WebMessageRow[]> {
  return selectRange(tx, { sessionId, from, before, limit });
}

export async function countWebMessagesInMinute(tx: Transaction, personId: string): Promise<number> {
  return only(await countLastMinute(tx, { personId })).total;
}

/** For a locked session. A preview of what the message tells goes. */
export async function addWebMessage(tx: Transaction, message: NewMessage): Promise<void> {
  await insertMessage(tx, message);
  await deletePreview(tx, { sessionId: message.sessionId, through: message.through });
}

/** For a locked session. One that a message has overtaken is dropped. */
export async function saveWebPreview(
  tx: Transaction,
  sessionId: string,
  { position, text }: WebPreview,
): Promise<void> {
  if (position < (await newestWebMessage(tx, sessionId)).through) return;
  await upsertPreview(tx, { sessionId, position, text: JSON.stringify(text) });
}

export async function readWebPreview(tx: Transaction, sessionId: string): Promise<WebPreview | undefined> {
  const [row] = await selectPreview(tx, { sessionId });
  return row && { position: row.position, text: JSON.parse(row.text) };
}
