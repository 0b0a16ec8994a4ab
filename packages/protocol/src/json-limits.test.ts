import * as fc from "fast-check";
import { expect, it } from "vitest";
import { excessIn } from "./json-limits.ts";

const nested = (levels: number, inner = "") => "[".repeat(levels) + inner + "]".repeat(levels);

it("takes JSON up to each limit, and names the one that is passed", () => {
  expect(excessIn(nested(64))).toBeUndefined();
  expect(excessIn(nested(65))).toBe("over 64 levels of nesting");
  expect(excessIn(JSON.stringify(Array(49_999).fill(0)))).toBeUndefined();
  expect(excessIn(JSON.stringify(Array(50_000).fill(0)))).toBe("over 50000 values");
});

it("counts no bracket in a string, and misses none after it", async () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom(...'[]{},"\\a') }), (text) => {
    expect(excessIn(nested(64, JSON.stringify(text)))).toBeUndefined();
    expect(excessIn(nested(64, `${JSON.stringify(text)},[]`))).toBeDefined();
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
