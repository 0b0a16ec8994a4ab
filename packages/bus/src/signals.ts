import { arrivals, jobChanges, linkChanges, outbound, type Signals, stops, turns } from "@picofleet/protocol";
import type { Bus } from "./bus.ts";

export function publishSignals(bus: Bus, signals: Signals): void {
  for (const arrival of signals.arrivals) bus.publish(arrivals, arrival);
  for (const stop of signals.stops) bus.publish(stops, stop);
  for (const key of signals.sessions) bus.publish(turns, { key });
  for (const key of new Set(signals.chats)) bus.publish(outbound, { key });
  if (signals.jobs) bus.publish(jobChanges, {});
  if (signals.links) bus.publish(linkChanges, {});
}
