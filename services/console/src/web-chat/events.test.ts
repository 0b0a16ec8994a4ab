import { finished } from "node:stream/promises";
import { deliveries, WEB_ACCOUNT } from "@picofleet/protocol";
import { startNats } from "@picofleet/testkit/nats";
import { expect, it } from "vitest";
import { eventsOf } from "./events.ts";

it("queues nothing for a reader that has stalled, and then gives it the newest text", async () => {
  const bus = await (await startNats()).connect();
  const ending = new AbortController();
  const stream = eventsOf(bus, "ann", ending.signal);
  const previews = deliveries(WEB_ACCOUNT, "ann");
  let heard = "";
  bus.subscribe(previews, ({ chunk }) => {
    heard = chunk.plain;
  });
  async function preview(letter: string) {
    const chunk = { text: letter.repeat(100_000), plain: letter };
    bus.publish(previews, { chat: { kind: "direct", id: "ann" }, chunk, step: { session: "s", position: 1 } });
    await expect.poll(() => heard).toBe(letter);
  }
  await preview("A");
  await expect.poll(() => stream.readableLength).toBeGreaterThan(100_000);
  for (const letter of "BCDEFGHZ") await preview(letter);

  let read = "";
  stream.on("data", (piece) => (read += piece));
  await expect.poll(() => read.includes("ZZZ")).toBe(true);
  expect(read.length).toBeLessThan(400_000);
  ending.abort();
  await finished(stream);
});
