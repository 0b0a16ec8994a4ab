import type { Bus } from "@picofleet/bus";
import { type Backlog, inbound } from "@picofleet/protocol";
import { countOutbox, measureSessions, type Store } from "@picofleet/store";
import type { Metrics } from "@picofleet/telemetry";

/** Routers report every queue, since workers and dispatchers may be the ones that are missing. */
export function reportBacklog(bus: Bus, store: Store, metrics: Metrics): void {
  function report(queue: string, { depth, ageMs }: Backlog): void {
    metrics.record("queue_depth", { queue }, depth);
    metrics.record("queue_age_seconds", { queue }, ageMs / 1000);
  }

  metrics.onScrape(async () => report("inbound", await bus.backlog(inbound)));
  metrics.onScrape(() =>
    store.transaction(async (tx) => {
      const { runnable, waiting } = await measureSessions(tx);
      metrics.record("runnable_sessions", {}, runnable);
      report("turns", waiting);
      const outbox = await countOutbox(tx);
      metrics.record("dead_letters", {}, outbox.dead);
      report("outbound", { depth: outbox.waiting, ageMs: outbox.ageMs });
    }),
  );
}
