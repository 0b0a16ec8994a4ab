import { randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { isScopePath } from "@picofleet/protocol";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { compress } from "./compress.ts";
import { entryOf, headerOf } from "./format.ts";
import { packTar, unpackTar } from "./tar.ts";

const utf8 = fc.string({ unit: "binary", maxLength: 60 }).map((text) => Buffer.from(text).toString("latin1"));
const anyBytes = fc
  .uint8Array({ min: 1, maxLength: 200, size: "max" })
  .map((bytes) => Buffer.from(bytes).toString("latin1"));
const name = fc.oneof(utf8, anyBytes, fc.constantFrom("a\n12 path=b\n", "%E9", "\xef\xbb\xbfmark", " ", "a\\b"));
const common = {
  scope: fc.constant("scopeaaaa"),
  path: fc
    .array(name, { maxLength: 4 })
    .map((names) => names.join("/"))
    .filter(isScopePath),
  mode: fc.oneof(fc.constant(0), fc.nat(0o7777)),
  mtimeMs: fc.integer({ min: -1e9, max: 2e9 }).map((count) => count * 10_000 + 500),
};
const entry = fc.oneof(
  fc.record({ ...common, type: fc.constant("folder") }),
  fc.record({ ...common, type: fc.constant("file"), size: fc.nat(1100) }),
  fc.record({ ...common, type: fc.constant("link"), target: name.filter((text) => /^[^\0]+$/.test(text)) }),
);

it("reads back any entries that it wrote", async () => {
  const roundTrips = fc.asyncProperty(fc.array(entry, { maxLength: 5 }), async (entries) => {
    const batches = entries.map((each) => [headerOf(each), ...(each.size ? [Buffer.alloc(each.size, 7)] : [])]);
    const archive = Readable.from(compress(packTar(Readable.from(batches))));
    const found = [];
    for await (const { header, content } of unpackTar(archive)) {
      found.push(entryOf(header));
      expect(await buffer(content)).toEqual(Buffer.alloc(header.size, 7));
    }
    expect(found).toEqual(entries);
  });
  await fc.assert(roundTrips, { seed: 1, numRuns: 200 });
});

it("takes no more entries than its reader has asked for", async () => {
  let given = 0;
  async function* folders() {
    while (given < 1000) yield [{ name: `${given++}/`, type: "directory" as const }];
  }
  const packed = packTar(folders());
  expect((await packed.next()).value).toHaveLength(512);
  expect(given).toBe(1);
});

it("compresses text, and only stores what would not shrink", async () => {
  const [text, noise] = [Buffer.from("some words ".repeat(50_000)), randomBytes(500_000)];
  const mostlyNoise = Buffer.concat([noise, Buffer.alloc(20_000)]);
  const members = await Readable.from(compress(Readable.from([text, mostlyNoise]))).toArray();
  expect(members[0].length).toBeLessThan(text.length / 10);
  expect(members[1].length).toBeGreaterThan(mostlyNoise.length);
  expect(gunzipSync(Buffer.concat(members)).equals(Buffer.concat([text, mostlyNoise]))).toBe(true);
});

it.each([
  ["a size that is no number", 124, 0xf0],
  ["a link that has content", 156, "2".charCodeAt(0)],
])("refuses a header with %s", async (_, offset, byte) => {
  const parts = [{ name: "a", type: "file", size: 1 }, Buffer.from("x")];
  const tar = await buffer(packTar(Readable.from([parts])));
  tar[offset] = byte;
  const checksum = tar
    .fill(" ", 148, 156)
    .subarray(0, 512)
    .reduce((sum, each) => sum + each);
  tar.write(`${checksum.toString(8).padStart(6, "0")}\0`, 148);
  await expect(unpackTar(Readable.from([gzipSync(tar)])).next()).rejects.toThrow("impossible size");
});
