import { hash, randomBytes } from "node:crypto";
import type { Role } from "@picofleet/protocol";
import { and, eq, gt, isNull, or, sql } from "drizzle-orm";
import { newId } from "../queries/ids.ts";
import { only, type Query, statement, type Transaction } from "../statement.ts";
import type { LoginKind } from "../tables/logins.ts";

export const BROWSER_LOGIN_MS = 30 * 86_400_000;

export interface Login {
  id: string;
  personId: string;
  name: string;
  role: Role;
  identities: { account: string; senderId: string; username: string | null; pairedAt: number | null }[];
}

type Link = { personId: string | null; name: string; role: Role };
type NewLogin = { id: string; hash: string; kind: LoginKind; personId: string; name: string; lastsMs: number | null };

const insertLogin = statement(({ db, t, p, now }: Query<NewLogin>) =>
  db.insert(t.logins).values({
    ...{ id: p.id, hash: p.hash, kind: p.kind, personId: p.personId, name: p.name },
    ...{ createdAt: now, usedAt: now, expiresAt: sql`${now} + ${p.lastsMs}` },
  }),
);

const selectLogin = statement(({ db, t, p, now }: Query<{ hash: string; kind: LoginKind }>) => {
  const { account, senderId, username, pairedAt } = t.identities;
  const isCurrent = or(isNull(t.logins.expiresAt), gt(t.logins.expiresAt, now));
  return db
    .select({
      id: t.logins.id,
      personId: t.logins.personId,
      name: t.people.name,
      role: t.people.role,
      identity: { account, senderId, username, pairedAt },
    })
    .from(t.logins)
    .innerJoin(t.people, eq(t.people.id, t.logins.personId))
    .innerJoin(t.identities, eq(t.identities.personId, t.logins.personId))
    .where(and(eq(t.logins.hash, p.hash), eq(t.logins.kind, p.kind), isCurrent));
});

const deleteLogin = statement(({ db, t, p }: Query<{ id: string; personId: string }>) =>
  db
    .delete(t.logins)
    .where(and(eq(t.logins.id, p.id), eq(t.logins.personId, p.personId)))
    .returning({ id: t.logins.id }),
);

const insertLink = statement(({ db, t, p, now }: Query<Link & { hash: string; lastsMs: number }>) =>
  db
    .insert(t.loginLinks)
    .values({ hash: p.hash, personId: p.personId, name: p.name, role: p.role, expiresAt: sql`${now} + ${p.lastsMs}` })
    .returning({ expiresAt: t.loginLinks.expiresAt }),
);

const deleteLink = statement(({ db, t, p, now }: Query<{ hash: string }>) =>
  db
    .delete(t.loginLinks)
    .where(and(eq(t.loginLinks.hash, p.hash), gt(t.loginLinks.expiresAt, now)))
    .returning(),
);

/** With this much chance in a secret, a slow hash would add nothing. */
function newSecret(): string {
  return randomBytes(24).toString("hex");
}

function hashOf(secret: string): string {
  return hash("sha256", secret);
}

export async function addLogin(
  tx: Transaction,
  personId: string,
  kind: LoginKind,
  name: string,
): Promise<{ id: string; secret: string }> {
  const [id, secret] = [newId(), `pf_${newSecret()}`];
  await insertLogin(tx, {
    id,
    hash: hashOf(secret),
    kind,
    personId,
    name,
    lastsMs: kind === "browser" ? BROWSER_LOGIN_MS : null,
  });
  return { id, secret };
}

export async function findLogin(tx: Transaction, kind: LoginKind, secret: string): Promise<Login | undefined> {
  const rows = await selectLogin(tx, { kind, hash: hashOf(secret) });
  return rows[0] && { ...rows[0], identities: rows.map(({ identity }) => identity) };
}

/** False if that person has no such login. */
export async function endLogin(tx: Transaction, personId: string, id: string): Promise<boolean> {
  return (await deleteLogin(tx, { id, personId })).length > 0;
}

export async function addLink(
  tx: Transaction,
  link: Link,
  lastsMs: number,
): Promise<{ code: string; expiresAt: number }> {
  const code = newSecret();
  return { code, ...only(await insertLink(tx, { ...link, hash: hashOf(code), lastsMs })) };
}

export async function takeLink(tx: Transaction, code: string): Promise<Link | undefined> {
  return (await deleteLink(tx, { hash: hashOf(code) }))[0];
}
