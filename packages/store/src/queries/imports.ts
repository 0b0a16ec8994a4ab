// Bringing in what another gateway had, beside a gateway that may be running.
import { type LogEntry, OperatorError, type Route } from "@picofleet/protocol";
import { and, eq, isNull, like, sql } from "drizzle-orm";
import { only, type Query, statement, type Transaction } from "../statement.ts";
import { readInbox } from "./sessions/inbox.ts";
import { lockSessionById } from "./sessions/locking.ts";

export { newId } from "./ids.ts";

export interface KnownChat {
  route: Route;
  /** Of a direct chat. */
  personId: string | undefined;
}

type Mark = { gateway: string; digest: string; amount: number };
type Id = { id: string };

const selectMarks = statement(({ db, t: { imports }, p }: Query<{ gateway: string }>) =>
  db.select().from(imports).where(eq(imports.gateway, p.gateway)),
);

const insertMark = statement(({ db, t: { imports }, p }: Query<Mark>) =>
  db
    .insert(imports)
    .values({ gateway: p.gateway, digest: p.digest, amount: p.amount })
    .onConflictDoNothing()
    .returning({ digest: imports.digest }),
);

const upsertOwner = statement(({ db, t: { people }, p, now }: Query<Id & { name: string }>) =>
  db
    .insert(people)
    .values({ id: p.id, name: p.name, role: "owner", createdAt: now })
    .onConflictDoUpdate({ target: people.id, set: { role: "owner" } }),
);

const insertIdentity = statement(
  ({ db, t, p }: Query<{ account: string; senderId: string; personId: string; pairedAt: number | null }>) =>
    db
      .insert(t.identities)
      .values({
        account: p.account,
        senderId: p.senderId,
        personId: p.personId,
        pairedAt: p.pairedAt,
        windowStart: 0,
        windowCount: 0,
      })
      .onConflictDoNothing(),
);

const selectChats = statement(({ db, t: { sessions, scopes }, p }: Query<{ pattern: string }>) =>
  db
    .select({ route: sessions.route, key: scopes.key })
    .from(sessions)
    .innerJoin(scopes, eq(scopes.id, sessions.scopeId))
    .where(and(like(sessions.key, p.pattern), isNull(sessions.parentId), isNull(sessions.side))),
);

const selectSession = statement(({ db, t: { sessions }, p }: Query<Id>) =>
  db.select({ length: sessions.logLength }).from(sessions).where(eq(sessions.id, p.id)),
);

const selectShard = statement(({ db, t: { scopes }, p }: Query<Id>) =>
  db.select({ shard: scopes.shard }).from(scopes).where(eq(scopes.id, p.id)),
);

const deleteEntries = statement(({ db, t: { log }, p }: Query<Id>) => db.delete(log).where(eq(log.sessionId, p.id)));

const insertEntry = statement(({ db, t, p }: Query<Id & { position: number; entry: string; at: number }>) =>
  db.insert(t.log).values({ sessionId: p.id, position: p.position, entry: p.entry, createdAt: p.at }),
);

const countEntries = statement(({ db, t: { log }, p }: Query<Id>) =>
  db
    .select({ count: sql`count(*)`.mapWith(Number) })
    .from(log)
    .where(eq(log.sessionId, p.id)),
);

const renameTopic = statement(({ db, t: { topics }, p }: Query<Id & { draft: string }>) =>
  db.update(topics).set({ sessionId: p.draft }).where(eq(topics.sessionId, p.id)),
);

const renameSession = statement(
  ({ db, t: { sessions }, p }: Query<Id & { draft: string; length: number; contextFrom: number }>) =>
    db
      .update(sessions)
      .set({ id: p.draft, logLength: p.length, contextFrom: p.contextFrom })
      .where(eq(sessions.id, p.id)),
);

/** Amounts by digest. */
export async function importedFrom(tx: Transaction, gateway: string): Promise<Map<string, number>> {
  return new Map((await selectMarks(tx, { gateway })).map(({ digest, amount }) => [digest, amount]));
}

/** False if another run has marked it, and so has imported it. */
export async function markImported(tx: Transaction, gateway: string, digest: string, amount = 0): Promise<boolean> {
  return (await insertMark(tx, { gateway, digest, amount })).length > 0;
}

/** Makes that person, if need be, and an owner. An identity that somebody has already stays theirs. */
export async function makeOwner(
  tx: Transaction,
  person: Id & { name: string },
  identities: { account: string; senderId: string; isPaired: boolean }[],
): Promise<void> {
  await upsertOwner(tx, person);
  for (const { isPaired, ...identity } of identities) {
    await insertIdentity(tx, { ...identity, personId: person.id, pairedAt: isPaired ? Date.now() : null });
  }
}

/** Every chat that has a session on the account. */
export async function knownChats(tx: Transaction, account: string): Promise<KnownChat[]> {
  const chats = (await selectChats(tx, { pattern: `%["${account}",%` })).map((row): KnownChat => {
    const route: Route = JSON.parse(row.route);
    return { route, personId: route.chat.kind === "direct" ? JSON.parse(row.key)[1] : undefined };
  });
  return chats.filter(({ route }) => route.account === account);
}

export async function shardOf(tx: Transaction, scopeId: string): Promise<number> {
  return only(await selectShard(tx, { id: scopeId })).shard;
}

/** Locks it, and says whether nothing has ever been said in it. */
export async function isUnused(tx: Transaction, id: string): Promise<boolean> {
  if ((await lockSessionById(tx, id))?.busy !== false) return false;
  return only(await selectSession(tx, { id })).length === 0 && (await readInbox(tx, id)).length === 0;
}

/**
 * A log is written in batches under a `draft` id that no session has, so nobody sees a part of it. The first batch
 * clears what an interrupted run has left.
 */
export async function draftEntries(
  tx: Transaction,
  draft: string,
  first: number,
  entries: { entry: LogEntry; at: number }[],
): Promise<void> {
  if (await isAdopted(tx, draft)) throw overtaken();
  if (first === 0) await deleteEntries(tx, { id: draft });
  for (const [index, { entry, at }] of entries.entries()) {
    await insertEntry(tx, { id: draft, position: first + index, entry: JSON.stringify(entry), at });
  }
}

export async function dropDraft(tx: Transaction, draft: string): Promise<void> {
  if (!(await isAdopted(tx, draft))) await deleteEntries(tx, { id: draft });
}

/** A session that is locked and unused takes the draft's id, which costs the same however long the log is. */
export async function adoptDraft(
  tx: Transaction,
  draft: string,
  id: string,
  log: { length: number; contextFrom: number },
): Promise<void> {
  if (only(await countEntries(tx, { id: draft })).count !== log.length) throw overtaken();
  await renameSession(tx, { id, draft, ...log });
  await renameTopic(tx, { id, draft });
}

async function isAdopted(tx: Transaction, draft: string): Promise<boolean> {
  return (await selectSession(tx, { id: draft })).length > 0;
}

function overtaken(): OperatorError {
  return new OperatorError("Another import is under way. Let it end, and run this again.");
}
