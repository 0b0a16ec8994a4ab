import { and, asc, eq } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import type { CredentialId } from "./cipher.ts";

export { CredentialCipher, type CredentialId } from "./cipher.ts";

export interface Credential extends CredentialId {
  /** From `CredentialCipher.seal`. */
  sealed: string;
  storedAt: number;
}

const selectAll = statement(({ db, t }: Query) =>
  db.select().from(t.credentials).orderBy(asc(t.credentials.kind), asc(t.credentials.name)),
);

const upsert = statement(({ db, t, p }: Query<{ kind: string; name: string; sealed: string; storedAt: number }>) =>
  db
    .insert(t.credentials)
    .values({ kind: p.kind, name: p.name, sealed: p.sealed, storedAt: p.storedAt })
    .onConflictDoUpdate({
      target: [t.credentials.kind, t.credentials.name],
      set: { sealed: p.sealed, storedAt: p.storedAt },
    }),
);

const selectOne = statement(({ db, t, p }: Query<{ kind: string; name: string }>) =>
  db
    .select()
    .from(t.credentials)
    .where(and(eq(t.credentials.kind, p.kind), eq(t.credentials.name, p.name))),
);

const swap = statement(({ db, t, p }: Query<{ kind: string; name: string; from: string; to: string }>) =>
  db
    .update(t.credentials)
    .set({ sealed: p.to })
    .where(and(eq(t.credentials.kind, p.kind), eq(t.credentials.name, p.name), eq(t.credentials.sealed, p.from)))
    .returning({ name: t.credentials.name }),
);

const deleteOne = statement(({ db, t, p }: Query<{ kind: string; name: string }>) =>
  db.delete(t.credentials).where(and(eq(t.credentials.kind, p.kind), eq(t.credentials.name, p.name))),
);

export function listCredentials(tx: Transaction): Promise<Credential[]> {
  return selectAll(tx, {});
}

export async function findCredential(tx: Transaction, { kind, name }: CredentialId): Promise<Credential | undefined> {
  return (await selectOne(tx, { kind, name }))[0];
}

/** False, and nothing changes, unless the row still holds `from`. No two sealings are alike, so one caller wins. */
export async function swapCredential(
  tx: Transaction,
  { kind, name }: CredentialId,
  from: string,
  to: string,
): Promise<boolean> {
  return (await swap(tx, { kind, name, from, to })).length > 0;
}

export async function saveCredential(tx: Transaction, credential: Credential): Promise<void> {
  await upsert(tx, { ...credential });
}

export async function deleteCredential(tx: Transaction, { kind, name }: CredentialId): Promise<void> {
  await deleteOne(tx, { kind, name });
}
