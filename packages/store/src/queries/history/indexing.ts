// The index is written only by searches, each from where the last one stopped. A turn that does not search pays nothing.
import { and, eq, exists, sql } from "drizzle-orm";
import { only, type Query, statement, type Transaction } from "../../statement.ts";
import type { Store } from "../../store.ts";
import { addPassages, type Passage } from "./fulltext.ts";
import { readLogBatch, readLogRange, type StoredEntry } from "./log.ts";
import { isAboutMemory, searchedTextOf } from "./text.ts";
import { wordsOf } from "./words.ts";

/** A long entry is indexed in stretches of this many characters, so a match says where in it to read. */
export const PASSAGE_LENGTH = 2000;
/** A long document takes many transactions, and other chats go on between them. */
const WORDS_IN_A_WRITE = 6000;

export type Run = Store["transaction"];

export interface ScopeSession {
  id: string;
  logLength: number;
  indexedTo: number;
}

const selectSessions = statement(({ db, t: { sessions, searchMarks }, p }: Query<{ scopeId: string }>) =>
  db
    .select({
      id: sessions.id,
      logLength: sessions.logLength,
      indexedTo: sql`coalesce(${searchMarks.indexedTo}, 0)`.mapWith(Number),
    })
    .from(sessions)
    .leftJoin(searchMarks, eq(searchMarks.sessionId, sessions.id))
    .where(eq(sessions.scopeId, p.scopeId)),
);

const lockMark = statement(({ db, t: { searchMarks }, p }: Query<{ sessionId: string }>) =>
  db
    .insert(searchMarks)
    .values({ sessionId: p.sessionId, indexedTo: 0 })
    .onConflictDoUpdate({ target: searchMarks.sessionId, set: { indexedTo: searchMarks.indexedTo } })
    .returning({ indexedTo: searchMarks.indexedTo }),
);

/** A restore may have taken the session away, and then its words must not come back. */
const moveMark = statement(({ db, t: { searchMarks, sessions }, p }: Query<{ sessionId: string; to: number }>) => {
  const session = db.select({ id: sessions.id }).from(sessions).where(eq(sessions.id, p.sessionId));
  return db
    .update(searchMarks)
    .set({ indexedTo: p.to })
    .where(and(eq(searchMarks.sessionId, p.sessionId), exists(session)))
    .returning({ indexedTo: searchMarks.indexedTo });
});

export function sessionsOf(tx: Transaction, scopeId: string): Promise<ScopeSession[]> {
  return selectSessions(tx, { scopeId });
}

/** Indexes one batch, and gives the session's mark after it. Words are made between transactions. */
export async function indexBatch(run: Run, scopeId: string, session: ScopeSession): Promise<number> {
  const { id: sessionId, indexedTo: from } = session;
  const batch = await run((tx) => readSearchable(tx, sessionId, from));
  const write = (passages: Passage[], to: number): Promise<number> =>
    run(async (tx) => {
      const { indexedTo } = only(await lockMark(tx, { sessionId }));
      // Another search has been quicker, or retention has deleted some of the batch.
      if (indexedTo !== from) return indexedTo;
      if ((await moveMark(tx, { sessionId, to })).length > 0) await addPassages(tx, scopeId, sessionId, passages);
      return to;
    });

  let passages: Passage[] = [];
  let words = 0;
  for (const passage of passagesOf(batch.entries)) {
    if (words >= WORDS_IN_A_WRITE) {
      const indexedTo = await write(passages, from);
      if (indexedTo !== from) return indexedTo;
      [passages, words] = [[], 0];
    }
    passages.push(passage);
    words += passage.words.size;
  }
  return write(passages, batch.end ?? session.logLength);
}

async function readSearchable(
  tx: Transaction,
  sessionId: string,
  from: number,
): Promise<{ entries: StoredEntry[]; end: number | undefined }> {
  const batch = await readLogBatch(tx, sessionId, from);
  const [first] = batch;
  if (!first) return { entries: [], end: undefined };
  // Results follow their response in the order of its calls, so one that begins a batch says where that is.
  const responseAt = first.entry.type === "tool" ? first.position - first.entry.index - 1 : undefined;
  let [response] = responseAt === undefined ? [] : await readLogRange(tx, sessionId, responseAt, responseAt);
  const entries = batch.filter((stored) => {
    const { entry } = stored;
    if (entry.type !== "tool") response = stored;
    return !(
      entry.type === "tool" &&
      response?.entry.type === "assistant" &&
      isAboutMemory(response.entry.calls[entry.index])
    );
  });
  return { entries, end: first.position + batch.length };
}

function* passagesOf(entries: StoredEntry[]): Generator<Passage> {
  for (const { position, entry } of entries) {
    let passage = { position, start: 0, words: new Set<string>() };
    for (const { text, at } of wordsOf(searchedTextOf(entry))) {
      if (at >= passage.start + PASSAGE_LENGTH) {
        if (passage.words.size > 0) yield passage;
        passage = { position, start: at, words: new Set() };
      }
      passage.words.add(text);
    }
    if (passage.words.size > 0) yield passage;
  }
}
