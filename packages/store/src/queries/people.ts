import { OPERATOR, type Role, type Sender, TERMINAL_ACCOUNT, WEB_ACCOUNT } from "@picofleet/protocol";
import { and, asc, eq, isNotNull, ne, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../statement.ts";
import { newId } from "./ids.ts";

const RATE_WINDOW_MS = 60_000;

type IdentityKey = { account: string; senderId: string };

export interface Identity {
  personId: string;
  role: Role;
  paired: boolean;
  vouched: boolean;
  removed: boolean;
  /** As set with `/timezone`. */
  zone: string | null;
  /** Messages in the current minute, this one included. */
  recentMessages: number;
}

/** One identity with its person. Somebody who has linked several is several of these. */
export interface Person extends IdentityKey {
  personId: string;
  name: string;
  role: Role;
  username: string | null;
  pairedAt: number | null;
  vouchedAt: number | null;
  removedAt: number | null;
}

/** Dollars and tokens, under the names that the config's budgets have. Text means "unlimited". */
export type OwnBudget = Partial<Record<`${"daily" | "monthly"}_${"usd" | "tokens"}`, number | string>>;

const isIdentity = ({ t, p }: Query<IdentityKey>) =>
  and(eq(t.identities.account, p.account), eq(t.identities.senderId, p.senderId));

const countInWindow = statement((query: Query<IdentityKey & { username: string | null }>) => {
  const { db, t, now } = query;
  const { windowStart, windowCount, personId, pairedAt, vouchedAt } = t.identities;
  const current = sql`${now} between ${windowStart} and ${windowStart} + ${RATE_WINDOW_MS}`;
  return db
    .update(t.identities)
    .set({
      username: query.p.username,
      windowStart: sql`case when ${current} then ${windowStart} else ${now} end`,
      windowCount: sql`case when ${current} then ${windowCount} + 1 else 1 end`,
    })
    .where(isIdentity(query))
    .returning({
      personId,
      pairedAt,
      vouchedAt,
      windowCount,
      removedAt: sql<unknown>`(select removed_at from ${t.people} where id = person_id)`,
      role: sql<Role>`(select role from ${t.people} where id = person_id)`,
      zone: sql<string | null>`(select zone from ${t.people} where id = person_id)`,
    });
});

const insertPerson = statement(({ db, t, p, now }: Query<{ id: string; name: string; role: Role }>) =>
  db.insert(t.people).values({ id: p.id, name: p.name, role: p.role, createdAt: now }),
);

const deletePerson = statement(({ db, t, p }: Query<{ id: string }>) =>
  db.delete(t.people).where(eq(t.people.id, p.id)),
);

const insertIdentity = statement(({ db, t, p }: Query<IdentityKey & { personId: string }>) =>
  db
    .insert(t.identities)
    .values({ account: p.account, senderId: p.senderId, personId: p.personId, windowStart: 0, windowCount: 0 })
    .onConflictDoNothing()
    .returning({ personId: t.identities.personId }),
);

const updatePaired = statement((query: Query<IdentityKey>) =>
  query.db
    .update(query.t.identities)
    .set({ pairedAt: query.now, vouchedAt: null })
    .where(isIdentity(query))
    .returning({ personId: query.t.identities.personId }),
);

const clearPaired = statement((query: Query<IdentityKey>) =>
  query.db
    .update(query.t.identities)
    .set({ pairedAt: null })
    .where(and(isIdentity(query), isNotNull(query.t.identities.pairedAt)))
    .returning({ personId: query.t.identities.personId }),
);

export const updateRole = statement(({ db, t, p }: Query<{ id: string; role: Role }>) =>
  db.update(t.people).set({ role: p.role }).where(eq(t.people.id, p.id)),
);

const demoteToMember = statement(({ db, t, p }: Query<{ id: string }>) =>
  db
    .update(t.people)
    .set({ role: "member" })
    .where(and(eq(t.people.id, p.id), ne(t.people.role, "guest"))),
);

const selectPersonId = statement((query: Query<IdentityKey>) =>
  query.db.select({ id: query.t.identities.personId }).from(query.t.identities).where(isIdentity(query)),
);

const selectPerson = statement(({ db, t, p }: Query<{ id: string }>) =>
  db.select({ name: t.people.name, role: t.people.role }).from(t.people).where(eq(t.people.id, p.id)),
);

const selectBudget = statement(({ db, t, p }: Query<{ id: string }>) =>
  db.select({ budget: t.people.budget }).from(t.people).where(eq(t.people.id, p.id)),
);

const selectMerged = statement(({ db, t, p }: Query<{ id: string }>) =>
  db.select({ id: t.people.id }).from(t.people).where(eq(t.people.mergedInto, p.id)),
);

const withPeople = ({ db, t }: Query) =>
  db
    .select({
      personId: t.people.id,
      name: t.people.name,
      role: t.people.role,
      account: t.identities.account,
      senderId: t.identities.senderId,
      username: t.identities.username,
      pairedAt: t.identities.pairedAt,
      vouchedAt: t.identities.vouchedAt,
      removedAt: t.people.removedAt,
    })
    .from(t.identities)
    .innerJoin(t.people, eq(t.people.id, t.identities.personId));

const selectPeople = statement((query: Query) => withPeople(query).orderBy(asc(query.t.people.createdAt)));

const selectInRole = statement((query: Query<{ role: Role }>) =>
  withPeople(query).where(eq(query.t.people.role, query.p.role)).orderBy(asc(query.t.people.createdAt)),
);

const selectOwnIdentities = statement((query: Query<{ id: string }>) =>
  withPeople(query).where(eq(query.t.identities.personId, query.p.id)).orderBy(asc(query.t.identities.account)),
);

const selectIdentity = statement((query: Query<IdentityKey>) => withPeople(query).where(isIdentity(query)));

const selectIdentities = statement(({ db, t: { identities }, p }: Query<{ personId: string }>) =>
  db
    .select({ account: identities.account, senderId: identities.senderId })
    .from(identities)
    .where(eq(identities.personId, p.personId)),
);

/** Counts a message against its sender's rate, and says who they are. Undefined for a sender never admitted. */
export async function countMessage(
  tx: Transaction,
  account: string,
  senderId: string,
  username?: string,
): Promise<Identity | undefined> {
  const [row] = await countInWindow(tx, { account, senderId, username: username?.replaceAll(/\p{Cc}/gu, "") ?? null });
  return (
    row && {
      personId: row.personId,
      role: row.role,
      zone: row.zone,
      paired: row.pairedAt !== null,
      vouched: row.vouchedAt !== null,
      removed: row.removedAt !== null,
      recentMessages: row.windowCount,
    }
  );
}

/** Makes the sender a person of their own, unless they already are one. */
export async function addPerson(tx: Transaction, account: string, sender: Sender, role: Role): Promise<void> {
  const id = newId();
  await insertPerson(tx, { id, role, name: sender.name.replaceAll(/\p{Cc}/gu, "") });
  const added = await insertIdentity(tx, { account, senderId: sender.id, personId: id });
  if (added.length === 0) await deletePerson(tx, { id });
}

/** Does nothing if the sender is somebody already. */
export async function addIdentity(tx: Transaction, account: string, senderId: string, personId: string): Promise<void> {
  await insertIdentity(tx, { account, senderId, personId });
}

/** A person who is admitted without any chat app. Gives their id. */
export async function addWebPerson(tx: Transaction, name: string, role: Role): Promise<string> {
  const id = newId();
  await insertPerson(tx, { id, name, role });
  await addIdentity(tx, WEB_ACCOUNT, id, id);
  await updatePaired(tx, { account: WEB_ACCOUNT, senderId: id });
  return id;
}

/** The owner behind the terminal and the console's token, who is made when first needed. */
export async function operatorId(tx: Transaction): Promise<string> {
  const [known] = await selectPersonId(tx, { account: TERMINAL_ACCOUNT, senderId: OPERATOR.id });
  if (known) return known.id;
  await addPerson(tx, TERMINAL_ACCOUNT, OPERATOR, "owner");
  return operatorId(tx);
}

export async function pairPerson(tx: Transaction, account: string, sender: Sender, role: Role): Promise<void> {
  await addPerson(tx, account, sender, role);
  for (const { personId } of await updatePaired(tx, { account, senderId: sender.id })) {
    await updateRole(tx, { id: personId, role });
  }
}

/** Undefined if they have been erased. */
export async function nameAndRole(tx: Transaction, id: string): Promise<Pick<Person, "name" | "role"> | undefined> {
  return (await selectPerson(tx, { id }))[0];
}

/** Their history and files are kept, and a guest stays a guest. False if no such sender is paired. */
export async function unpairPerson(tx: Transaction, account: string, senderId: string): Promise<boolean> {
  const [row] = await clearPaired(tx, { account, senderId });
  if (row) await demoteToMember(tx, { id: row.personId });
  return row !== undefined;
}

export function listPeople(tx: Transaction): Promise<Person[]> {
  return selectPeople(tx, {});
}

export function listPeopleInRole(tx: Transaction, role: Role): Promise<Person[]> {
  return selectInRole(tx, { role });
}

export function listIdentities(tx: Transaction, personId: string): Promise<Person[]> {
  return selectOwnIdentities(tx, { id: personId });
}

export function identitiesOf(tx: Transaction, personId: string): Promise<IdentityKey[]> {
  return selectIdentities(tx, { personId });
}

export async function findIdentity(tx: Transaction, account: string, senderId: string): Promise<Person | undefined> {
  return (await selectIdentity(tx, { account, senderId }))[0];
}

/** The ids that logs have for them from before they were linked. */
export async function formerIds(tx: Transaction, personId: string): Promise<string[]> {
  return (await selectMerged(tx, { id: personId })).map(({ id }) => id);
}

export async function ownBudgetOf(tx: Transaction, personId: string): Promise<OwnBudget | undefined> {
  const [row] = await selectBudget(tx, { id: personId });
  return row?.budget ? JSON.parse(row.budget) : undefined;
}

/** For each kind of limit the lower, where any number is lower than "unlimited". */
export function stricterBudget(one: OwnBudget = {}, other: OwnBudget = {}): OwnBudget {
  const merged = { ...other, ...one };
  for (const key of Object.keys(merged) as (keyof OwnBudget)[]) {
    const numbers = [one[key], other[key]].filter((value) => typeof value === "number");
    if (numbers.length > 0) merged[key] = Math.min(...numbers);
  }
  return merged;
}
