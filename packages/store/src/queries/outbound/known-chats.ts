// The chats that can be sent to unasked: those in which somebody who was let in has written.
import { chatKey, type Route } from "@picofleet/protocol";
import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { asGroupOwner, asOwner, isOwnedBy } from "../own-scopes.ts";
import { listIdentities, listPeople, type Person } from "../people.ts";

export interface KnownChat {
  route: Route;
  /** Set for a direct chat. */
  person: Person | undefined;
  /** The conversation that the chat is in now, for each agent that has answered there. */
  sessionIds: string[];
}

type SessionRow = { id: string; key: string; route: string; scopeKey: string };

const sessionsWhere = ({ db, t: { sessions, scopes } }: Query, condition?: SQL) =>
  db
    .select({
      id: sql<string>`coalesce(${sessions.currentTopic}, ${sessions.id})`,
      key: sessions.key,
      route: sessions.route,
      scopeKey: scopes.key,
    })
    .from(sessions)
    .innerJoin(scopes, eq(scopes.id, sessions.scopeId))
    .where(and(isNull(sessions.parentId), condition));

const selectAll = statement((query: Query) => sessionsWhere(query));

const selectOwned = statement((query: Query<{ owner: string }>) => sessionsWhere(query, isOwnedBy(query.p.owner)));

/** Every chat and thread. It reads all sessions and people. */
export async function knownChats(tx: Transaction): Promise<KnownChat[]> {
  return asChats(await selectAll(tx, {}), await listPeople(tx));
}

export async function knownChatsOfPerson(tx: Transaction, personId: string): Promise<KnownChat[]> {
  return asChats(await selectOwned(tx, { owner: asOwner(personId) }), await listIdentities(tx, personId));
}

/** The group and its threads. `id` is spelled as its platform does. */
export async function knownChatsOfGroup(tx: Transaction, account: string, id: string): Promise<KnownChat[]> {
  return asChats(await selectOwned(tx, { owner: asGroupOwner(account, id) }), []);
}

function asChats(rows: SessionRow[], identities: Person[]): KnownChat[] {
  const people = new Map(identities.map((person) => [`${person.account} ${person.personId}`, person]));
  const chats = new Map<string, KnownChat>();
  for (const row of rows) {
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
