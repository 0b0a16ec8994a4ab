import { OIDC_ACCOUNT, type Role } from "@picofleet/protocol";
import { and, eq, isNotNull, sql } from "drizzle-orm";
import { addIdentity, addPerson } from "../../queries/people.ts";
import { only, type Query, statement, type Transaction } from "../../statement.ts";

type Vouched = { senderId: string; username: string | null };
type Holder = { personId: string; pairedAt: number | null };

const isIdentity = ({ t: { identities }, p }: Query<Vouched>) =>
  and(eq(identities.account, OIDC_ACCOUNT), eq(identities.senderId, p.senderId));

const updateUsername = statement((query: Query<Vouched>) => {
  const { db, t, p, now } = query;
  return db
    .update(t.identities)
    .set({ username: p.username, pairedAt: sql`case when paired_at is not null then ${now} end` })
    .where(isIdentity(query))
    .returning({ personId: t.identities.personId, pairedAt: t.identities.pairedAt });
});

const updatePaired = statement((query: Query<Vouched>) => {
  const { db, t, p, now } = query;
  return db
    .update(t.identities)
    .set({ username: p.username, pairedAt: now })
    .where(isIdentity(query))
    .returning({ personId: t.identities.personId });
});

const deletePaired = statement(({ db, t: { identities }, p }: Query<{ personId: string }>) =>
  db
    .delete(identities)
    .where(
      and(eq(identities.account, OIDC_ACCOUNT), eq(identities.personId, p.personId), isNotNull(identities.pairedAt)),
    ),
);

/** Stores what the provider has just vouched for and when, and says whose account it is. Undefined for a new one. */
export async function refreshOidc(tx: Transaction, identity: Vouched): Promise<Holder | undefined> {
  return (await updateUsername(tx, identity))[0];
}

/** Gives the person's id. */
export async function joinByOidc(tx: Transaction, identity: Vouched, name: string, role: Role): Promise<string> {
  await addPerson(tx, OIDC_ACCOUNT, { id: identity.senderId, name }, role);
  return only(await updatePaired(tx, identity)).personId;
}

/** Gives the id of the person who then has it. If that is another, the transaction has to be rolled back. */
export async function attachOidc(tx: Transaction, identity: Vouched, personId: string): Promise<string> {
  await addIdentity(tx, OIDC_ACCOUNT, identity.senderId, personId);
  return only(await updatePaired(tx, identity)).personId;
}

/** One that was unpaired stays, or its owner could join anew. */
export async function removeOidc(tx: Transaction, personId: string): Promise<void> {
  await deletePaired(tx, { personId });
}
