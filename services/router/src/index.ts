import { type Bus, publishSignals } from "@picofleet/bus";
import { type Config, cameraTrigger } from "@picofleet/config";
import { type Envelope, inbound, noSignals, repeat, type Service, type Signals, waitAtMost } from "@picofleet/protocol";
import {
  forgetExpiredHandles,
  forgetExpiredPairings,
  forgetOldCompletions,
  forgetOldSeen,
  markSeen,
  newRecordId,
  type Store,
  StoreUnavailableError,
  saveReplyHandle,
} from "@picofleet/store";
import type { Logger, Telemetry } from "@picofleet/telemetry";
import { serveChannelState } from "./channel-state.ts";
import { commandIn } from "./commands/index.ts";
import { finishLinks } from "./linking/finish-links.ts";
import { apologize, routeMessage } from "./route-message.ts";
import { reportBacklog } from "./upkeep/backlog.ts";
import { expireApprovals } from "./upkeep/expire-approvals.ts";
import { finishErasures } from "./upkeep/finish-erasures.ts";
import { LONG_WAIT_MS, longWaitCheck } from "./upkeep/long-waits.ts";
import { enforceRetention, forgetOldRecords } from "./upkeep/retention.ts";

const CONCURRENT_MESSAGES = 512;
const TIDY_MS = 600_000;
const DRAIN_MS = 5000;

export interface RouterOptions {
  bus: Bus;
  store: Store;
  log: Logger;
  telemetry: Telemetry;
  config: Config;
}

export function startRouter(options: RouterOptions): Service {
  const {
    bus,
    store,
    log,
    telemetry: { tracer, metrics },
    config,
  } = options;
  const stopping = new AbortController();

  /** Records the message as seen together with all that it causes, so that it takes effect once or not at all. */
  async function route(envelope: Envelope): Promise<Signals> {
    if (cameraTrigger(config, envelope.route.account)) {
      return (await import("./detections.ts")).routeDetection(options, envelope);
    }
    for (const handle of [routeMessage, apologize]) {
      try {
        const asked = handle === routeMessage ? await commandIn(envelope) : undefined;
        const signals = noSignals();
        const isNew = await store.transaction(async (tx) => {
          if (!(await markSeen(tx, envelope))) return false;
          if (envelope.handle) await saveReplyHandle(tx, envelope.route, envelope.handle);
          await handle({ tx, config, envelope, asked, signals, record: newRecordId() });
          return true;
        }, "route");
        if (isNew) metrics.record("messages_total", { account: envelope.route.account }, 1);
        return signals;
      } catch (err) {
        if (err instanceof StoreUnavailableError) throw err;
        const { account, chat } = envelope.route;
        log.error({ err, account, chat, messageId: envelope.messageId }, "Cannot route a message");
      }
    }
    return noSignals();
  }

  // The bus confirms a message to its channel only when this handler has returned, which is after the commit.
  const consumer = bus.consume(inbound, CONCURRENT_MESSAGES, async (envelope) => {
    const signals = await tracer.span(
      "route",
      { parent: envelope.trace, kind: "consumer", attributes: { "picofleet.account": envelope.route.account } },
      ({ trace }) => route({ ...envelope, trace }),
    );
    publishSignals(bus, signals);
  });

  const states = serveChannelState(bus, store);
  reportBacklog(bus, store, metrics);
  expireApprovals(options, stopping.signal);
  finishErasures(options, stopping.signal);
  finishLinks(options, stopping.signal);
  void repeat(LONG_WAIT_MS, stopping.signal, longWaitCheck(options), (problem) =>
    log.warn(`Cannot look for turns that no worker takes: ${problem}`),
  );

  async function tidy(): Promise<void> {
    await store.transaction(forgetExpiredPairings);
    await store.transaction(forgetExpiredHandles);
    for (const forget of [forgetOldSeen, forgetOldCompletions])
      for (let more = true; more && !stopping.signal.aborted; ) more = await store.transaction(forget);
    await forgetOldRecords(store, config, stopping.signal);
    await enforceRetention(store, config, stopping.signal);
  }
  void repeat(TIDY_MS, stopping.signal, tidy, (problem) => log.warn(`Cannot remove old records: ${problem}`));

  return {
    async stop() {
      stopping.abort();
      await waitAtMost(DRAIN_MS, Promise.all([consumer.stop(), states.stop()]));
    },
  };
}
