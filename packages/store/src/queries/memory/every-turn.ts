// What every turn needs of memory: whether there is any, and a place for the facts that compaction finds.
import { clip } from "@picofleet/protocol";
import { type SQL, sql } from "drizzle-orm";
import type { Dialect, Transaction } from "../../statement.ts";
import { addMemory, changeShelf, keepNewest, MAX_LEARNED, readForgotten, resembles, TEAM, tidy } from "./rows.ts";

const MAX_LEARNED_LENGTH = 500;

/**
 * A fact that is known already counts as new again, and one that resembles a forgotten one is left out. Past the
 * bound, the learned facts that were stated longest ago go, and nothing else does.
 */
export async function saveFacts(tx: Transaction, scopeId: string, facts: string[]): Promise<void> {
  const texts = facts.map((fact) => tidy(clip(fact.replace(/\s+/g, " "), MAX_LEARNED_LENGTH))).filter(Boolean);
  if (texts.length === 0) return;
  await changeShelf(tx, scopeId);
  const forgotten = [...(await readForgotten(tx, scopeId)), ...(await readForgotten(tx, TEAM))];
  for (const text of texts) {
    if (!resembles(text, forgotten)) await addMemory(tx, scopeId, { kind: "learned", day: null, text });
  }
  await keepNewest(tx, { shelf: scopeId, kind: "learned", most: MAX_LEARNED });
}

/** Whether the scope or the team has ever had a memory. It is part of every claim. */
export function hasMemories({ t }: Dialect, scopeId: SQL): SQL<number> {
  const shelf = sql`select 1 from ${t.shelves} where coalesce(memory_shelves.scope_id, '') in (${scopeId}, '')`;
  return sql`(case when exists (${shelf}) then 1 else 0 end)`.mapWith(Number);
}
