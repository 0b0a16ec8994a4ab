// Reading a log that may be far too long to hold, and whose start retention may have deleted.
import type { LogEntry } from "@picofleet/protocol";
import { and, asc, between, eq, gte, lt, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";

/** Work on one batch holds SQLite, and the event loop, for some milliseconds. */
const BATCH_ENTRIES = 200;
const BATCH_BYTES = 64_000;

export interface StoredEntry {
  position: number;
  entry: LogEntry;
  createdAt: number;
}

const selectSizes = statement(({ db, t: { log }, p }: Query<{ sessionId: string; from: number }>) =>
  db
    .select({ position: log.position, bytes: sql`octet_length(${log.entry})`.mapWith(Number) })
    .from(log)
    .where(and(eq(log.sessionId, p.sessionId), gte(log.position, p.from)))
    .orderBy(asc(log.position))
    .limit(BATCH_ENTRIES),
);

const selectRange = statement(({ db, t: { log }, p }: Query<{ sessionId: string; first: number; last: number }>) =>
  db
    .select({ position: log.position, entry: log.entry, createdAt: log.createdAt })
    .from(log)
    .where(and(eq(log.sessionId, p.sessionId), between(log.position, p.first, p.last)))
    .orderBy(asc(log.position)),
);

type Stretch = { sessionId: string; from: number; to: number };

const deletePassages = statement(({ db, t: { passages }, p }: Query<Stretch>) =>
  db
    .delete(passages)
    .where(and(eq(passages.sessionId, p.sessionId), gte(passages.position, p.from), lt(passages.position, p.to)))
    .returning({ id: passages.id }),
);

const DELETE_WORDS = {
  sqlite: "delete from passage_words where rowid in (select value from json_each(?))",
  postgres: "delete from passage_words where rowid = any (array(select json_array_elements_text($1)::bigint))",
};

/** Takes the entries from `from` up to `to` out of the search index. */
export async function unindex(tx: Transaction, stretch: Stretch): Promise<void> {
  const ids = (await deletePassages(tx, stretch)).map(({ id }) => id);
  if (ids.length > 0) await tx.runText(DELETE_WORDS[tx.dialect], [JSON.stringify(ids)]);
}

export async function readLogRange(
  tx: Transaction,
  sessionId: string,
  first: number,
  last: number,
): Promise<StoredEntry[]> {
  return (await selectRange(tx, { sessionId, first, last })).map((row) => ({ ...row, entry: JSON.parse(row.entry) }));
}

/** The next entries at or after `from`. Empty only if there are none. */
export async function readLogBatch(tx: Transaction, sessionId: string, from: number): Promise<StoredEntry[]> {
  const sizes = await selectSizes(tx, { sessionId, from });
  const [first] = sizes;
  if (!first) return [];
  let last = first.position;
  let total = 0;
  for (const { position, bytes } of sizes) {
    total += bytes;
    if (total > BATCH_BYTES) break;
    last = position;
  }
  return readLogRange(tx, sessionId, first.position, last);
}
