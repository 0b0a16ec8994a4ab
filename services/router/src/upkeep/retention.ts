// Every router runs this every ten minutes.
import type { Config } from "@picofleet/config";
import {
  deleteOldHistory,
  findOldHistory,
  forgetExpiredHandles,
  forgetExpiredPairings,
  forgetOldCompletions,
  forgetOldSeen,
  forgetRecordsThrough,
  lastStaleRecord,
  type Store,
  type Transaction,
} from "@picofleet/store";

const DAY_MS = 86_400_000;

export async function tidy(store: Store, config: Config, stopping: AbortSignal): Promise<void> {
  await store.transaction(forgetExpiredPairings);
  await store.transaction(forgetExpiredHandles);
  await inBatches(store, stopping, forgetOldSeen);
  await inBatches(store, stopping, forgetOldCompletions);
  const last = await store.transaction((tx) => lastStaleRecord(tx, config.retention.history_days * DAY_MS));
  await inBatches(store, stopping, (tx) => forgetRecordsThrough(tx, last));
  await enforceRetention(store, config, stopping);
}

/** A router that finds a session in another's hands goes on to the next. */
export async function enforceRetention(store: Store, config: Config, stopping: AbortSignal): Promise<void> {
  const ageMs = config.retention.history_days * DAY_MS;
  if (ageMs === 0) return;
  for (let after: string | undefined = ""; after !== undefined && !stopping.aborted; ) {
    const start: string = after;
    const { sessionIds, next } = await store.transaction((tx) => findOldHistory(tx, ageMs, start));
    for (const id of sessionIds) await inBatches(store, stopping, (tx) => deleteOldHistory(tx, id, ageMs));
    after = next;
  }
  const { deleteOldWebChat } = await import("@picofleet/store/console/web-chat-files");
  await inBatches(store, stopping, (tx) => deleteOldWebChat(tx, ageMs));
}

/** A transaction for each batch, until one says that there is no more. */
async function inBatches(
  store: Store,
  stopping: AbortSignal,
  batch: (tx: Transaction) => Promise<boolean>,
): Promise<void> {
  for (let more = true; more && !stopping.aborted; ) more = await store.transaction(batch);
}
