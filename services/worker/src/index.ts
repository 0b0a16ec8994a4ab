import { followWakeUps } from "@picofleet/bus";
import {
  arrivals,
  channelLogins,
  mcpListings,
  messageOf,
  repeat,
  type Service,
  stops,
  turns,
  waitAtMost,
} from "@picofleet/protocol";
import { ERASED, PERSON } from "@picofleet/protocol/erasure";
import { expireSessions, handBackSession, overdueSessions, RENEW_MS, renewSessions } from "@picofleet/store";
import { Ledger } from "@picofleet/usage";
import { ImageCache } from "./media/image-cache.ts";
import { startModelPool } from "./models/pool.ts";
import { LogCache } from "./turn/log-cache.ts";
import { Personas } from "./turn/personas.ts";
import { type RunContext, SessionRun } from "./turn/session-run.ts";
import type { WorkerParts } from "./turn/step-scope.ts";
import { SuspectLine } from "./turn/suspect-line.ts";

/** On shutdown, turns that are about to end get this long before they are handed back. */
const FINISH_MS = 300;
const HAND_BACK_MS = 5000;

export interface WorkerOptions extends WorkerParts {
  /** No two living workers may share one. Leases that an earlier holder left are taken over at once. */
  owner: string;
  keys: WorkerParts["keys"] & { channelLogin(account: string): Promise<string | undefined> };
}

export async function startWorker(options: WorkerOptions): Promise<Service> {
  const { bus, store, log, config, owner } = options;
  const models = await startModelPool(options);
  const logs = new LogCache();
  const context: RunContext = {
    ...options,
    models,
    logs,
    images: new ImageCache(),
    personas: new Personas(config),
    ledger: new Ledger(options),
    lazy: {},
  };
  const stopping = new AbortController();
  const runs = new Map<string, SessionRun>();
  const suspects = new SuspectLine();

  async function run(id: string, alone: boolean): Promise<"suspect" | "done"> {
    if (stopping.signal.aborted) return "done";
    const sessionRun = new SessionRun(context, id);
    runs.set(id, sessionRun);
    return sessionRun.run(alone).finally(() => runs.delete(id));
  }

  async function work(id: string): Promise<void> {
    let outcome = await run(id, false);
    while (outcome === "suspect") outcome = await suspects.join(id, (alone) => run(id, alone));
  }

  /** Also catches what a broadcast may have missed: a stop, or a lease lost while this process was frozen. */
  async function renewLeases(): Promise<void> {
    logs.forgetIdle();
    if (runs.size === 0) return;
    const leased = new Map([...runs].filter(([, { lease }]) => lease));
    const held = await store.transaction((tx) => renewSessions(tx, owner));
    for (const lease of held) {
      leased.delete(lease.id);
      const running = runs.get(lease.id);
      if (running) running.stop(lease.stopItem);
      // A claim can commit although its confirmation is lost, and then nothing here is running it.
      else await store.transaction((tx) => handBackSession(tx, lease));
    }
    for (const lost of leased.values()) lost.leave();
  }

  // Those leases run out by themselves, so a database that fails just now is no reason to give up.
  await store
    .transaction((tx) => expireSessions(tx, owner))
    .catch((error: unknown) => log.warn(`Cannot take earlier turns over at once: ${messageOf(error)}`));
  const stopListener = bus.subscribe(stops, ({ session, item }) => {
    runs.get(session)?.stop(item);
    suspects.excuse(session);
    if (item !== ERASED) return;
    logs.forget(session);
    if (session !== PERSON) return;
    context.images.clear();
    context.lazy.memory = undefined;
  });
  const arrivalListener = bus.subscribe(arrivals, (arrival) => runs.get(arrival.session)?.arrived(arrival));
  const logins = bus.serve(channelLogins, async ({ account }) => ({ value: await options.keys.channelLogin(account) }));
  const listings = bus.serve(mcpListings, async ({ server }) =>
    (await import("./mcp/ask-executor.ts")).listForConsole(options, server, stopping.signal),
  );
  const wakeUps = followWakeUps({
    bus,
    log,
    queue: turns,
    slots: config.limits.concurrent_turns,
    work,
    overdue: () => store.transaction(overdueSessions),
  });
  void repeat(RENEW_MS, stopping.signal, renewLeases, (problem) => log.warn(`Cannot renew leases: ${problem}`));

  return {
    health: models.health,
    async stop() {
      stopping.abort();
      const ended = Promise.all([wakeUps, stopListener, arrivalListener, logins, listings].map((each) => each.stop()));
      await waitAtMost(FINISH_MS, ended);
      for (const running of runs.values()) running.leave();
      await waitAtMost(HAND_BACK_MS, ended);
      await models.stop();
    },
  };
}
