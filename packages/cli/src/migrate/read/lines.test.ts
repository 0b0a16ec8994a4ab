import { Readable } from "node:stream";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { jsonLines } from "./lines.ts";
import { readSessionKey } from "./places.ts";

it("gives the same lines wherever the chunks are cut, and one gap for each that is too long or cut off", async () => {
  const lines = fc.array(fc.record({ text: fc.string({ unit: "grapheme", maxLength: 30 }) }), { maxLength: 10 });
  const property = fc.asyncProperty(
    lines,
    fc.integer({ min: 1, max: 50 }),
    fc.constantFrom("\n", "\r\n\n"),
    async (written, size, end) => {
      const bytes = Buffer.from(`${written.map((line) => JSON.stringify(line) + end).join("")}{"text":"cut`);
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      const fits = (line) => Buffer.byteLength(JSON.stringify(line)) + Number(end !== "\n") <= 60;
      expect(await Array.fromAsync(jsonLines(Readable.from(chunks), 60))).toEqual([
        ...written.map((line) => (fits(line) ? line : undefined)),
        undefined,
      ]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

it("leaves a gap for a line that is not UTF-8", async () => {
  const bytes = Buffer.from('{"text":"café"}\n{"text":"tea"}', "latin1");
  expect(await Array.fromAsync(jsonLines(Readable.from([bytes])))).toEqual([undefined, { text: "tea" }]);
});

it("never takes a group's key for a direct chat's, or fails on any key", async () => {
  const id = fc.stringMatching(/^-?[a-z\d]{1,12}$/);
  const property = fc.asyncProperty(id, id, fc.string(), async (group, thread, noise) => {
    expect(readSessionKey(`agent:main:slack:channel:${group}:thread:${thread}`).place).toMatchObject({
      kind: "group",
      id: group,
      thread,
    });
    expect(["chat", "terminal", "shared", "nowhere"]).toContain(readSessionKey(`agent:x:${noise}`).place.type);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
