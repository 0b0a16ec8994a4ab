// Changes that somebody asks for. Each is checked against a loaded shelf first and written later, since a tool has to
// give its result before its writes commit. Two changes at once can thus pass a limit by a little, and lose nothing.
import { Refusal } from "@picofleet/protocol";
import type { Transaction } from "../../statement.ts";
import {
  addMemory,
  changeShelf,
  type Draft,
  digestOf,
  forgetMemory,
  keepNewest,
  MAX_LEARNED,
  shortId,
  TEAM,
  tidy,
  USER_FILE,
} from "./rows.ts";
import type { Shelf, ShelvedMemory } from "./shelf.ts";

export const MAX_MEMORY_LENGTH = 2000;
const MAX_USER_FILE_LENGTH = 8000;
/** Of facts and notes together, on one shelf. Learned facts do not count. */
const MAX_SAVED = 5000;
const MAX_SAVED_CHARACTERS = 1_000_000;
const MAX_IMPORTED = 20_000;
const MAX_TYPED_ID_LENGTH = 32;

export interface Change {
  /** What it comes to, in a sentence. */
  outcome: string;
  /** Of the memory that it is about, if that is one. */
  id?: string;
  write(tx: Transaction): Promise<void>;
}

/** A USER.md takes the place of the one before. Like the other plans, it throws a `Refusal`. */
export function planSave(shelf: Shelf, given: Draft, personId: string | null): Change {
  const draft = checked(shelf, given);
  const digest = digestOf(draft);
  const known = shelf.memories.find((memory) => memory.digest === digest);
  if (known?.kind === "user") return planEdit(shelf, known, draft.text, personId);
  if (!known || known.kind === "learned") checkRoom(shelf, [draft]);
  const id = known?.id ?? (draft.kind === "user" ? USER_FILE : shortId());
  const outcome = known ? `Already saved as ${id}.` : `Saved as ${id}.`;
  return changeOf(shelf, { id, outcome }, (tx) => addMemory(tx, shelf.name, draft, { id, personId }));
}

export function planEdit(shelf: Shelf, old: ShelvedMemory, text: string, personId: string | null): Change {
  const draft = checked(shelf, { kind: old.kind === "learned" ? "fact" : old.kind, day: old.day, text });
  checkRoom(shelf, [draft], old);
  const digest = digestOf(draft);
  const { id } = shelf.memories.find((memory) => memory.digest === digest) ?? old;
  const outcome = id === old.id ? `Updated ${id}.` : `Deleted ${old.id}, since ${id} says that already.`;
  return changeOf(shelf, { id, outcome }, async (tx) => {
    await forgetMemory(tx, shelf.name, old);
    await addMemory(tx, shelf.name, draft, { id, personId });
  });
}

export function planDelete(shelf: Shelf, memory: ShelvedMemory): Change {
  const { id } = memory;
  return changeOf(shelf, { id, outcome: `Deleted ${id}.` }, (tx) => forgetMemory(tx, shelf.name, memory));
}

/** All or nothing. What is there stays: a USER.md that says something new is added to the old one. */
export function planImport(shelf: Shelf, given: Draft[], personId: string | null): Change & { added: number } {
  if (given.length === 0) throw new Refusal("That holds nothing to remember. Give Markdown, such as a list of facts.");
  if (given.length > MAX_IMPORTED)
    throw new Refusal(`Not saved: that is ${given.length} items, and memory holds ${MAX_SAVED}.`);
  const drafts = given.map((draft) => checked(shelf, draft));
  const fresh = new Map<string, Draft>();
  const known = new Map(shelf.memories.map(({ digest, kind }) => [digest, kind]));
  const oldFile = shelf.byId.get(USER_FILE);
  for (const draft of drafts) {
    const digest = digestOf(draft);
    const before = draft.kind === "user" ? (fresh.get(digest) ?? oldFile)?.text : undefined;
    if (before === undefined) {
      const kind = fresh.get(digest)?.kind ?? known.get(digest);
      // A fact that was only learned could be pushed out.
      if (!kind || (kind === "learned" && draft.kind === "fact")) fresh.set(digest, draft);
    } else if (!before.includes(draft.text)) {
      const text = draft.text.includes(before) ? draft.text : `${before}\n\n${draft.text}`;
      fresh.set(digest, checked(shelf, { ...draft, text }));
    }
  }
  checkRoom(shelf, [...fresh.values()]);
  const outcome = `Imported ${fresh.size}. Already there: ${drafts.length - fresh.size}.`;
  const change = changeOf(shelf, { outcome }, async (tx) => {
    if (oldFile && fresh.has(USER_FILE)) await forgetMemory(tx, shelf.name, oldFile);
    for (const draft of fresh.values()) await addMemory(tx, shelf.name, draft, { personId });
    await keepNewest(tx, { shelf: shelf.name, kind: "learned", most: MAX_LEARNED });
  });
  return { ...change, added: fresh.size };
}

/** Takes an id as it was shown or typed. */
export function findMemory(shelves: Shelf[], typed: string): { shelf: Shelf; memory: ShelvedMemory } {
  const bare = typed
    .slice(0, MAX_TYPED_ID_LENGTH)
    .toLowerCase()
    .replace(/^[\s[`#"]+|[\s\]`",.]+$/g, "");
  for (const shelf of shelves) {
    const memory = shelf.byId.get(bare === USER_FILE.toLowerCase() ? USER_FILE : bare);
    if (memory) return { shelf, memory };
  }
  throw new Refusal("There is no memory with that id. A search shows the ids.");
}

function changeOf(shelf: Shelf, said: Omit<Change, "write">, write: Change["write"]): Change {
  return {
    ...said,
    async write(tx) {
      await changeShelf(tx, shelf.name);
      await write(tx);
    },
  };
}

function checked(shelf: Shelf, draft: Draft): Draft {
  const isFile = draft.kind === "user";
  const most = isFile ? MAX_USER_FILE_LENGTH : MAX_MEMORY_LENGTH;
  const text = tidy(draft.text);
  if (!text) throw new Refusal("Not saved: there is no text.");
  if (isFile && shelf.name === TEAM) throw new Refusal(`Not saved: the team has no ${USER_FILE}. Save it as facts.`);
  if (text.length > most) {
    const what = isFile ? USER_FILE : "a memory";
    throw new Refusal(`Not saved: ${what} holds ${most} characters, and that is ${text.length}. Shorten or split it.`);
  }
  return { ...draft, text };
}

function checkRoom(shelf: Shelf, added: Draft[], replaced?: ShelvedMemory): void {
  const counts = (draft: Draft): boolean => draft !== replaced && (draft.kind === "fact" || draft.kind === "note");
  if (added.filter(({ kind }) => kind === "learned").length > MAX_LEARNED) {
    throw new Refusal(`Not saved: memory holds ${MAX_LEARNED} learned facts. Put the others under "## Facts".`);
  }
  if (!added.some(counts)) return;
  const saved = [...shelf.memories, ...added].filter(counts);
  const characters = saved.reduce((sum, { text }) => sum + text.length, 0);
  if (saved.length <= MAX_SAVED && characters <= MAX_SAVED_CHARACTERS) return;
  throw new Refusal(
    `Not saved: memory holds ${MAX_SAVED} facts and notes with ${MAX_SAVED_CHARACTERS} characters in all, ` +
      `and this would make ${saved.length} with ${characters}. Delete some first.`,
  );
}
