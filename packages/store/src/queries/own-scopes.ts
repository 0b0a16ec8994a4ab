// A direct chat's scope has the key [agent, person], and a group's [agent, account, chat].
import { type SQL, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../statement.ts";

export type OwnScopeRow = { id: string; key: string; shard: number };

/** As in the generated column `owner`: what follows the agent's name, which has no comma. */
export function asOwner(personId: string): string {
  return JSON.stringify([personId]).slice(1);
}

export function asGroupOwner(account: string, chatId: string): string {
  return JSON.stringify([account, chatId]).slice(1);
}

export function isOwnedBy(owner: SQL): SQL {
  return sql`scopes.owner = ${owner}`;
}

const selectScopes = statement(({ db, t: { scopes }, p }: Query<{ owner: string }>) =>
  db.select().from(scopes).where(isOwnedBy(p.owner)).orderBy(scopes.id),
);

/** One for each agent that they have written to directly, in the order in which they are to be locked. */
export function scopesOf(tx: Transaction, personId: string): Promise<OwnScopeRow[]> {
  return selectScopes(tx, { owner: asOwner(personId) });
}
