import { cameraTrigger } from "@picofleet/config";
import { clip, type Envelope, noSignals, type Signals, textOfParts } from "@picofleet/protocol";
import { markSeen, recordSilence, StoreUnavailableError } from "@picofleet/store";
import { fireTrigger } from "@picofleet/triggers";
import type { RouterOptions } from "../index.ts";

/** A camera becomes no person and has no chat. Which trigger it fires is the config's word, never the channel's. */
export async function routeDetection({ store, log, config }: RouterOptions, envelope: Envelope): Promise<Signals> {
  const { route, sender, messageId, parts } = envelope;
  const name = cameraTrigger(config, route.account) ?? "";
  const trigger = config.triggers[name];
  const isListed = config.channels[route.account]?.allow_from.includes(sender.id);
  const text = textOfParts(parts);
  const signals = noSignals();
  try {
    await store.transaction(async (tx) => {
      if (!(await markSeen(tx, envelope))) return;
      if (!trigger || !isListed) return recordSilence(tx, envelope, "stranger");
      const payload = clip(`From the camera at ${sender.id}: ${text}`, trigger.max_bytes);
      const firing = await fireTrigger(tx, config, { name, trigger, key: messageId, payload }, signals);
      if (firing.type === "unreachable") log.warn({ trigger: name }, `A detection was dropped. ${firing.problem}`);
      if ("problem" in firing) await recordSilence(tx, envelope, firing.type === "over" ? "rate-limited" : "stranger");
    }, "route");
    return signals;
  } catch (err) {
    // Left unconfirmed, a detection on which routing fails every time would come back for ever.
    if (err instanceof StoreUnavailableError) throw err;
    log.error({ err, account: route.account, messageId }, "Cannot route a detection");
    return noSignals();
  }
}
