// The folders that linking has yet to merge. Any router takes the next that is due.
import { eq, lte, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { addErasureTask, deleteNaming } from "../erasure/erase.ts";

/** A move is offered again after this long, unless its router says that it is still at it. */
const LEASE_MS = 20_000;

export interface Placed {
  id: string;
  shard: number;
}

export interface FolderMove {
  key: string;
  /** An erasure may have taken either away. */
  from: Placed | undefined;
  into: Placed | undefined;
}

type Key = { key: string };

const claimNext = statement(({ db, t: { folderMoves: moves }, now, skipLocked }: Query) => {
  const next = sql`select from_key from ${moves} where ${lte(moves.dueAt, now)} order by due_at limit 1 ${skipLocked}`;
  return db
    .update(moves)
    .set({ dueAt: sql`${now} + ${LEASE_MS}` })
    .where(sql`from_key = (${next})`)
    .returning();
});

const extend = statement(({ db, t: { folderMoves: moves }, p, now }: Query<Key>) =>
  db
    .update(moves)
    .set({ dueAt: sql`${now} + ${LEASE_MS}` })
    .where(eq(moves.fromKey, p.key)),
);

const deleteMove = statement(({ db, t, p }: Query<Key>) =>
  db.delete(t.folderMoves).where(eq(t.folderMoves.fromKey, p.key)),
);

const selectScope = statement(({ db, t: { scopes }, p }: Query<Key>) =>
  db.select({ id: scopes.id, shard: scopes.shard }).from(scopes).where(eq(scopes.key, p.key)),
);

const deleteScope = statement(({ db, t, p }: Query<Key>) => db.delete(t.scopes).where(eq(t.scopes.key, p.key)));

export async function claimFolderMove(tx: Transaction): Promise<FolderMove | undefined> {
  const [move] = await claimNext(tx, {});
  if (!move) return undefined;
  const [[from], [into]] = [await selectScope(tx, { key: move.fromKey }), await selectScope(tx, { key: move.intoKey })];
  return { key: move.fromKey, from, into };
}

export async function renewFolderMove(tx: Transaction, { key }: FolderMove): Promise<void> {
  await extend(tx, { key });
}

/** Leaves what remains of the emptied scope, such as its tools' outputs, to an erasure. */
export async function finishFolderMove(tx: Transaction, { key, from }: FolderMove): Promise<void> {
  await deleteMove(tx, { key });
  if (!from) return;
  await deleteNaming(tx, "scope_id", [from.id]);
  await deleteScope(tx, { key });
  await addErasureTask(tx, null, {
    type: "executor",
    shard: from.shard,
    sessions: [],
    scopes: [from.id],
    again: false,
  });
}
