// Searching and reading one scope's memories and logs. The index proposes passages, and their text decides the order.
import type { LogEntry } from "@picofleet/protocol";
import { and, eq } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import type { Store } from "../../store.ts";
import { queryTerms, type Shelf, type ShelvedMemory } from "../memory/shelf.ts";
import { propose } from "./candidates.ts";
import { indexBatch, PASSAGE_LENGTH, type Run, type ScopeSession, sessionsOf } from "./indexing.ts";
import { readLogRange, type StoredEntry } from "./log.ts";
import { readerFor, score, thickestAt, type WeighedTerm } from "./rank.ts";
import { searchedTextOf, textOf } from "./text.ts";
import { MAX_WORD_LENGTH } from "./words.ts";

/** That are read and ranked. */
const MAX_ENTRIES = 30;
const KIND_WEIGHTS: Partial<Record<Found["kind"], number>> = { memory: 1.3, user: 1.1, tool: 0.85, summary: 0.85 };
/** The model has these entries before it, the question that it is searching for among them. */
const IN_VIEW_WEIGHT = 0.5;

/** Who is asking. Nothing outside that scope can be reached. */
export interface Asker {
  id: string;
  scopeId: string;
  contextFrom: number;
}

export interface Found {
  kind: LogEntry["type"] | "memory";
  /** Of a person's message. */
  sender?: string;
  time: number;
  text: string;
  /** It has one of these two. */
  place?: { sessionId: string; position: number };
  memory?: ShelvedMemory;
}

export interface Match extends Found {
  /** Where in the text. */
  at: number;
  score: number;
}

export interface Search {
  /** Best first. */
  matches: Match[];
  /** How many entries were not searched, because `indexForMs` ran out. The next search goes on with them. */
  unindexed: number;
  /** True if only the start of the query was used. */
  queryCut: boolean;
}

const selectPassage = statement(({ db, t: { passages, sessions }, p }: Query<{ id: number; scopeId: string }>) =>
  db
    .select({ sessionId: passages.sessionId, position: passages.position, start: passages.start })
    .from(passages)
    .innerJoin(sessions, eq(sessions.id, passages.sessionId))
    .where(and(eq(passages.id, p.id), eq(sessions.scopeId, p.scopeId))),
);

/** Takes any text as a query. It runs many short transactions, and rejects if the signal aborts. */
export async function searchScope(
  store: Store,
  asker: Asker,
  query: string,
  { shelves, indexForMs, signal }: { shelves: Shelf[]; indexForMs: number; signal: AbortSignal },
): Promise<Search> {
  const { scopeId } = asker;
  const { terms, queryCut } = queryTerms(query);
  if (terms.length === 0) return { matches: [], unindexed: 0, queryCut };
  const run: Run = async (work) => {
    signal.throwIfAborted();
    return store.transaction(work);
  };

  const sessions = await run((tx) => sessionsOf(tx, scopeId));
  const unindexed = await catchUp(run, asker, sessions, performance.now() + indexForMs);
  const facts = shelves.flatMap((shelf) => shelf.read(terms));
  const texts = [...sessions.map(({ logLength }) => logLength), ...shelves.map(({ memories }) => memories.length)];
  const { weighed, passageIds } = await propose(run, scopeId, terms, {
    texts: texts.reduce((a, b) => a + b, 0),
    facts,
  });

  const found = [
    ...facts.map((reading) => matchOf(reading.memory, score(reading, weighed))),
    ...(await readPassages(run, scopeId, passageIds, weighed)),
  ];
  for (const match of found) {
    const inView = match.place?.sessionId === asker.id && match.place.position >= asker.contextFrom;
    match.score *= (KIND_WEIGHTS[match.kind] ?? 1) * (inView ? IN_VIEW_WEIGHT : 1);
  }
  const ranked = found.filter((match) => match.score > 0).sort((a, b) => b.score - a.score || b.time - a.time);
  return { matches: ranked, unindexed, queryCut };
}

/** `session` is the start of the id of one of the scope's sessions. Undefined if there is no such entry, or no more. */
export async function readScopeEntry(
  tx: Transaction,
  asker: Asker,
  session: string | undefined,
  position: number,
): Promise<Found | undefined> {
  const sessionId = session
    ? (await sessionsOf(tx, asker.scopeId)).find(({ id }) => id.startsWith(session))?.id
    : asker.id;
  if (sessionId === undefined) return undefined;
  const [stored] = await readLogRange(tx, sessionId, position, position);
  return stored && foundOf(sessionId, stored, textOf(stored.entry));
}

export function matchOf(memory: ShelvedMemory, score: number): Match {
  return { kind: "memory", time: memory.savedAt, text: memory.text, memory, at: 0, score };
}

function foundOf(sessionId: string, { entry, position, createdAt }: StoredEntry, text: string): Found {
  const said = entry.type === "user" && { sender: entry.sender, time: entry.sentAt };
  return { kind: entry.type, time: createdAt, text, place: { sessionId, position }, ...said };
}

/** The asking session first. Gives how many entries are left. At least one batch is done, so every search gains. */
async function catchUp(run: Run, asker: Asker, sessions: ScopeSession[], deadline: number): Promise<number> {
  let left = 0;
  let hasTime = true;
  for (const session of sessions.toSorted((a, b) => Number(b.id === asker.id) - Number(a.id === asker.id))) {
    let { indexedTo } = session;
    for (; hasTime && indexedTo < session.logLength; hasTime = performance.now() < deadline) {
      indexedTo = await indexBatch(run, asker.scopeId, { ...session, indexedTo });
    }
    left += Math.max(0, session.logLength - indexedTo);
  }
  return left;
}

/** One match for each entry, at its first passage in that order. */
async function readPassages(run: Run, scopeId: string, ids: number[], terms: WeighedTerm[]): Promise<Match[]> {
  const entries = new Map<string, { sessionId: string; start: number; stored: StoredEntry }>();
  await run(async (tx) => {
    for (const id of ids) {
      const [passage] = await selectPassage(tx, { id, scopeId });
      if (!passage) continue;
      const { sessionId, position, start } = passage;
      const key = `${sessionId} ${position}`;
      const [stored] = entries.has(key) ? [] : await readLogRange(tx, sessionId, position, position);
      if (stored) entries.set(key, { sessionId, start, stored });
      if (entries.size === MAX_ENTRIES) return;
    }
  });
  const read = readerFor(terms);
  return [...entries.values()].map(({ sessionId, start, stored }) => {
    const text = searchedTextOf(stored.entry);
    // A passage's last word runs past its end, at up to two units a character.
    const reading = read(text.slice(start, start + PASSAGE_LENGTH + 2 * MAX_WORD_LENGTH));
    return {
      ...foundOf(sessionId, stored, text),
      score: score(reading, terms),
      at: start + thickestAt(reading, terms),
    };
  });
}
