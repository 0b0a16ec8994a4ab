import { publishSignals } from "@picofleet/bus";
import { noSignals } from "@picofleet/protocol";
import { addReply, markLongWait, overdueSessions } from "@picofleet/store";
import type { RouterOptions } from "../index.ts";

export const LONG_WAIT_MS = 60_000;
const NOTICE = "I cannot get to this yet: no worker is free. Nothing is lost, and I will answer as soon as one is.";

/**
 * Gives a check that tells each chat whose turn was already overdue at the check before. So the time that picofleet
 * was switched off, or had no database, does not count.
 */
export function longWaitCheck({ store, bus }: Pick<RouterOptions, "store" | "bus">): () => Promise<void> {
  let dueAtLastCheck = new Map<string, number | null>();
  return async () => {
    const before = dueAtLastCheck;
    dueAtLastCheck = new Map();
    const overdue = await store.transaction(overdueSessions);
    for (const wait of overdue.filter(({ key, dueAt }) => before.get(key) === dueAt)) {
      const signals = noSignals();
      await store.transaction(async (tx) => {
        const route = await markLongWait(tx, wait);
        if (route) signals.chats.push(await addReply(tx, { route, markdown: NOTICE, answers: [] }, wait.key));
      });
      publishSignals(bus, signals);
    }
    dueAtLastCheck = new Map(overdue.map(({ key, dueAt }) => [key, dueAt]));
  };
}
