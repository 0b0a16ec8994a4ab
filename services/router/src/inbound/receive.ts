import { publishSignals, type Subscription } from "@picofleet/bus";
import { cameraTrigger } from "@picofleet/config";
import { type Envelope, inbound, noSignals, type Signals } from "@picofleet/protocol";
import { markSeen, newRecordId, StoreUnavailableError, saveReplyHandle } from "@picofleet/store";
import { commandIn } from "../commands/index.ts";
import type { RouterOptions } from "../index.ts";
import { apologize, routeMessage } from "./route-message.ts";

const CONCURRENT_MESSAGES = 512;

export function receiveMessages(options: RouterOptions): Subscription {
  const { bus, telemetry } = options;
  // The bus confirms a message to its channel only when this handler has returned, which is after the commit.
  return bus.consume(inbound, CONCURRENT_MESSAGES, async (envelope) => {
    const signals = await telemetry.tracer.span(
      "route",
      { parent: envelope.trace, kind: "consumer", attributes: { "picofleet.account": envelope.route.account } },
      ({ trace }) => route(options, { ...envelope, trace }),
    );
    publishSignals(bus, signals);
  });
}

/** Records the message as seen together with all that it causes, so that it takes effect once or not at all. */
async function route(options: RouterOptions, envelope: Envelope): Promise<Signals> {
  const { store, log, telemetry, config } = options;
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
      if (isNew) telemetry.metrics.record("messages_total", { account: envelope.route.account }, 1);
      return signals;
    } catch (err) {
      if (err instanceof StoreUnavailableError) throw err;
      const { account, chat } = envelope.route;
      log.error({ err, account, chat, messageId: envelope.messageId }, "Cannot route a message");
    }
  }
  return noSignals();
}
