// A shelf is bounded, so it is searched whole, in memory: its words are one string, which `indexOf` runs through.
import { and, asc, eq, ne, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { type Reading, score, weigh } from "../history/rank.ts";
import { isTelling, matches, type Pattern, type Term, termsOf } from "../history/words.ts";
import { isOn, type Memory, TEAM } from "./rows.ts";

const MAX_QUERY_LENGTH = 2000;
const MAX_TERMS = 32;
/** A message may come to its point late, and in Chinese or Japanese nearly every character adds a term. */
const MAX_TERMS_OF_A_MESSAGE = 200;
const CHARACTERS_IN_A_WORD = 6;
/** A word of a message that a shelf has more often than this points to no memory in particular. */
const MOST_TELLING_HITS = 50;

export interface ShelvedMemory extends Memory {
  isTeam: boolean;
}

type MemoryReading = Reading & { memory: ShelvedMemory };

const selectVersion = statement(({ db, t, p }: Query<{ shelf: string }>) =>
  db.select({ version: t.shelves.version }).from(t.shelves).where(isOn(p.shelf)),
);

const selectAll = statement(({ db, t: { memories }, p }: Query<{ shelf: string }>) => {
  const { id, day, digest, text, words, savedAt } = memories;
  return db
    .select({ id, kind: sql<Memory["kind"]>`kind`, day, digest, text, words, savedAt })
    .from(memories)
    .where(and(isOn(p.shelf), ne(memories.kind, "forgotten")))
    .orderBy(asc(sql`${memories.position} + 0`));
});

type VectorKey = { shelf: string; model: string };

const selectVector = statement(({ db, t: { memories }, p }: Query<VectorKey & { digest: string }>) =>
  db
    .select({ vector: sql<string>`vector` })
    .from(memories)
    .where(and(isOn(p.shelf), eq(memories.digest, p.digest), eq(memories.vectorModel, p.model))),
);

const selectEmbedded = statement(({ db, t: { memories }, p }: Query<VectorKey>) =>
  db
    .select({ digest: memories.digest })
    .from(memories)
    .where(and(isOn(p.shelf), eq(memories.vectorModel, p.model))),
);

const updateVector = statement(({ db, t: { memories }, p }: Query<VectorKey & { digest: string; vector: string }>) =>
  db
    .update(memories)
    .set({ vectorModel: p.model, vector: p.vector })
    .where(and(isOn(p.shelf), eq(memories.digest, p.digest))),
);

/** A shelf as it was at one version. */
export class Shelf {
  readonly name: string;
  readonly version: string;
  /** Oldest first. */
  readonly memories: ShelvedMemory[];
  readonly byId: Map<string, ShelvedMemory>;
  /** Roughly what it takes in memory. */
  readonly bytes: number;
  readonly #words: string;
  /** Where in `#words` each memory's words end. */
  readonly #ends: number[] = [];

  constructor(name: string, version: string, rows: (Memory & { words: string })[]) {
    this.name = name;
    this.version = version;
    this.memories = rows.map(({ id, kind, day, digest, text, savedAt }) => {
      return { id, kind, day, digest, text: JSON.parse(text), savedAt, isTeam: name === TEAM };
    });
    this.byId = new Map(this.memories.map((memory) => [memory.id, memory]));
    this.#words = ` ${rows.map(({ words }) => words).join(" ")} `;
    for (const { words } of rows) this.#ends.push((this.#ends.at(-1) ?? 0) + 1 + words.length);
    this.bytes = 4 * this.#words.length + 300 * rows.length;
  }

  /** The memories that have any of the terms. A term that occurs more than `mostHits` times counts for none. */
  read(terms: Term[], mostHits = Number.POSITIVE_INFINITY): MemoryReading[] {
    const ends = this.#ends;
    const readings = new Map<number, MemoryReading>();
    let following = new Set<number>();
    for (const [order, term] of terms.entries()) {
      const hits = this.#find(term.loose, mostHits);
      let index = 0;
      for (const { at, word } of hits) {
        while ((ends[index] ?? at) < at) index++;
        const memory = this.memories[index];
        if (!memory) continue;
        const follows = following.has(at) && at - 1 !== ends[index - 1];
        const reading = readings.get(index) ?? { memory, hits: [], words: memory.text.length / CHARACTERS_IN_A_WORD };
        reading.hits.push({ order, at: 0, isExact: word === term.word, follows });
        readings.set(index, reading);
      }
      following = new Set(hits.map(({ at, word }) => at + word.length + 1));
    }
    return [...readings.values()];
  }

  #find(pattern: Pattern, most: number): { at: number; word: string }[] {
    const words = this.#words;
    // Every form begins with the shortest. With a space before it, `indexOf` would stop at every word.
    const stem = pattern.words.reduce((a, b) => (b.length < a.length ? b : a));
    const hits: { at: number; word: string }[] = [];
    for (let at = words.indexOf(stem); at >= 0; at = words.indexOf(stem, at + 1)) {
      const word = words[at - 1] === " " ? words.slice(at, words.indexOf(" ", at)) : "";
      if (word && matches(pattern, word) && hits.push({ at, word }) > most) return [];
    }
    return hits;
  }
}

/** Gives `known` back if nothing has changed since. */
export async function loadShelf(tx: Transaction, shelf: string, known?: Shelf): Promise<Shelf> {
  const version = (await selectVersion(tx, { shelf }))[0]?.version ?? "";
  return known?.version === version ? known : new Shelf(shelf, version, version ? await selectAll(tx, { shelf }) : []);
}

/** `queryCut` is true if only the start of the query counts. */
export function queryTerms(query: string, isMessage = false): { terms: Term[]; queryCut: boolean } {
  const all = termsOf(query.slice(0, MAX_QUERY_LENGTH)).filter(({ word }) => !isMessage || isTelling(word));
  const most = isMessage ? MAX_TERMS_OF_A_MESSAGE : MAX_TERMS;
  return { terms: all.slice(0, most), queryCut: all.length > most || query.length > MAX_QUERY_LENGTH };
}

/** Best first. If `isMessage`, nobody chose the words for a search, so those that say nothing do not count. */
export function searchShelves(
  shelves: Shelf[],
  query: string,
  isMessage = false,
): { memory: ShelvedMemory; score: number }[] {
  const { terms } = queryTerms(query, isMessage);
  const readings = shelves.flatMap((shelf) => shelf.read(terms, isMessage ? MOST_TELLING_HITS : undefined));
  const texts = shelves.reduce((sum, { memories }) => sum + memories.length, 0);
  const firstHits = readings.flatMap(({ hits }) => hits.filter(({ order }, at) => order !== hits[at - 1]?.order));
  const byTerm = Map.groupBy(firstHits, ({ order }) => order);
  const weighed = terms.map((term, order) => {
    const hits = byTerm.get(order) ?? [];
    return weigh(term, { exact: hits.filter(({ isExact }) => isExact).length, loose: hits.length, texts });
  });
  return readings
    .map((reading) => ({ memory: reading.memory, score: score(reading, weighed) }))
    .sort((a, b) => b.score - a.score || b.memory.savedAt - a.memory.savedAt);
}

/** Those that the model has made, of the memories with these digests. */
export async function readVectors(tx: Transaction, key: VectorKey, digests: string[]): Promise<[string, Int8Array][]> {
  const embedded = new Set((await selectEmbedded(tx, key)).map(({ digest }) => digest));
  const vectors: [string, Int8Array][] = [];
  for (const digest of digests.filter((each) => embedded.has(each))) {
    for (const { vector } of await selectVector(tx, { ...key, digest })) {
      vectors.push([digest, new Int8Array(Buffer.from(vector, "base64"))]);
    }
  }
  return vectors;
}

/** Does nothing if the memory has been changed or deleted. */
export async function saveVector(
  tx: Transaction,
  key: VectorKey & { digest: string },
  vector: Int8Array,
): Promise<void> {
  await updateVector(tx, { ...key, vector: Buffer.from(vector).toString("base64") });
}
