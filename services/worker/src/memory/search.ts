import type { Transaction } from "@picofleet/store";
import { loadShelf, type Shelf, type ShelvedMemory, TEAM } from "@picofleet/store/memory";
import { LRUCache } from "lru-cache";
import { readStore } from "../turn/read-store.ts";
import type { StepScope } from "../turn/step-scope.ts";
import type { Question } from "./meanings.ts";
import type { MemoryState } from "./state.ts";

const MAX_SHELVES = 2000;
const MAX_BYTES = 24_000_000;
const IDLE_MS = 600_000;
/** The lower, the more a first place in one ranking counts against middling places in both. */
const FUSION_OFFSET = 10;

function stateOf({ lazy }: StepScope): MemoryState {
  lazy.memory ??= {
    shelves: new LRUCache({
      max: MAX_SHELVES,
      maxSize: MAX_BYTES,
      sizeCalculation: ({ bytes }) => bytes,
      ttl: IDLE_MS,
      ttlAutopurge: true,
    }),
  };
  return lazy.memory;
}

/** The scope's own and the team's, as they are now. Nothing else is ever loaded for a turn. */
export function shelvesOf(scope: StepScope): Promise<[own: Shelf, team: Shelf]> {
  const { session } = scope;
  const { shelves } = stateOf(scope);
  async function load(tx: Transaction, name: string): Promise<Shelf> {
    const known = shelves.get(name);
    const shelf = await loadShelf(tx, name, known);
    if (shelf !== known) shelves.set(name, shelf);
    return shelf;
  }
  const both = async (tx: Transaction): Promise<[Shelf, Shelf]> => [
    await load(tx, session.scopeId),
    await load(tx, TEAM),
  ];
  return readStore(scope, both);
}

/** Fuses a ranking by words with one by meaning, if an embedding model gives that in time. */
export async function hybrid<Match extends { memory?: ShelvedMemory }>(
  scope: StepScope,
  question: Question,
  byWords: Match[],
  matchOf: (memory: ShelvedMemory) => Match,
): Promise<Match[]> {
  const name = scope.config.memory.embedding_model;
  if (!name) return byWords;
  const { Meanings } = await import("./meanings.ts");
  const state = stateOf(scope);
  state.meanings ??= new Meanings(scope, name);
  const sums = new Map(byWords.map((match, place) => [match, 1 / (FUSION_OFFSET + place)]));
  for (const [place, memory] of (await state.meanings.closest(scope, question)).entries()) {
    const match = byWords.find((each) => each.memory === memory) ?? matchOf(memory);
    sums.set(match, (sums.get(match) ?? 0) + 1 / (FUSION_OFFSET + place));
  }
  return [...sums].sort((a, b) => b[1] - a[1]).map(([match]) => match);
}
