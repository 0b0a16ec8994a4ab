// Whose shelves there are, for an operator.
import { randomInt } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { newId } from "../ids.ts";
import { listPeople } from "../people.ts";
import { isOn } from "./rows.ts";

export interface ShelfOwner {
  kind: "person" | "group";
  account: string;
  /** The sender's or the group's, on that account. */
  id: string;
  name: string;
  /** What follows the agent's name in the keys of its scopes. */
  key: string[];
  /** By agent. */
  memories: Record<string, number>;
}

const selectScopes = statement(({ db, t }: Query) => {
  // Against a bare column, SQLite would not use the index, and would read every memory for each scope.
  const held = sql`select count(*) from ${t.memories} where ${isOn(sql`scopes.id || ''`)} and kind <> 'forgotten'`;
  return db.select({ key: t.scopes.key, memories: sql`(${held})`.mapWith(Number) }).from(t.scopes);
});

const insertScope = statement(({ db, t, p }: Query<{ id: string; key: string; shard: number }>) =>
  db.insert(t.scopes).values({ id: p.id, key: p.key, shard: p.shard }).onConflictDoNothing(),
);

const selectScope = statement(({ db, t, p }: Query<{ key: string }>) =>
  db.select({ id: t.scopes.id }).from(t.scopes).where(eq(t.scopes.key, p.key)),
);

/** Everybody who has been admitted, and every group that has written. */
export async function listShelves(tx: Transaction): Promise<ShelfOwner[]> {
  const scopes = (await selectScopes(tx, {})).map(({ key, memories }) => {
    const [agent = "", ...owner] = JSON.parse(key) as string[];
    return { agent, owner, memories };
  });
  const byOwner = Map.groupBy(scopes, ({ owner }) => JSON.stringify(owner));
  const counted = (key: string[]): Pick<ShelfOwner, "key" | "memories"> => {
    const own = byOwner.get(JSON.stringify(key)) ?? [];
    return { key, memories: Object.fromEntries(own.map(({ agent, memories }) => [agent, memories])) };
  };
  const people = (await listPeople(tx)).map(
    ({ account, senderId, name, personId }): ShelfOwner => ({
      kind: "person",
      account,
      id: senderId,
      name,
      ...counted([personId]),
    }),
  );
  const groups = [...byOwner.values()].flatMap(([scope]): ShelfOwner[] => {
    const [account = "", id] = scope?.owner ?? [];
    return id === undefined ? [] : [{ kind: "group", account, id, name: "", ...counted([account, id]) }];
  });
  return [...people, ...groups];
}

/** The owner's shelf under that agent. Given `shards`, it makes the scope of one who has not written to it yet. */
export async function findShelf(
  tx: Transaction,
  agent: string,
  owner: Pick<ShelfOwner, "key">,
  shards?: number,
): Promise<string> {
  const [id, key] = [newId(), JSON.stringify([agent, ...owner.key])];
  if (shards) await insertScope(tx, { id, key, shard: randomInt(shards) });
  return (await selectScope(tx, { key }))[0]?.id ?? id;
}
