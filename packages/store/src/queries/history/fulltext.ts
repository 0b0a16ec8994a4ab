// All that search has to say in each database's own way: FTS5 in SQLite, and a GIN index in Postgres.
//
// Every word is stored behind its scope's tag. A lookup thus reads nothing of another scope, however much there is.
import { hash } from "node:crypto";
import type { Transaction } from "../../statement.ts";
import type { Pattern } from "./words.ts";

export interface Passage {
  position: number;
  start: number;
  words: Set<string>;
}

const INSERT_PASSAGES = {
  sqlite: `
    insert into passages (session_id, position, start)
    select ?, value ->> 0, value ->> 1 from json_each(?) where true
    on conflict do nothing returning position, start, id`,
  postgres: `
    insert into passages (session_id, position, start)
    select $1, (value ->> 0)::bigint, (value ->> 1)::bigint from jsonb_array_elements($2)
    on conflict do nothing returning position, start, id`,
};

const INSERT_WORDS = {
  sqlite: "insert into passage_words (rowid, words) select value ->> 0, value ->> 1 from json_each(?)",
  postgres: `
    insert into passage_words
    select (value ->> 0)::bigint, array_to_tsvector(string_to_array(value ->> 1, ' ')) from jsonb_array_elements($1)`,
};

/** `+ 0` keeps Postgres from walking every scope's rows in their order. */
const SELECT_MATCHES = {
  sqlite: "select rowid from passage_words where passage_words match ? order by rowid desc limit ?",
  postgres: "select rowid from passage_words where words @@ $1::tsquery order by rowid + 0 desc limit $2",
};

function tagOf(scopeId: string): string {
  return hash("sha256", scopeId, "buffer").readBigUInt64BE().toString(36).padStart(13, "0");
}

/** Those that are there already are left as they are. */
export async function addPassages(
  tx: Transaction,
  scopeId: string,
  sessionId: string,
  passages: Passage[],
): Promise<void> {
  const tag = tagOf(scopeId);
  const places = JSON.stringify(passages.map(({ position, start }) => [position, start]));
  const added = await tx.runText(INSERT_PASSAGES[tx.dialect], [sessionId, places]);
  const ids = new Map(added.map(([position, start, id]) => [`${position} ${start}`, Number(id)]));
  const rows = passages.flatMap(({ position, start, words }) => {
    const id = ids.get(`${position} ${start}`);
    return id === undefined ? [] : [[id, tag + [...words].join(` ${tag}`)]];
  });
  await tx.runText(INSERT_WORDS[tx.dialect], [JSON.stringify(rows)]);
}

/** The ids of the scope's passages that match every pattern, latest first. Words hold no quote or operator. */
export async function findPassages(
  tx: Transaction,
  scopeId: string,
  patterns: Pattern[],
  limit: number,
): Promise<number[]> {
  const tag = tagOf(scopeId);
  const written = (quote: string, star: string, or: string, and: string): string =>
    patterns
      .map(
        ({ words, prefix }) => `(${words.map((word) => quote + tag + word + quote + (prefix ? star : "")).join(or)})`,
      )
      .join(and);
  const isSqlite = tx.dialect === "sqlite";
  const query = isSqlite ? written('"', "*", " OR ", " AND ") : written("'", ":*", " | ", " & ");
  // Postgres has no statistics yet on words that were indexed a moment ago.
  if (!isSqlite) await tx.runText("set local enable_seqscan = off", []);
  return (await tx.runText(SELECT_MATCHES[tx.dialect], [query, limit])).map(([id]) => Number(id));
}
