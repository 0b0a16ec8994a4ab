import { randomUUID } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { hashOf, pack } from "@picofleet/skills/bundle";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it } from "vitest";
import { OTHER_SCOPE, SCOPE, servedShard } from "../executor.test-support.ts";
import { SkillCache } from "./cache.ts";

const bundleOf = (text: string) => pack([{ path: "scripts/run.sh", content: Buffer.from(`#!/bin/sh\necho ${text}`) }]);
const whole = (bundle: Buffer, hash = hashOf(bundle)) => {
  return { hash, upload: randomUUID(), offset: 0, base64: bundle.toString("base64"), isLast: true };
};

it("is sent a skill once, and shows it read-only to each scope that loads it", async () => {
  const shard = await servedShard();
  const piece = whole(bundleOf("ran"));
  const request = { hash: piece.hash, name: "demo", programs: ["sh", "no-such-program"] };
  const open = async (scope: string) => JSON.parse((await shard.call("skill_open", request, scope)).output);
  expect((await open(SCOPE)).folder).toBeUndefined();
  for (const _twice of [1, 2]) expect((await shard.call("skill_piece", piece)).isError).toBe(false);

  const { folder, missingPrograms } = await open(SCOPE);
  expect(missingPrograms).toEqual(["no-such-program"]);
  const script = `${folder}/scripts/run.sh`;
  expect((await shard.exec(`echo "echo changed" >> ${script}`)).isError).toBe(true);
  expect((await shard.exec(`ln ${script} mine`)).isError).toBe(true);
  // Long outputs take each other's place in the same folder.
  for (let count = 0; count < 11; count++) expect((await shard.exec("seq 10000")).output).toContain("bytes are in");
  expect((await shard.exec(`sh ${script}`)).output.trim()).toBe("ran");
  expect((await shard.call("read_file", { path: script })).output).toContain("echo ran");

  expect((await shard.exec(`sh ${script}`, OTHER_SCOPE)).isError).toBe(true);
  expect((await shard.exec(`sh ${(await open(OTHER_SCOPE)).folder}/scripts/run.sh`, OTHER_SCOPE)).output.trim()).toBe(
    "ran",
  );
  expect(statSync(join(shard.folder, "skills", piece.hash, "scripts/run.sh")).nlink).toBe(3);
});

it("keeps nothing whose hash is wrong", async () => {
  const folder = tempFolder();
  await expect(new SkillCache(folder).add(whole(bundleOf("a"), hashOf(bundleOf("b"))))).rejects.toThrow("changed");
  expect(readdirSync(folder)).toEqual([]);
});

it("keeps only the skills that were used last", async () => {
  const [cached, shown] = [tempFolder(), tempFolder()];
  const cache = new SkillCache(cached);
  for (let count = 0; count < 103; count++) {
    const piece = whole(bundleOf(`${count}`));
    await cache.add(piece);
    await cache.show(piece.hash, join(shown, `${count}`));
  }
  expect([readdirSync(cached).length, readdirSync(shown).length]).toEqual([100, 50]);
  expect(readdirSync(shown)).toContain("102");
});
