// The rows of a shelf, which is the memory of one scope or of the team. A shelf is named by its scope's id, or `TEAM`.
import { hash, randomInt } from "node:crypto";
import { and, eq, type SQL, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import type { MemoryKind } from "../../tables/memory.ts";
import { isTelling, stemOf, wordsOf } from "../history/words.ts";
import { newId } from "../ids.ts";

export const TEAM = "";
export const MAX_LEARNED = 2000;
export const USER_FILE = "USER.md";
const MAX_FORGOTTEN = 1000;
/** Of the telling words of the shorter text. */
const RESEMBLANCE = 0.6;

export interface Draft {
  kind: MemoryKind;
  day: string | null;
  text: string;
}

export interface Memory extends Draft {
  id: string;
  digest: string;
  savedAt: number;
}

type Row = Record<"shelf" | "id" | "kind" | "digest" | "text" | "words", string> &
  Record<"day" | "personId", string | null>;

/** Spelt as in the indexes. */
export const isOn = (shelf: SQL): SQL => sql`coalesce(scope_id, '') = ${shelf}`;

const insertShelf = statement(({ db, t, p }: Query<{ shelf: string }>) =>
  db
    .insert(t.shelves)
    .values({ scopeId: sql`nullif(${p.shelf}, '')`, version: "" })
    .onConflictDoNothing(),
);

const updateShelf = statement(({ db, t, p }: Query<{ shelf: string; version: string }>) =>
  db.update(t.shelves).set({ version: p.version }).where(isOn(p.shelf)),
);

const insertRow = statement(({ db, t, p, now }: Query<Row>) => {
  const { shelf, id, kind, day, digest, text, words, personId } = p;
  return db
    .insert(t.memories)
    .values({ scopeId: sql`nullif(${shelf}, '')`, id, kind, day, digest, text, words, personId, savedAt: now })
    .onConflictDoNothing()
    .returning({ id: t.memories.id });
});

const restate = statement(
  ({ db, t: { memories }, p, now }: Query<Pick<Row, "shelf" | "digest" | "kind" | "personId">>) =>
    db
      .update(memories)
      .set({
        savedAt: now,
        kind: sql`case when kind = 'learned' then ${p.kind} else kind end`,
        personId: sql`case when kind = 'learned' then ${p.personId} else person_id end`,
      })
      .where(and(isOn(p.shelf), eq(memories.digest, p.digest)))
      .returning({ id: memories.id }),
);

const deleteRow = statement(({ db, t, p }: Query<{ shelf: string; id: string }>) =>
  db.delete(t.memories).where(and(isOn(p.shelf), eq(t.memories.id, p.id))),
);

const selectForgotten = statement(({ db, t, p }: Query<{ shelf: string }>) =>
  db
    .select({ words: t.memories.words })
    .from(t.memories)
    .where(and(isOn(p.shelf), eq(t.memories.kind, "forgotten"))),
);

export const keepNewest = statement(({ db, t, p }: Query<{ shelf: string; kind: string; most: number }>) => {
  const all = sql`select id from ${t.memories} where ${isOn(p.shelf)} and kind = ${p.kind}`;
  return db
    .delete(t.memories)
    .where(sql`id in (${all} order by saved_at desc, id desc limit 1000000 offset ${p.most})`);
});

/** Six characters, none of which passes for another. It is never a number or a word. */
export function shortId(): string {
  const pick = (from: string): string => from.charAt(randomInt(from.length));
  const [letters, digits] = ["abcdfghjkmnpqrstuvwxyz", "23456789"];
  return [letters, digits, ...Array<string>(4).fill(letters + digits)].map(pick).join("");
}

/** Text that is copied from a page or a chat has no-break spaces. */
export function linesOf(text: string): string[] {
  const lines = text.replaceAll("\u00a0", " ").split(/\r\n|[\n\r\u2028\u2029]/);
  return lines.map((line) => line.trimEnd());
}

/** A text as it is stored. Empty if it says nothing. */
export function tidy(text: string): string {
  return /[\p{L}\p{N}\p{So}]/u.test(text) ? linesOf(text).join("\n").trim() : "";
}

export function digestOf({ kind, day, text }: Draft): string {
  if (kind === "user") return USER_FILE;
  const gist = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[.。]$/, "");
  return hash("sha256", `${day} ${gist}`).slice(0, 32);
}

/** Comes before every write. It locks the shelf, and outdates the copies that workers hold. */
export async function changeShelf(tx: Transaction, shelf: string): Promise<void> {
  await insertShelf(tx, { shelf });
  await updateShelf(tx, { shelf, version: newId() });
}

/** One that is there already counts as stated again, and is no longer merely learned if this one is not. */
export async function addMemory(
  tx: Transaction,
  shelf: string,
  draft: Draft,
  { id = shortId(), personId = null }: { id?: string; personId?: string | null } = {},
): Promise<void> {
  const { kind, day, text } = draft;
  const words = Array.from(wordsOf(day ? `${text} ${day}` : text), (word) => word.text).join(" ");
  const row = { shelf, kind, day, digest: digestOf(draft), text: JSON.stringify(text), words };
  const by = shelf === TEAM ? null : personId;
  for (let tried = kind === "user" ? USER_FILE : id; ; tried = shortId()) {
    if ((await insertRow(tx, { ...row, id: tried, personId: by })).length > 0) return;
    if ((await restate(tx, { ...row, personId: by })).length > 0) return;
  }
}

/** Keeps enough to know the text again, since it is still in the conversation that compaction will read. */
export async function forgetMemory(tx: Transaction, shelf: string, { id, kind, text }: Memory): Promise<void> {
  await deleteRow(tx, { shelf, id });
  const stamp = newId();
  // Nearly every fact about a person shares its words with their USER.md.
  const words = kind === "user" ? "" : [...fingerprintOf(text)].join(" ");
  await insertRow(tx, {
    shelf,
    id: stamp,
    kind: "forgotten",
    day: null,
    digest: stamp,
    text: '""',
    words,
    personId: null,
  });
  await keepNewest(tx, { shelf, kind: "forgotten", most: MAX_FORGOTTEN });
}

export async function readForgotten(tx: Transaction, shelf: string): Promise<string[][]> {
  return (await selectForgotten(tx, { shelf })).flatMap(({ words }) => (words ? [words.split(" ")] : []));
}

export function resembles(text: string, forgotten: string[][]): boolean {
  const own = fingerprintOf(text);
  return forgotten.some((words) => {
    const shared = words.filter((word) => own.has(word)).length;
    return shared > 0 && shared >= RESEMBLANCE * Math.min(words.length, own.size);
  });
}

/** Each hash is so short that it fits many words. */
function fingerprintOf(text: string): Set<string> {
  const words = Array.from(wordsOf(text), (word) => word.text);
  const telling = words.filter(isTelling);
  return new Set((telling.length > 0 ? telling : words).map((word) => hash("sha256", stemOf(word)).slice(0, 4)));
}
