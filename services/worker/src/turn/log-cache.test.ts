import { expect, it, vi } from "vitest";
import { LogCache } from "./log-cache.ts";

vi.mock("@picofleet/store", () => ({ readLog: async () => [] }));

it.each([
  [10_000, 1, 1000],
  [100, 1_000_000, 7],
])("of %i sessions with %i characters each, keeps only the latest %i", async (count, length, kept) => {
  const cache = new LogCache();
  const ids = Array.from({ length: count }, (_, n) => `session ${n}`);
  const text = "x".repeat(length);
  for (const id of ids) cache.remember(id, 0, [{ type: "note", text }]);
  const logs = await Promise.all(ids.map((id) => cache.load(undefined, { id, contextFrom: 0, logLength: 1 })));
  expect(ids.filter((_, n) => logs[n].length > 0)).toEqual(ids.slice(-kept));
});
