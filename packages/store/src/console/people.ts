// People as admins see and change them.
import type { Role, Signals } from "@picofleet/protocol";
import { and, eq, isNull, sql } from "drizzle-orm";
import { dropPairing } from "../queries/inbound/pairings.ts";
import { lockScopesOf, stopWork } from "../queries/linking/chats.ts";
import { dropLinkRequest } from "../queries/linking/requests.ts";
import { listIdentities, type OwnBudget, updateRole } from "../queries/people.ts";
import { type Query, statement, type Transaction } from "../statement.ts";
import { endLoginsOf } from "./login/logins.ts";

export interface PersonRow {
  id: string;
  name: string;
  role: Role;
  createdAt: number;
  removedAt: number | null;
  /** Of their last message, to the minute, or the last use of a login. 0 if there was neither. */
  activeAt: number;
  hasBudget: boolean;
}

type Id = { id: string };

function columnsOf({ t: { people, identities, logins } }: Query) {
  const { id, name, role, createdAt, removedAt } = people;
  const times = sql`select window_start as at from ${identities} where person_id = people.id
    union all select used_at from ${logins} where person_id = people.id`;
  const activeAt = sql`(select coalesce(max(at), 0) from (${times}) as times)`.mapWith(Number);
  const hasBudget = sql`case when budget is null then 0 else 1 end`.mapWith((flag) => Number(flag) === 1);
  return { id, name, role, createdAt, removedAt, activeAt, hasBudget };
}

const selectPage = statement((query: Query<{ after: string; pattern: string; role: string; limit: number }>) => {
  const { db, t, p, matches } = query;
  const byIdentity = sql`select person_id from ${t.identities}
    where ${matches(sql`account || ':' || sender_id || ' @' || coalesce(username, '')`, p.pattern)}`;
  const lastName = sql`coalesce((select lower(name) from ${t.people} as last where last.id = ${p.after}), '')`;
  return db
    .select(columnsOf(query))
    .from(t.people)
    .where(
      and(
        isNull(t.people.mergedInto),
        sql`lower(name) >= ${lastName} and (lower(name), people.id) > (${lastName}, ${p.after})`,
        sql`role like ${p.role} and (${matches(sql`name`, p.pattern)} or people.id in (${byIdentity}))`,
      ),
    )
    .orderBy(sql`lower(name)`, t.people.id)
    .limit(sql.placeholder("limit"));
});

const selectOne = statement((query: Query<Id>) => {
  const { db, t, p } = query;
  return db
    .select(columnsOf(query))
    .from(t.people)
    .where(and(eq(t.people.id, p.id), isNull(t.people.mergedInto)));
});

const lockOwners = statement(({ db, t: { people } }: Query) =>
  db.update(people).set({ role: "owner" }).where(eq(people.role, "owner")).returning({ id: people.id }),
);

const clearOwnRoles = statement(({ db, t, p }: Query<Id>) =>
  db.update(t.identities).set({ ownRole: null }).where(eq(t.identities.personId, p.id)),
);

const updateName = statement(({ db, t, p }: Query<Id & { name: string }>) =>
  db.update(t.people).set({ name: p.name }).where(eq(t.people.id, p.id)),
);

const updateBudget = statement(({ db, t, p }: Query<Id & { budget: string | null }>) =>
  db.update(t.people).set({ budget: p.budget }).where(eq(t.people.id, p.id)),
);

const markRemoved = statement(({ db, t, p, now }: Query<Id>) =>
  db.update(t.people).set({ removedAt: now }).where(eq(t.people.id, p.id)),
);

const clearRemoved = statement(({ db, t, p }: Query<Id>) =>
  db.update(t.people).set({ removedAt: null }).where(eq(t.people.id, p.id)),
);

/** By name. `search` is looked for in names, ids and usernames. */
export function pageOfPeople(
  tx: Transaction,
  { after = "", search = "", role, limit }: { after?: string; search?: string; role?: Role; limit: number },
): Promise<PersonRow[]> {
  return selectPage(tx, { after, pattern: `%${search.replaceAll(/[!%_]/g, "!$&")}%`, role: role ?? "%", limit });
}

export async function findPerson(tx: Transaction, id: string): Promise<PersonRow | undefined> {
  return (await selectOne(tx, { id }))[0];
}

/** So that two owners cannot demote each other at once. */
export async function lockOwnerIds(tx: Transaction): Promise<string[]> {
  return (await lockOwners(tx, {})).map(({ id }) => id);
}

/** It holds for all their identities, also after unlinking. */
export async function saveRole(tx: Transaction, id: string, role: Role): Promise<void> {
  await clearOwnRoles(tx, { id });
  await updateRole(tx, { id, role });
}

export async function saveName(tx: Transaction, id: string, name: string): Promise<void> {
  await updateName(tx, { id, name });
}

export async function saveBudget(tx: Transaction, id: string, budget: OwnBudget | undefined): Promise<void> {
  const json = JSON.stringify(budget ?? {});
  await updateBudget(tx, { id, budget: json === "{}" ? null : json });
}

/** Their data stays. Their logins and tokens end, and so does the work in their direct chats. */
export async function removeAccess(tx: Transaction, id: string, signals: Signals): Promise<void> {
  await markRemoved(tx, { id });
  await endLoginsOf(tx, id);
  await dropLinkRequest(tx, id);
  for (const { sessions } of await lockScopesOf(tx, id)) await stopWork(tx, sessions, signals);
}

export async function restoreAccess(tx: Transaction, id: string): Promise<void> {
  await clearRemoved(tx, { id });
  for (const { account, senderId } of await listIdentities(tx, id)) await dropPairing(tx, account, senderId);
}
