import { randomInt } from "node:crypto";
import type { Route, Sender } from "@picofleet/protocol";
import { and, asc, count, eq, gt, isNull, lte, sql } from "drizzle-orm";
import { only, type Query, statement, type Transaction } from "../../statement.ts";
import { expireHandlesWithin } from "../channels.ts";

const PAIRING_MS = 7 * 86_400_000;
const MAX_WAITING_PER_ACCOUNT = 1000;
const CODE_LENGTH = 8;
/** Without the characters that people mistake for one another. */
const CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";

export interface Pairing {
  code: string;
  sender: Sender;
  route: Route;
  askedAt: number;
}

const deleteExpired = statement(({ db, t, now }: Query) => db.delete(t.pairings).where(lte(t.pairings.expiresAt, now)));

const countWaiting = statement(({ db, t, p }: Query<{ account: string }>) =>
  db.select({ waiting: count() }).from(t.pairings).where(eq(t.pairings.account, p.account)),
);

const insertPairing = statement(
  ({ db, t, p, now }: Query<{ code: string; account: string; senderId: string; sender: string; route: string }>) =>
    db
      .insert(t.pairings)
      .values({
        code: p.code,
        account: p.account,
        senderId: p.senderId,
        sender: p.sender,
        route: p.route,
        expiresAt: sql`${now} + ${PAIRING_MS}`,
      })
      .onConflictDoNothing()
      .returning({ code: t.pairings.code }),
);

const deleteByCode = statement(({ db, t, p, now }: Query<{ code: string }>) =>
  db
    .delete(t.pairings)
    .where(and(eq(t.pairings.code, p.code), gt(t.pairings.expiresAt, now)))
    .returning(),
);

const deleteBySender = statement(({ db, t, p }: Query<{ account: string; senderId: string }>) =>
  db.delete(t.pairings).where(and(eq(t.pairings.account, p.account), eq(t.pairings.senderId, p.senderId))),
);

const isWaiting = ({ t, now }: Query) => and(gt(t.pairings.expiresAt, now), isNull(t.pairings.declinedAt));

const markDeclined = statement((query: Query<{ code: string }>) => {
  const { db, t, p, now } = query;
  return db
    .update(t.pairings)
    .set({ declinedAt: now })
    .where(and(eq(t.pairings.code, p.code), isWaiting(query)))
    .returning();
});

const selectWaiting = statement((query: Query<{ after: number; code: string; limit: number }>) => {
  const { expiresAt, code } = query.t.pairings;
  return query.db
    .select()
    .from(query.t.pairings)
    .where(and(isWaiting(query), sql`(${expiresAt}, ${code}) > (${query.p.after}, ${query.p.code})`))
    .orderBy(asc(expiresAt), asc(code))
    .limit(sql.placeholder("limit"));
});

function toPairing({
  code,
  sender,
  route,
  expiresAt,
}: Record<"code" | "sender" | "route", string> & { expiresAt: number }): Pairing {
  return { code, sender: JSON.parse(sender), route: JSON.parse(route), askedAt: expiresAt - PAIRING_MS };
}

export function newCode(): string {
  return Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join("");
}

/** Letter case, spaces and punctuation do not matter. */
export function asCode(typed: string): string {
  return typed
    .normalize("NFKC")
    .toUpperCase()
    .replaceAll(/[^A-Z0-9]/g, "");
}

/** A new code, or undefined if the sender already has one or too many strangers are waiting. */
export async function requestPairing(tx: Transaction, route: Route, sender: Sender): Promise<string | undefined> {
  if (route.abilities.handles) await expireHandlesWithin(tx, route.account, sender.id, PAIRING_MS);
  const { waiting } = only(await countWaiting(tx, { account: route.account }));
  if (waiting >= MAX_WAITING_PER_ACCOUNT) return undefined;
  const [row] = await insertPairing(tx, {
    code: newCode(),
    account: route.account,
    senderId: sender.id,
    sender: JSON.stringify(sender),
    route: JSON.stringify(route),
  });
  return row?.code;
}

/** Uses a code up, also one that was declined. */
export async function takePairing(tx: Transaction, typed: string): Promise<Pairing | undefined> {
  const [row] = await deleteByCode(tx, { code: asCode(typed) });
  return row && toPairing(row);
}

export async function declinePairing(tx: Transaction, typed: string): Promise<Pairing | undefined> {
  return (await markDeclined(tx, { code: asCode(typed) })).map(toPairing)[0];
}

export async function dropPairing(tx: Transaction, account: string, senderId: string): Promise<void> {
  await deleteBySender(tx, { account, senderId });
}

/** The oldest first. */
export async function listPairings(
  tx: Transaction,
  limit = MAX_WAITING_PER_ACCOUNT,
  { askedAt, code }: Pick<Pairing, "askedAt" | "code"> = { askedAt: 0, code: "" },
): Promise<Pairing[]> {
  return (await selectWaiting(tx, { after: askedAt + PAIRING_MS, code, limit })).map(toPairing);
}

export async function forgetExpiredPairings(tx: Transaction): Promise<void> {
  await deleteExpired(tx, {});
}
