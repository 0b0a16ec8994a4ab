import type { Config } from "@picofleet/config";
import { deleteOldHistory, findOldHistory, forgetRecordsThrough, lastStaleRecord, type Store } from "@picofleet/store";

const DAY_MS = 86_400_000;

/** Every router runs this every ten minutes. One that finds a session in another's hands goes on to the next. */
export async function enforceRetention(store: Store, config: Config, stopping: AbortSignal): Promise<void> {
  const ageMs = config.retention.history_days * DAY_MS;
  if (ageMs === 0) return;
  for (let after: string | undefined = ""; after !== undefined && !stopping.aborted; ) {
    const start: string = after;
    const { sessionIds, next } = await store.transaction((tx) => findOldHistory(tx, ageMs, start));
    for (const id of sessionIds) {
      for (let more = true; more && !stopping.aborted; ) {
        more = await store.transaction((tx) => deleteOldHistory(tx, id, ageMs));
      }
    }
    after = next;
  }
  const { deleteOldWebChat } = await import("@picofleet/store/console/web-chat-files");
  for (let more = true; more && !stopping.aborted; )
    more = await store.transaction((tx) => deleteOldWebChat(tx, ageMs));
}

export async function forgetOldRecords(store: Store, config: Config, stopping: AbortSignal): Promise<void> {
  const last = await store.transaction((tx) => lastStaleRecord(tx, config.retention.history_days * DAY_MS));
  for (let more = true; more && !stopping.aborted; )
    more = await store.transaction((tx) => forgetRecordsThrough(tx, last));
}
