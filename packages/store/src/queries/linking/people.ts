// Making two people one, and taking an identity out of a person again.
import { API_ACCOUNT, OPERATOR, type Role, type Sender, type Signals, WEB_ACCOUNT } from "@picofleet/protocol";
import { and, eq, isNotNull, isNull, sql } from "drizzle-orm";
import { saveBudget, saveName } from "../../console/people.ts";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { moveNaming } from "../erasure/erase.ts";
import { newId } from "../ids.ts";
import { dropPairing } from "../inbound/pairings.ts";
import { addIdentity, listIdentities, ownBudgetOf, type Person, stricterBudget, updateRole } from "../people.ts";
import { lockScopesOf, rehomeStrandedJobs, retireChats } from "./chats.ts";
import { dropLinkRequest } from "./requests.ts";
import { giveScope } from "./scopes.ts";
import { carryUsage, mergeUsage } from "./usage.ts";

/** On these a sender's id is a person's, so a person has at most one identity on each. */
const LOGIN_ACCOUNTS = [WEB_ACCOUNT, API_ACCOUNT];
/** A turn in a group began at most this far back in its log. */
const TURN_ENTRIES = 500;
/** Their rows are merged in another way, are a record of what was, or matter only for minutes. */
const NOT_MOVED = ["usage_totals", "approval_audit", "message_counts", "erasure_requests"];

type Move = { from: string; into: string };
type Key = { account: string; senderId: string };

const isIdentity = ({ t, p }: Query<Key>) =>
  and(eq(t.identities.account, p.account), eq(t.identities.senderId, p.senderId));

const lockIdentities = statement(({ db, t: { identities }, p }: Query<{ id: string }>) =>
  db
    .update(identities)
    .set({ personId: p.id })
    .where(eq(identities.personId, p.id))
    .returning({ account: identities.account, ownRole: identities.ownRole }),
);

const selectWorkInGroups = statement(({ db, t, p }: Query<{ id: string; pattern: string }>) => {
  const said = sql`select 1 from ${t.log} where session_id = sessions.id
    and position >= sessions.log_length - ${TURN_ENTRIES} and entry like ${p.pattern}`;
  const waiting = sql`select 1 from ${t.inbox} where session_id = sessions.id and item like ${p.pattern}`;
  return db
    .select({ id: t.sessions.id })
    .from(t.sessions)
    .where(and(isNotNull(t.sessions.dueAt), sql`(exists (${said}) or exists (${waiting}))`))
    .unionAll(db.select({ id: t.approvals.sessionId }).from(t.approvals).where(eq(t.approvals.personId, p.id)));
});

const keepOwnRole = statement(({ db, t: { identities }, p }: Query<{ id: string; role: Role }>) =>
  db
    .update(identities)
    .set({ ownRole: p.role })
    .where(and(eq(identities.personId, p.id), isNull(identities.ownRole))),
);

const inheritZone = statement(({ db, t: { people }, p }: Query<Move>) =>
  db
    .update(people)
    .set({ zone: sql`coalesce(zone, (select zone from ${people} as other where other.id = ${p.from}))` })
    .where(eq(people.id, p.into)),
);

/** The role is one that no search for an owner or an approver finds. */
const markMerged = statement(({ db, t: { people }, p }: Query<Move>) =>
  db
    .update(people)
    .set({ mergedInto: p.into, role: "guest", budget: null })
    .where(sql`${people.id} = ${p.from} or ${people.mergedInto} = ${p.from}`),
);

const updateTopicMakers = statement(({ db, t, p }: Query<Move>) =>
  db.update(t.topics).set({ maker: p.into }).where(eq(t.topics.maker, p.from)),
);

const deleteIdentity = statement((query: Query<Key>) => query.db.delete(query.t.identities).where(isIdentity(query)));

const inheritPairing = statement((query: Query<Key & { pairedAt: number | null }>) =>
  query.db
    .update(query.t.identities)
    .set({ pairedAt: sql`coalesce(paired_at, ${query.p.pairedAt})` })
    .where(isIdentity(query)),
);

const markVouched = statement((query: Query<Key & { username: string | null }>) =>
  query.db
    .update(query.t.identities)
    .set({ vouchedAt: query.now, username: query.p.username })
    .where(isIdentity(query)),
);

const insertPerson = statement(({ db, t, p, now }: Query<{ id: string; name: string; role: Role }>) =>
  db.insert(t.people).values({ id: p.id, name: p.name, role: p.role, createdAt: now }),
);

const detachIdentity = statement((query: Query<Key & { id: string }>) =>
  query.db
    .update(query.t.identities)
    .set({ personId: query.p.id, vouchedAt: null, ownRole: null })
    .where(isIdentity(query)),
);

/** Until the commit, no message of theirs is routed. Gives the role that each account's identity brought, if lower. */
export async function lockPerson(tx: Transaction, id: string): Promise<Map<string, Role | null>> {
  return new Map((await lockIdentities(tx, { id })).map(({ account, ownRole }) => [account, ownRole]));
}

/** Admits a sender for as long as that person has access. One who is somebody already must be that person. */
export async function vouchFor(tx: Transaction, account: string, sender: Sender, personId: string): Promise<void> {
  await addIdentity(tx, account, sender.id, personId);
  await markVouched(tx, {
    account,
    senderId: sender.id,
    username: sender.username?.replaceAll(/\p{Cc}/gu, "") ?? null,
  });
  await dropPairing(tx, account, sender.id);
}

/**
 * For two locked people. False, with nothing changed, while `leaving` has work under way: a worker holds that person's
 * id and scope for the length of a turn. The one who stays keeps both, so their turns go on.
 */
export async function mergePeople(
  tx: Transaction,
  { leaving, staying, role }: { leaving: Person; staying: Person; role: Role },
  signals: Signals,
): Promise<boolean> {
  const move = { from: leaving.personId, into: staying.personId };
  let scopes = await lockScopesOf(tx, move.from);
  if (scopes.some(({ sessions }) => sessions.some(({ isBusy }) => isBusy))) return false;
  if ((await selectWorkInGroups(tx, { id: move.from, pattern: `%"id":"${move.from}"%` })).length > 0) return false;

  for (const scope of scopes) await retireChats(tx, scope, LOGIN_ACCOUNTS, signals);
  scopes = await lockScopesOf(tx, move.from);
  const orphaned = await loginIdentities(tx, move.from);
  for (const scope of scopes) await giveScope(tx, scope, move.into);
  for (const { account, senderId, pairedAt } of orphaned) {
    await deleteIdentity(tx, { account, senderId });
    await addIdentity(tx, account, move.into, move.into);
    await inheritPairing(tx, { account, senderId: move.into, pairedAt });
  }
  for (const each of [leaving, staying])
    if (each.role !== role) await keepOwnRole(tx, { id: each.personId, role: each.role });
  await updateRole(tx, { id: move.into, role });
  await saveBudget(tx, move.into, stricterBudget(await ownBudgetOf(tx, move.into), await ownBudgetOf(tx, move.from)));
  if (staying.name === OPERATOR.name) await saveName(tx, move.into, leaving.name);
  await inheritZone(tx, move);
  await mergeUsage(tx, move);
  await dropLinkRequest(tx, move.from);
  await updateTopicMakers(tx, move);
  await moveNaming(tx, "person_id", move, NOT_MOVED);
  await markMerged(tx, move);
  await rehomeStrandedJobs(tx, move.into);
  signals.jobs = true;
  return true;
}

async function loginIdentities(tx: Transaction, personId: string): Promise<Person[]> {
  return (await listIdentities(tx, personId)).filter(({ account }) => LOGIN_ACCOUNTS.includes(account));
}

/**
 * For a locked person, who keeps all data. The identity becomes a person of its own, with nothing but their budget and
 * what they have used of it. Gives that person's id.
 */
export async function unlinkIdentity(
  tx: Transaction,
  { account, senderId, personId, username }: Person,
  { day, roles }: { day: number; roles: { leaving: Role; staying: Role } },
  signals: Signals,
): Promise<string> {
  const id = newId();
  await insertPerson(tx, { id, name: username ?? senderId, role: roles.leaving });
  await detachIdentity(tx, { account, senderId, id });
  await updateRole(tx, { id: personId, role: roles.staying });
  await dropLinkRequest(tx, personId);
  for (const scope of await lockScopesOf(tx, personId)) await retireChats(tx, scope, [account], signals);
  await rehomeStrandedJobs(tx, personId);
  await saveBudget(tx, id, await ownBudgetOf(tx, personId));
  await carryUsage(tx, { from: personId, into: id }, day);
  return id;
}
