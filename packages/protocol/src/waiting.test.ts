import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { pause } from "./waiting.ts";

it("does not end at once a pause that is longer than a timer can hold", async () => {
  const stop = new AbortController();
  const long = pause(40 * 86_400_000, stop.signal).then(() => "long");
  expect(await Promise.race([long, sleep(5, "short")])).toBe("short");
  stop.abort();
});
