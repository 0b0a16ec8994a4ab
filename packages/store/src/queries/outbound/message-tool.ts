// What the message tool needs: the chats that the deployment knows, and each person's rate.
import { chatKey, type Route } from "@picofleet/protocol";
import { and, eq, isNull, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { listPeople, type Person } from "../people.ts";

const RATE_WINDOW_MS = 60_000;

export interface KnownChat {
  route: Route;
  /** Set for a direct chat. */
  person: Person | undefined;
  /** The conversation that the chat is in now, for each agent that has answered there. */
  sessionIds: string[];
}

const selectSessions = statement(({ db, t: { sessions, scopes } }: Query) =>
  db
    .select({
      id: sql<string>`coalesce(${sessions.currentTopic}, ${sessions.id})`,
      key: sessions.key,
      route: sessions.route,
      scopeKey: scopes.key,
    })
    .from(sessions)
    .innerJoin(scopes, eq(scopes.id, sessions.scopeId))
    .where(isNull(sessions.parentId)),
);

const isCurrent = ({ t: { messageCounts }, now }: Query) =>
  sql`${now} between ${messageCounts.windowStart} and ${messageCounts.windowStart} + ${RATE_WINDOW_MS}`;

const selectSent = statement((query: Query<{ personId: string }>) => {
  const { messageCounts } = query.t;
  return query.db
    .select({ sent: messageCounts.sent })
    .from(messageCounts)
    .where(and(eq(messageCounts.personId, query.p.personId), isCurrent(query)));
});

const upsertSent = statement((query: Query<{ personId: string }>) => {
  const { db, t, p, now } = query;
  const { personId, windowStart, sent } = t.messageCounts;
  return db
    .insert(t.messageCounts)
    .values({ personId: p.personId, windowStart: now, sent: 1 })
    .onConflictDoUpdate({
      target: personId,
      set: {
        windowStart: sql`case when ${isCurrent(query)} then ${windowStart} else ${now} end`,
        sent: sql`case when ${isCurrent(query)} then ${sent} + 1 else 1 end`,
      },
    });
});

/** Every chat and thread in which somebody who was let in has written. */
export async function knownChats(tx: Transaction): Promise<KnownChat[]> {
  const people = new Map((await listPeople(tx)).map((person) => [`${person.account} ${person.personId}`, person]));
  const chats = new Map<string, KnownChat>();
  for (const row of await selectSessions(tx, {})) {
    const route: Route = JSON.parse(row.route);
    const key = chatKey(route.account, route.chat);
    // Any other is a topic.
    if (row.key !== row.scopeKey + key) continue;
    const person =
      route.chat.kind === "direct" ? people.get(`${route.account} ${JSON.parse(row.scopeKey)[1]}`) : undefined;
    chats.set(key, { route, person, sessionIds: [...(chats.get(key)?.sessionIds ?? []), row.id] });
  }
  return [...chats.values()];
}

export async function sentThisMinute(tx: Transaction, personId: string): Promise<number> {
  return (await selectSent(tx, { personId }))[0]?.sent ?? 0;
}

export async function countSent(tx: Transaction, personId: string): Promise<void> {
  await upsertSent(tx, { personId });
}
