import { CONSOLE_ACCOUNTS, clip, OperatorError, printable } from "@picofleet/protocol";
import {
  type Change,
  dayIn,
  describeMemory,
  findMemory,
  listShelves,
  loadShelf,
  planDelete,
  planEdit,
  planImport,
  planSave,
  type Shelf,
  type ShelvedMemory,
  searchShelves,
  TEAM,
  toMarkdown,
} from "@picofleet/store/memory";
import { printJson, printTable } from "../print.ts";
import { withStore } from "../wiring/with-store.ts";
import { readDrafts } from "./read-files.ts";
import { type Target, withShelf } from "./target.ts";

const PAGE_SIZE = 100;
const MAX_MATCHES = 20;
const SHOWN_LENGTH = 200;

export async function list(options: Target & { page: string }): Promise<void> {
  if (!options.person && !options.group && !options.team) return listOwners(options);
  const { memories } = await withShelf(options, "read", (shelf) => shelf);
  const [page, pages] = [Number(options.page), Math.ceil(memories.length / PAGE_SIZE) || 1];
  if (!Number.isInteger(page) || page < 1 || page > pages) throw new OperatorError(`--page goes from 1 to ${pages}.`);
  const shown = memories.toReversed().slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  if (options.json) return printJson({ page, pages, total: memories.length, memories: shown.map(asJson) });
  printMemories(shown, "Nothing is saved.");
  if (page < pages) console.error(`Page ${page} of ${pages}. Next: --page ${page + 1}`);
}

async function listOwners({ json }: Target): Promise<void> {
  const [all, team] = await withStore(async (tx) => [await listShelves(tx), await loadShelf(tx, TEAM)] as const);
  // Somebody who has linked several accounts has one memory, which is listed under a chat app if there is one.
  const owners = [...Map.groupBy(all, ({ key }) => key.join(" ")).values()].flatMap(
    (same) => same.find(({ account }) => !CONSOLE_ACCOUNTS.includes(account)) ?? same.slice(0, 1),
  );
  if (json) return printJson({ team: team.memories.length, owners: owners.map(({ key, ...owner }) => owner) });
  const rows = owners.map(({ kind, account, id, name, memories }) => {
    const counts = Object.entries(memories).map(([agent, count]) => `${count} (${agent})`);
    return [`--${kind} ${account}:${id}`, counts.join(", ") || "0", name];
  });
  printTable([["WHOSE", "MEMORIES", "NAME"], ["--team", String(team.memories.length), ""], ...rows]);
}

export async function search(query: string, target: Target): Promise<void> {
  const shelf = await withShelf(target, "read", (loaded) => loaded);
  const found = searchShelves([shelf], query)
    .slice(0, MAX_MATCHES)
    .map(({ memory }) => memory);
  if (target.json) printJson(found.map(asJson));
  else printMemories(found, "No memory has those words.");
}

export function add(text: string, options: Target & { day?: string }): Promise<void> {
  const day = options.day === undefined ? null : dayIn(options.day);
  if (day === undefined) throw new OperatorError("--day takes a date with its year first, such as 2026-01-31.");
  return change(options, (shelf) => [planSave(shelf, { kind: day ? "note" : "fact", day, text }, null)]);
}

export function edit(id: string, text: string, target: Target): Promise<void> {
  return change(target, (shelf) => [planEdit(shelf, findMemory([shelf], id).memory, text, null)]);
}

export function remove(ids: string[], target: Target): Promise<void> {
  return change(target, (shelf) => ids.map((id) => planDelete(shelf, findMemory([shelf], id).memory)));
}

export async function exportAll(target: Target): Promise<void> {
  const { memories } = await withShelf(target, "read", (shelf) => shelf);
  if (target.json) return printJson(memories.map(asJson));
  const markdown = toMarkdown(memories);
  process.stdout.write(process.stdout.isTTY ? printable(markdown) : markdown);
}

export async function importAll(paths: string[], target: Target): Promise<void> {
  const drafts = await readDrafts(paths);
  return change(target, (shelf) => [planImport(shelf, drafts, null)]);
}

async function change(target: Target, plan: (shelf: Shelf) => Change[]): Promise<void> {
  const changes = await withShelf(target, "write", async (shelf, tx) => {
    const planned = plan(shelf);
    for (const { write } of planned) await write(tx);
    return planned;
  });
  if (target.json) printJson(changes.map(({ write, ...said }) => said));
  else for (const { outcome } of changes) console.log(outcome);
}

function asJson({ id, kind, day, text, savedAt }: ShelvedMemory): object {
  return { id, kind, day, text, saved_at: new Date(savedAt).toJSON() };
}

function printMemories(memories: ShelvedMemory[], ifNone: string): void {
  const rows = memories.map((memory) => {
    const shown = clip(memory.text, SHOWN_LENGTH);
    return [memory.id, describeMemory(memory), shown === memory.text ? shown : `${shown}…`];
  });
  if (rows.length === 0) console.log(ifNone);
  else printTable([["ID", "KIND", "TEXT"], ...rows]);
}
