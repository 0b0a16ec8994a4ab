// A link's code is its id followed by its secret, so wrong guesses count against that link and against no visitor.
import { LOGIN_PATH, type Role } from "@picofleet/protocol";
import { and, desc, eq, gt, lt, lte, sql } from "drizzle-orm";
import { only, type Query, statement, type Transaction } from "../../statement.ts";
import type { LinkKind } from "../../tables/logins.ts";
import { hashOf, newSecret } from "./secrets.ts";

export const LOGIN_LINK_MINUTES = 10;
export const CLAIM_HOURS = 24;
const ID_LENGTH = 16;
const MAX_WRONG_GUESSES = 5;
/** Of one person, or claims. A further one ends the oldest. */
const MAX_LINKS = 20;

export type NewLink = { source?: string | null } & (
  | { kind: "claim" }
  | { kind: "login"; personId: string }
  | { kind: "invitation"; makerId: string; name: string; role: Role; days: number }
);

export type Link = Awaited<ReturnType<typeof selectLink>>[number];

type Id = { id: string };
type Row = Id &
  Record<"personId" | "makerId" | "name" | "source", string | null> & { kind: LinkKind; role: Role | null };

const isUsable = ({ t: { loginLinks: links }, now }: Query) =>
  and(gt(links.expiresAt, now), lt(links.wrongGuesses, MAX_WRONG_GUESSES));

const insertLink = statement(({ db, t, p, now }: Query<Row & { hash: string; lastsMs: number }>) =>
  db
    .insert(t.loginLinks)
    .values({
      ...{ id: p.id, hash: p.hash, kind: p.kind, personId: p.personId, makerId: p.makerId, name: p.name, role: p.role },
      ...{ source: p.source, wrongGuesses: 0, createdAt: now, expiresAt: sql`${now} + ${p.lastsMs}` },
    })
    .returning({ expiresAt: t.loginLinks.expiresAt }),
);

const selectLink = statement((query: Query<Id>) => {
  const { db, t, p } = query;
  return db
    .select()
    .from(t.loginLinks)
    .where(and(eq(t.loginLinks.id, p.id), isUsable(query)));
});

const selectLinks = statement((query: Query<{ kind: LinkKind; personId: string }>) => {
  const { db, t, p } = query;
  return db
    .select()
    .from(t.loginLinks)
    .where(and(eq(t.loginLinks.kind, p.kind), sql`coalesce(person_id, '') = ${p.personId}`, isUsable(query)))
    .orderBy(desc(t.loginLinks.createdAt));
});

const countGuess = statement(({ db, t: { loginLinks: links }, p }: Query<Id>) =>
  db
    .update(links)
    .set({ wrongGuesses: sql`${links.wrongGuesses} + 1` })
    .where(eq(links.id, p.id)),
);

const updateHash = statement(({ db, t, p }: Query<Id & { hash: string }>) =>
  db.update(t.loginLinks).set({ hash: p.hash }).where(eq(t.loginLinks.id, p.id)),
);

const deleteLink = statement(({ db, t, p }: Query<Id>) =>
  db.delete(t.loginLinks).where(eq(t.loginLinks.id, p.id)).returning({ id: t.loginLinks.id }),
);

const deleteLinksOf = statement(({ db, t, p }: Query<{ personId: string }>) =>
  db.delete(t.loginLinks).where(eq(t.loginLinks.personId, p.personId)),
);

const deleteInvitations = statement(({ db, t: { loginLinks: links }, p }: Query<{ makerId: string; source: string }>) =>
  db.delete(links).where(and(eq(links.makerId, p.makerId), eq(links.source, p.source))),
);

const deleteExpired = statement(({ db, t: { loginLinks: links }, now, skipLocked }: Query) =>
  db.delete(links).where(sql`id in (select id from ${links} where ${lte(links.expiresAt, now)} ${skipLocked})`),
);

/** A fragment reaches no server's log, and no chat app's preview. */
export function linkUrl(origin: string, code: string): string {
  return `${origin}${LOGIN_PATH}#${code}`;
}

function lifeMsOf(link: NewLink): number {
  if (link.kind === "invitation") return link.days * 86_400_000;
  return link.kind === "claim" ? CLAIM_HOURS * 3_600_000 : LOGIN_LINK_MINUTES * 60_000;
}

/** Only this adds rows, so it also removes those that have expired. */
export async function addLink(tx: Transaction, link: NewLink): Promise<Id & { code: string; expiresAt: number }> {
  await deleteExpired(tx, {});
  const row = {
    id: newSecret().slice(0, ID_LENGTH),
    personId: null,
    makerId: null,
    name: null,
    role: null,
    ...link,
    source: link.source ?? null,
  };
  if (link.kind !== "invitation") {
    const earlier = await selectLinks(tx, { kind: link.kind, personId: row.personId ?? "" });
    for (const { id } of earlier.slice(MAX_LINKS - 1)) await deleteLink(tx, { id });
  }
  const code = row.id + newSecret();
  const { expiresAt } = only(await insertLink(tx, { ...row, hash: hashOf(code), lastsMs: lifeMsOf(link) }));
  return { id: row.id, code, expiresAt };
}

/** Gives the link another code, and no more time. */
export async function renewCode(tx: Transaction, id: string): Promise<string> {
  const code = id + newSecret();
  await updateHash(tx, { id, hash: hashOf(code) });
  return code;
}

/** Counts a wrong guess, so the transaction has to commit also when nothing is found. */
export async function findLink(tx: Transaction, code: string): Promise<Link | undefined> {
  const [link] = await selectLink(tx, { id: code.slice(0, ID_LENGTH) });
  if (!link || link.hash === hashOf(code)) return link;
  await countGuess(tx, { id: link.id });
  return undefined;
}

/** The newest first. */
export function listInvitations(tx: Transaction): Promise<Link[]> {
  return selectLinks(tx, { kind: "invitation", personId: "" });
}

/** False if somebody else was first. */
export async function endLink(tx: Transaction, id: string): Promise<boolean> {
  return (await deleteLink(tx, { id })).length > 0;
}

export async function endInvitationsFrom(tx: Transaction, makerId: string, source: string): Promise<void> {
  await deleteInvitations(tx, { makerId, source });
}

export async function endLinksOf(tx: Transaction, personId: string): Promise<void> {
  await deleteLinksOf(tx, { personId });
}
