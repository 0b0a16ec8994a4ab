import { once } from "node:events";
import { PassThrough, type Readable } from "node:stream";
import type { ChatEvent } from "@picofleet/api";
import type { Bus } from "@picofleet/bus";
import { deliveries, pause, WEB_ACCOUNT, webChanges } from "@picofleet/protocol";

/** It keeps proxies from closing the stream, and makes up for a change whose word was lost. */
const HEARTBEAT_MS = 15_000;
/** Joins the words of one commit. The worker paces previews, and the page reads one change at a time. */
const GATHER_MS = 2;

/** A person's server-sent events, until `ended` aborts. Nothing queues: a slow reader gets only the newest of each kind. */
export function eventsOf(bus: Bus, personId: string, ended: AbortSignal): Readable {
  const stream = new PassThrough();
  const previews = new Map<string, { position: number; text: string }>();
  let hasChanged = true;
  let news = Promise.withResolvers<void>();
  const wake = (): void => news.resolve();
  function noteChange(): void {
    hasChanged = true;
    wake();
  }
  const heartbeat = setInterval(noteChange, HEARTBEAT_MS);
  const subscriptions = [
    bus.subscribe(webChanges(personId), noteChange),
    bus.subscribe(deliveries(WEB_ACCOUNT, personId), ({ step, chunk }) => {
      if (!step) return;
      previews.set(step.session, { position: step.position, text: chunk.text });
      wake();
    }),
  ];
  ended.addEventListener("abort", wake);

  async function write(): Promise<void> {
    let sent = "";
    while (!ended.aborted) {
      const events: ChatEvent[] = hasChanged ? [{ type: "changed" }] : [];
      for (const [topic, { position, text }] of previews) {
        const keep = text.startsWith(sent) ? sent.length : 0;
        events.push({ type: "preview", topic, position, keep, add: text.slice(keep) });
        sent = text;
      }
      [hasChanged, news] = [false, Promise.withResolvers()];
      previews.clear();
      const lines = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
      if (!stream.write(lines)) await once(stream, "drain", { signal: ended });
      await pause(GATHER_MS, ended);
      await news.promise;
    }
  }

  // Whatever ended it, the page connects again, and is then told why if it may not.
  void write()
    .catch(() => undefined)
    .finally(() => {
      clearInterval(heartbeat);
      for (const subscription of subscriptions) void subscription.stop();
      stream.end();
    });
  return stream;
}
