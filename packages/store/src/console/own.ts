// Where a person's own things are.
import type { Route } from "@picofleet/protocol";
import { and, eq, isNull } from "drizzle-orm";
import { isInUse } from "../queries/jobs/people.ts";
import { type Query, statement, type Transaction } from "../statement.ts";

const MAX_CHATS = 200;

const selectScope = statement(({ db, t, p }: Query<{ key: string }>) =>
  db.select({ id: t.scopes.id, shard: t.scopes.shard }).from(t.scopes).where(eq(t.scopes.key, p.key)),
);

const selectChats = statement(({ db, t: { sessions }, p }: Query<{ scopeId: string }>) =>
  db
    .select({ id: sessions.id, route: sessions.route })
    .from(sessions)
    .where(and(eq(sessions.scopeId, p.scopeId), isNull(sessions.parentId), isNull(sessions.side), isInUse))
    .orderBy(sessions.key)
    .limit(MAX_CHATS),
);

/** Undefined if they have not written to that agent. */
export async function ownScope(
  tx: Transaction,
  agent: string,
  personId: string,
): Promise<{ id: string; shard: number } | undefined> {
  return (await selectScope(tx, { key: JSON.stringify([agent, personId]) }))[0];
}

/** A chat is there once for each of its topics, its first session first. */
export async function chatsIn(tx: Transaction, scopeId: string): Promise<{ id: string; route: Route }[]> {
  return (await selectChats(tx, { scopeId })).map(({ id, route }) => ({ id, route: JSON.parse(route) }));
}
