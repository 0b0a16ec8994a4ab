// The callers hold the lock on the chat's first session, so a chat's topics change one command at a time.

import { hash } from "node:crypto";
import { asc, eq, type SQL, sql } from "drizzle-orm";
import { type Dialect, only, type Query, statement, type Transaction } from "../../statement.ts";
import { newId } from "../ids.ts";
import { type LockedSession, NEW_SESSION } from "./locking.ts";

const FIRST_NAME = "main";

export interface Topic {
  sessionId: string;
  name: string;
  /** Null for the chat's first conversation, which nobody made. */
  maker: string | null;
  /** True while a turn is waiting or under way. */
  busy: boolean;
  expert: string | null;
}

type TopicRow = { sessionId: string; chat: string; name: string; maker: string | null };
type NewSession = { id: string; key: string; agent: string; scopeId: string; shard: number; route: string };

const selectSession = statement(({ db, t, p }: Query<{ id: string }>) =>
  db.select().from(t.sessions).where(eq(t.sessions.id, p.id)),
);

const selectTopics = statement(({ db, t: { topics, sessions }, p }: Query<{ chat: string }>) =>
  db
    .select({
      sessionId: topics.sessionId,
      name: topics.name,
      maker: topics.maker,
      dueAt: sessions.dueAt,
      parked: sessions.parked,
      expert: sessions.expert,
    })
    .from(topics)
    .innerJoin(sessions, eq(sessions.id, topics.sessionId))
    .where(eq(topics.chat, p.chat))
    .orderBy(asc(topics.position)),
);

const insertSession = statement(({ db, t, p }: Query<NewSession & { role: string | null }>) =>
  db.insert(t.sessions).values({
    id: p.id,
    key: p.key,
    agent: p.agent,
    scopeId: p.scopeId,
    shard: p.shard,
    route: p.route,
    role: p.role,
    ...NEW_SESSION,
  }),
);

const upsertTopic = statement(({ db, t, p }: Query<TopicRow>) => {
  const position = sql`(select coalesce(max(position), 0) + 1 from ${t.topics} where chat = ${p.chat})`;
  return db
    .insert(t.topics)
    .values({ sessionId: p.sessionId, chat: p.chat, position, name: p.name, maker: p.maker })
    .onConflictDoUpdate({ target: t.topics.sessionId, set: { name: p.name } });
});

const updateCurrent = statement(({ db, t, p }: Query<{ id: string; topic: string | null }>) =>
  db.update(t.sessions).set({ currentTopic: p.topic }).where(eq(t.sessions.id, p.id)),
);

/** For a statement on `sessions`: the name of the row's topic if its chat is in another, and otherwise null. */
export function leftTopic({ t }: Dialect): SQL<string | null> {
  const named = sql`select topics.name from ${t.topics} join ${t.sessions} as chat_session on chat_session.key = topics.chat
    where topics.session_id = sessions.id and coalesce(chat_session.current_topic, chat_session.id) <> sessions.id`;
  const first = sql.raw(`'${JSON.stringify(FIRST_NAME)}'`);
  return sql`coalesce((${named}), case when sessions.current_topic is not null then ${first} end)`.mapWith(
    (name: string) => JSON.parse(name),
  );
}

/** The chat's first conversation, and then the others as they were made. */
export async function listTopics(tx: Transaction, chatSessionId: string): Promise<[Topic, ...Topic[]]> {
  const first = only(await selectSession(tx, { id: chatSessionId }));
  const rows = await selectTopics(tx, { chat: first.key });
  const unnamed = { ...first, sessionId: first.id, name: JSON.stringify(FIRST_NAME), maker: null };
  const asTopic = ({ sessionId, name, maker, dueAt, parked, expert }: (typeof rows)[number]): Topic => ({
    sessionId,
    name: JSON.parse(name),
    maker,
    busy: dueAt !== null || parked === 1,
    expert,
  });
  const others = rows.filter(({ sessionId }) => sessionId !== first.id);
  return [asTopic(rows.find(({ sessionId }) => sessionId === first.id) ?? unnamed), ...others.map(asTopic)];
}

/** Makes an empty session in the chat's scope, and returns its id. */
export async function addTopic(tx: Transaction, chatSessionId: string, name: string, maker: string): Promise<string> {
  const { key, agent, scopeId, shard, route, role } = only(await selectSession(tx, { id: chatSessionId }));
  const id = newId();
  await insertSession(tx, { id, key: key + JSON.stringify([id]), agent, scopeId, shard, route, role });
  await upsertTopic(tx, { sessionId: id, chat: key, name: JSON.stringify(name), maker });
  return id;
}

export async function renameTopic(tx: Transaction, chatSessionId: string, topic: Topic, name: string): Promise<void> {
  const { key } = only(await selectSession(tx, { id: chatSessionId }));
  await upsertTopic(tx, { sessionId: topic.sessionId, chat: key, name: JSON.stringify(name), maker: topic.maker });
}

export async function switchTopic(tx: Transaction, chatSessionId: string, sessionId: string): Promise<void> {
  await updateCurrent(tx, { id: chatSessionId, topic: sessionId === chatSessionId ? null : sessionId });
}

/** False if the chat is in that topic already, or has no such topic. */
export async function enterTopic(
  tx: Transaction,
  { id, chatSessionId }: LockedSession,
  topic: string,
): Promise<boolean> {
  const isOther = id !== topic && (await listTopics(tx, chatSessionId)).some(({ sessionId }) => sessionId === topic);
  if (isOther) await switchTopic(tx, chatSessionId, topic);
  return isOther;
}

/** It names one topic for good, whatever is renamed, renumbered or made again in the meantime. */
export function topicCode({ sessionId }: Topic): string {
  return hash("sha256", sessionId).slice(0, 6);
}
