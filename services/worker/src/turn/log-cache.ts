import type { LogEntry } from "@picofleet/protocol";
import { type ClaimedSession, readLog, type Transaction } from "@picofleet/store";
import { LRUCache } from "lru-cache";

const MAX_SESSIONS = 1000;
const MAX_CHARACTERS = 8_000_000;
const ENTRY_OVERHEAD = 200;
const IDLE_MS = 600_000;

interface Tail {
  from: number;
  entries: readonly LogEntry[];
}

/** Recent sessions' logs. A log only grows, so a copy is never wrong: at worst another worker has added to it. */
export class LogCache {
  readonly #tails = new LRUCache<string, Tail>({
    max: MAX_SESSIONS,
    ttl: IDLE_MS,
    maxSize: MAX_CHARACTERS,
    sizeCalculation: ({ entries }) => entries.reduce((size, entry) => size + sizeOf(entry), 1),
  });

  /** The entries that the model still sees. */
  async load(tx: Transaction, { id, contextFrom, logLength }: ClaimedSession): Promise<readonly LogEntry[]> {
    const tail = this.#tails.get(id);
    const known = tail && tail.from <= contextFrom ? tail.entries.slice(contextFrom - tail.from) : [];
    const knownUpTo = contextFrom + known.length;
    return knownUpTo === logLength ? known : [...known, ...(await readLog(tx, id, knownUpTo))];
  }

  /** A chat that has gone quiet costs no memory. */
  forgetIdle(): void {
    this.#tails.purgeStale();
  }

  forget(sessionId: string): void {
    this.#tails.delete(sessionId);
  }

  /** Only for entries that are committed. */
  remember(sessionId: string, from: number, entries: readonly LogEntry[]): void {
    this.#tails.set(sessionId, { from, entries });
  }
}

function sizeOf(entry: LogEntry): number {
  if (entry.type === "assistant" && (entry.calls.length > 0 || entry.replay)) return JSON.stringify(entry).length;
  return ENTRY_OVERHEAD + ("text" in entry ? entry.text.length : "output" in entry ? entry.output.length : 0);
}
