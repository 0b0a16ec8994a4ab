// What belongs to this installation, and so is not replaced by a restore.
import { eq, ne } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";

/** `address` is where links lead. `cookie` tells this installation's cookies from another's on the same host. */
type Name = "address" | "claimed" | "cookie";
type Fact = { name: Name; value: string };

const selectFact = statement(({ db, t: { loginFacts: facts }, p }: Query<{ name: Name }>) =>
  db.select({ value: facts.value }).from(facts).where(eq(facts.name, p.name)),
);

const insertFact = statement(({ db, t: { loginFacts: facts }, p }: Query<Fact>) =>
  db.insert(facts).values({ name: p.name, value: p.value }).onConflictDoNothing().returning({ name: facts.name }),
);

const upsertFact = statement(({ db, t: { loginFacts: facts }, p }: Query<Fact>) =>
  db
    .insert(facts)
    .values({ name: p.name, value: p.value })
    .onConflictDoUpdate({ target: facts.name, set: { value: p.value }, setWhere: ne(facts.value, p.value) }),
);

export async function readFact(tx: Transaction, name: Name): Promise<string | undefined> {
  return (await selectFact(tx, { name }))[0]?.value;
}

/** False if it has a value already, which then stays. */
export async function settleFact(tx: Transaction, name: Name, value: string): Promise<boolean> {
  return (await insertFact(tx, { name, value })).length > 0;
}

export async function writeFact(tx: Transaction, name: Name, value: string): Promise<void> {
  await upsertFact(tx, { name, value });
}
