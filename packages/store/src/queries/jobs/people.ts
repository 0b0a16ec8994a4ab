// The people and chats that jobs act for.
import { API_ACCOUNT, type Role, type Route, TERMINAL_ACCOUNT, WEB_ACCOUNT } from "@picofleet/protocol";
import { and, asc, eq, isNull, type SQL, sql } from "drizzle-orm";
import { type Combined, combined } from "../../lockstep.ts";
import { type Query, statement, type Transaction } from "../../statement.ts";

export interface Creator {
  name: string;
  role: Role;
  zone: string | null;
  removedAt: number | null;
  identities: KnownIdentity[];
}

export interface KnownIdentity {
  account: string;
  senderId: string;
  /** As at their last message. */
  username: string | null;
  pairedAt: number | null;
  /** Its person's. */
  removedAt: number | null;
}

export interface JobChat {
  agent: string;
  scopeId: string;
  route: Route;
}

const selectCreator = combined(
  ({ db, t: { people, identities }, isAmong }: Combined<{ id: string }>) => {
    const { id, name, role, zone, removedAt } = people;
    const { account, senderId, username, pairedAt } = identities;
    return db
      .select({ id, name, role, zone, removedAt, account, senderId, username, pairedAt })
      .from(people)
      .innerJoin(identities, eq(identities.personId, id))
      .where(isAmong(id, "id"));
  },
  (row, { id }) => row.id === id,
);

const selectOwners = statement(({ db, t: { people } }: Query) =>
  db.select({ id: people.id }).from(people).where(eq(people.role, "owner")).orderBy(asc(people.createdAt)),
);

const updateZone = statement(({ db, t: { people }, p }: Query<{ id: string; zone: string | null }>) =>
  db.update(people).set({ zone: p.zone }).where(eq(people.id, p.id)),
);

/** In the key of a session whose chat is no longer its person's. */
export const RETIRED = "retired";

export const isInUse: SQL = sql.raw(`sessions.key not like '%]["${RETIRED}","________________________________"]%'`);

/** A pattern for the routes on that account, or on any. */
export const routesOn = (account = "%"): string => `%"account":"${account}"%`;

/** For an order in which the chats where somebody is most likely to look come first. */
export const likeliestSeen: SQL[] = [API_ACCOUNT, TERMINAL_ACCOUNT, WEB_ACCOUNT].map((account) =>
  sql.raw(`sessions.route like '${routesOn(account)}'`),
);

const selectChats = statement(({ db, t: { sessions, scopes }, p }: Query<{ key: string; routes: string }>) =>
  db
    .select({ scopeId: sessions.scopeId, route: sessions.route })
    .from(scopes)
    .innerJoin(sessions, eq(sessions.scopeId, scopes.id))
    .where(and(eq(scopes.key, p.key), isNull(sessions.parentId), isNull(sessions.side), isInUse))
    // The terminal has a chat for each conversation. A chat itself has a shorter route than any thread of it.
    .orderBy(
      sql`${sessions.route} not like ${p.routes}`,
      ...likeliestSeen,
      sql`${sessions.route} not like '%"id":"default"%'`,
      sql`length(${sessions.route})`,
    )
    .limit(1),
);

/** Undefined if there is no such person. */
export async function findCreator(tx: Transaction, id: string): Promise<Creator | undefined> {
  const identities = await selectCreator(tx, { id });
  const [first] = identities;
  return first && { name: first.name, role: first.role, zone: first.zone, removedAt: first.removedAt, identities };
}

/** The earliest first. */
export async function ownerIds(tx: Transaction): Promise<string[]> {
  return (await selectOwners(tx, {})).map(({ id }) => id);
}

/** Null goes back to the deployment's. */
export async function setZone(tx: Transaction, id: string, zone: string | null): Promise<void> {
  await updateZone(tx, { id, zone });
}

/** `owner` is a person's id, or a group's account and id. Undefined if they have not written to that agent.
 * Of a person's chats, one on `account` comes first. */
export async function findChat(
  tx: Transaction,
  agent: string,
  owner: string[],
  account?: string,
): Promise<JobChat | undefined> {
  const [row] = await selectChats(tx, {
    key: JSON.stringify([agent, ...owner]),
    routes: account ? routesOn(account) : "%",
  });
  return row && { agent, scopeId: row.scopeId, route: JSON.parse(row.route) };
}
