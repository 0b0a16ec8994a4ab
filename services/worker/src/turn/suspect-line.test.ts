import { expect, it, onTestFinished, vi } from "vitest";
import { SuspectLine } from "./suspect-line.ts";

vi.mock("node:timers/promises", () => ({
  setTimeout: (ms: number) => new Promise((resolve) => setTimeout(resolve, ms)),
}));

function lineOf(count: number) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const line = new SuspectLine();
  const begun = [];
  for (let n = 0; n < count; n++) {
    void line.join(String(n), (alone) => new Promise((end) => begun.push({ n, alone, end })));
  }
  return { line, begun };
}

it("begins each suspect when the one before has ended, or has had its time", async () => {
  const { begun } = lineOf(3);
  await vi.advanceTimersByTimeAsync(29_000);
  expect(begun).toHaveLength(1);
  begun[0].end();
  await vi.advanceTimersByTimeAsync(29_000);
  expect(begun).toHaveLength(2);
  await vi.advanceTimersByTimeAsync(1000);
  expect(begun).toHaveLength(3);
});

it("gets through a long line within minutes", async () => {
  const { begun } = lineOf(200);
  await vi.advanceTimersByTimeAsync(331_000);
  expect(begun).toHaveLength(200);
});

it("lets a stopped session leave at once, without the right to run", () => {
  const { line, begun } = lineOf(3);
  line.excuse("2");
  expect(begun).toMatchObject([
    { n: 0, alone: true },
    { n: 2, alone: false },
  ]);
});
