import { and, desc, eq, gt, isNull, lte, ne, or, sql } from "drizzle-orm";
import { newId } from "../../queries/ids.ts";
import { type Query, statement, type Transaction } from "../../statement.ts";
import type { LoginKind } from "../../tables/logins.ts";
import { endInvitationsFrom, endLinksOf } from "./links.ts";
import { hashOf, newSecret } from "./secrets.ts";

/** A use is written down only this often, so that reading seldom costs a commit. */
const USE_EVERY_MS = 60_000;

export type Login = Awaited<ReturnType<typeof selectLogins>>[number];

type Id = { id: string };
type Person = { personId: string };
type Source = { source: string | null };
type NewLogin = Person & Source & { kind: LoginKind; name: string; lastsMs: number | null; slidesMs: number | null };

const isCurrent = ({ t, now }: Query) => or(isNull(t.logins.expiresAt), gt(t.logins.expiresAt, now));

const insertLogin = statement(({ db, t, p, now }: Query<NewLogin & Id & { hash: string }>) =>
  db.insert(t.logins).values({
    ...{ id: p.id, hash: p.hash, kind: p.kind, personId: p.personId, name: p.name, source: p.source },
    ...{ createdAt: now, expiresAt: sql`${now} + ${p.lastsMs}`, slidesMs: p.slidesMs },
  }),
);

const selectLogin = statement((query: Query<{ hash: string; kind: LoginKind }>) => {
  const { db, t, p, now } = query;
  const unusedMs = sql`${now} - coalesce(${t.logins.usedAt}, 0)`.mapWith(Number);
  return db
    .select({ id: t.logins.id, personId: t.logins.personId, source: t.logins.source, unusedMs })
    .from(t.logins)
    .where(and(eq(t.logins.hash, p.hash), eq(t.logins.kind, p.kind), isCurrent(query)));
});

const selectLogins = statement((query: Query<Person>) => {
  const { id, kind, name, createdAt, usedAt, expiresAt, personId } = query.t.logins;
  return query.db
    .select({ id, kind, name, createdAt, usedAt, expiresAt })
    .from(query.t.logins)
    .where(and(eq(personId, query.p.personId), isCurrent(query)))
    .orderBy(desc(sql`coalesce(${usedAt}, ${createdAt})`));
});

const updateUse = statement(({ db, t: { logins }, p, now }: Query<Id>) =>
  db
    .update(logins)
    .set({ usedAt: now, expiresAt: sql`coalesce(${now} + ${logins.slidesMs}, ${logins.expiresAt})` })
    .where(eq(logins.id, p.id)),
);

const deleteLogin = statement(({ db, t, p }: Query<Id & Person>) =>
  db
    .delete(t.logins)
    .where(and(eq(t.logins.id, p.id), eq(t.logins.personId, p.personId)))
    .returning({ kind: t.logins.kind }),
);

const deleteLoginsOf = statement(({ db, t, p }: Query<Person>) =>
  db.delete(t.logins).where(eq(t.logins.personId, p.personId)),
);

const deleteReached = statement(({ db, t: { logins }, p }: Query<Person & { account: string; kept: string }>) => {
  const isReached = or(eq(logins.kind, "browser"), eq(logins.source, p.account));
  return db.delete(logins).where(and(eq(logins.personId, p.personId), isReached, ne(logins.id, p.kept)));
});

const deleteExpired = statement(({ db, t: { logins }, now, skipLocked }: Query) =>
  db.delete(logins).where(sql`id in (select id from ${logins} where ${lte(logins.expiresAt, now)} ${skipLocked})`),
);

const updateName = statement(({ db, t, p }: Query<Id & { name: string }>) =>
  db.update(t.people).set({ name: p.name }).where(eq(t.people.id, p.id)),
);

/** Only this adds rows, so it also removes those that have expired. */
export async function addLogin(tx: Transaction, login: NewLogin): Promise<Id & { secret: string }> {
  await deleteExpired(tx, {});
  const [id, secret] = [newId(), `pf_${newSecret()}`];
  await insertLogin(tx, { ...login, id, hash: hashOf(secret) });
  return { id, secret };
}

/** Counts as a use of it. */
export async function presentLogin(
  tx: Transaction,
  kind: LoginKind,
  secret: string,
): Promise<(Id & Person & Source) | undefined> {
  const [login] = await selectLogin(tx, { kind, hash: hashOf(secret) });
  if (login && login.unusedMs >= USE_EVERY_MS) await updateUse(tx, { id: login.id });
  return login;
}

/** The last used first. */
export async function listLogins(tx: Transaction, personId: string, kind?: LoginKind): Promise<Login[]> {
  return (await selectLogins(tx, { personId })).filter((login) => !kind || login.kind === kind);
}

/** Undefined if that person has no such login. */
export async function endLogin(tx: Transaction, personId: string, id: string): Promise<LoginKind | undefined> {
  return (await deleteLogin(tx, { id, personId }))[0]?.kind;
}

/** Their browsers, tokens and unused links. */
export async function endLoginsOf(tx: Transaction, personId: string): Promise<void> {
  await deleteLoginsOf(tx, { personId });
  await endLinksOf(tx, personId);
}

/** For a chat account that may be in other hands: all browsers but one, and the tokens and links that came from it. */
export async function endLoginsAfterUnlinking(
  tx: Transaction,
  personId: string,
  account: string,
  keptBrowser = "",
): Promise<void> {
  await deleteReached(tx, { personId, account, kept: keptBrowser });
  await endLinksOf(tx, personId);
  await endInvitationsFrom(tx, personId, account);
}

export async function setOwnName(tx: Transaction, id: string, name: string): Promise<void> {
  await updateName(tx, { id, name });
}
