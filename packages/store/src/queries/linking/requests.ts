// The steps by which two sides agree to be one person. Each names a code that only the step before has given out.
import type { Route, Sender } from "@picofleet/protocol";
import { and, eq, gt, lte, ne, or, sql } from "drizzle-orm";
import { only, type Query, statement, type Transaction } from "../../statement.ts";
import type { LinkState } from "../../tables/linking.ts";
import { asCode, newCode } from "../inbound/pairings.ts";

export const LINK_MINUTES = 10;
export const MAX_GUESSES = 5;
const LINK_MS = LINK_MINUTES * 60_000;

export interface Joiner {
  sender: Sender;
  route: Route;
}

export interface LinkRequest {
  /** Who made the code. */
  personId: string;
  code: string;
  state: LinkState;
  route: Route | undefined;
  joiner: Joiner | undefined;
  expiresAt: number;
}

type Row = Awaited<ReturnType<typeof selectOwn>>[number];
type Guesser = { account: string; senderId: string };

/** One that both have agreed to waits for as long as it takes. */
const isOpen = ({ t: { linkRequests: requests }, now }: Query) =>
  or(gt(requests.expiresAt, now), eq(requests.state, "agreed"));

const selectOwn = statement((query: Query<{ personId: string }>) => {
  const { db, t, p } = query;
  return db
    .select()
    .from(t.linkRequests)
    .where(and(eq(t.linkRequests.personId, p.personId), isOpen(query)));
});

const lockByCode = statement((query: Query<{ code: string }>) => {
  const { db, t, p } = query;
  return db
    .update(t.linkRequests)
    .set({ code: p.code })
    .where(and(eq(t.linkRequests.code, p.code), isOpen(query)))
    .returning();
});

const upsertRequest = statement(({ db, t, p, now }: Query<Omit<Row, "expiresAt">>) => {
  const step = { code: p.code, state: p.state, route: p.route, joiner: p.joiner, expiresAt: sql`${now} + ${LINK_MS}` };
  return db
    .insert(t.linkRequests)
    .values({ personId: p.personId, ...step })
    .onConflictDoUpdate({ target: t.linkRequests.personId, set: step })
    .returning();
});

const deleteOwn = statement(({ db, t, p }: Query<{ personId: string }>) =>
  db.delete(t.linkRequests).where(eq(t.linkRequests.personId, p.personId)).returning(),
);

const deleteExpired = statement(({ db, t: { linkRequests: requests }, now }: Query) =>
  db.delete(requests).where(and(lte(requests.expiresAt, now), ne(requests.state, "agreed"))),
);

const selectAgreed = statement(({ db, t: { linkRequests: requests } }: Query) =>
  db.select({ code: requests.code }).from(requests).where(eq(requests.state, "agreed")),
);

const deleteOldGuesses = statement(({ db, t, now }: Query) =>
  db.delete(t.linkGuesses).where(lte(t.linkGuesses.expiresAt, now)),
);

const upsertGuess = statement(({ db, t: { linkGuesses: table }, p, now }: Query<Guesser & { wrong: number }>) =>
  db
    .insert(table)
    .values({ account: p.account, senderId: p.senderId, guesses: p.wrong, expiresAt: sql`${now} + ${LINK_MS}` })
    .onConflictDoUpdate({
      target: [table.account, table.senderId],
      set: { guesses: sql`${table.guesses} + ${p.wrong}` },
    })
    .returning({ guesses: table.guesses }),
);

function toRequest({ route, joiner, ...row }: Row): LinkRequest {
  return { ...row, route: route ? JSON.parse(route) : undefined, joiner: joiner ? JSON.parse(joiner) : undefined };
}

export async function linkRequestOf(tx: Transaction, personId: string): Promise<LinkRequest | undefined> {
  return (await selectOwn(tx, { personId })).map(toRequest)[0];
}

export async function lockLinkRequest(tx: Transaction, typed: string): Promise<LinkRequest | undefined> {
  return (await lockByCode(tx, { code: asCode(typed) })).map(toRequest)[0];
}

/** Takes the place of that person's request, under a new code. */
export async function saveLinkStep(
  tx: Transaction,
  { personId, state, route, joiner }: Pick<LinkRequest, "personId" | "state"> & Partial<LinkRequest>,
): Promise<LinkRequest> {
  await deleteExpired(tx, {});
  const json = { route: route ? JSON.stringify(route) : null, joiner: joiner ? JSON.stringify(joiner) : null };
  return toRequest(only(await upsertRequest(tx, { personId, state, code: newCode(), ...json })));
}

/** False if there was none. */
export async function dropLinkRequest(tx: Transaction, personId: string): Promise<boolean> {
  return (await deleteOwn(tx, { personId })).length > 0;
}

export async function agreedLinkCodes(tx: Transaction): Promise<string[]> {
  return (await selectAgreed(tx, {})).map(({ code }) => code);
}

/** Adds to the sender's wrong codes, and says how many they have sent of late. */
export async function countGuesses(tx: Transaction, { account, senderId }: Guesser, wrong: 0 | 1): Promise<number> {
  await deleteOldGuesses(tx, {});
  return only(await upsertGuess(tx, { account, senderId, wrong })).guesses;
}
