import { hash, randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PIECE_BYTES, pieceAt, scopeFiles } from "@picofleet/protocol";
import { tempFolder } from "@picofleet/testkit/temp";
import { describe, expect, it } from "vitest";
import { emptyShard, OTHER_SCOPE, SCOPE, type Shard, servedShard } from "../executor.test-support.ts";

function save({ bus }: Shard, name: string, text: string | Buffer, offset = 0) {
  const content = Buffer.from(text);
  const sha256 = hash("sha256", content);
  const file = { scope: SCOPE, draft: sha256.slice(0, 16), name, sha256, bytes: content.length };
  return bus.request(scopeFiles(0), { type: "save", ...file, offset, base64: pieceAt(content, offset) }, 20_000);
}

const read = ({ bus }: Shard, path: string, offset = 0, scope = SCOPE) =>
  bus.request(scopeFiles(0), { type: "read", scope, path, offset }, 20_000);

describe("saving a chat's file", () => {
  it("overwrites nothing, and gives the same content the same path", async () => {
    const shard = await servedShard();
    const paths = [];
    for (const text of ["one", "two", "one", "two", ""]) paths.push((await save(shard, "../my notes.txt", text)).path);
    const marked = (text: string) => `inbox/my_notes-${hash("sha256", text).slice(0, 6)}.txt`;
    expect(paths).toEqual(["inbox/my_notes.txt", marked("two"), "inbox/my_notes.txt", marked("two"), marked("")]);
    await shard.exec(`echo edited > ${marked("two")}`);
    expect((await save(shard, "my notes.txt", "two")).path).toBe(marked("two").replace(".txt", "-2.txt"));
    expect((await shard.exec("cat inbox/*; ls -A inbox | wc -l")).output).toMatch(/twoedited\none4/);
  });

  it("goes on under the next executor, and shows no half of a file", async () => {
    const shard = await emptyShard();
    const first = await shard.start();
    const content = randomBytes(2 * PIECE_BYTES + 1);
    expect(await save(shard, "a.bin", content)).toEqual({ status: "ready" });
    await first.stop();
    expect(existsSync(shard.pathOf("inbox/a.bin"))).toBe(false);
    await shard.start();
    for (const _repeat of [1, 2]) expect(await save(shard, "a.bin", content, PIECE_BYTES)).toEqual({ status: "ready" });
    expect(await save(shard, "a.bin", content, 2 * PIECE_BYTES)).toEqual({ status: "saved", path: "inbox/a.bin" });
    expect(readFileSync(shard.pathOf("inbox/a.bin")).equals(content)).toBe(true);
  });

  it("starts again if a command has damaged the draft, and clears old drafts away", async () => {
    const shard = await servedShard();
    const content = randomBytes(PIECE_BYTES + 1);
    for (const damage of ["truncate -s 5", "rm"]) {
      await save(shard, "a.bin", content);
      await shard.exec(`${damage} inbox/.draft-*`);
      expect(await save(shard, "a.bin", content, PIECE_BYTES)).toEqual({ status: "lost" });
    }
    await save(shard, "a.bin", content);
    await shard.exec("touch -d '2 hours ago' inbox/.draft-*");
    await save(shard, "b.txt", "b");
    expect(readdirSync(shard.pathOf("inbox"))).toEqual(["b.txt"]);
  });

  it("follows no link out of the scope's folder", async () => {
    const shard = await servedShard();
    const outside = tempFolder();
    await shard.exec(`mkdir inbox; ln -s ${outside}/a.txt inbox/a.txt; ln -s ~/target inbox/b.txt`);
    for (const name of ["a", "b"])
      expect((await save(shard, `${name}.txt`, "x")).path).toMatch(/^inbox\/.-\w{6}\.txt$/);
    await shard.exec(`rm -r inbox; ln -s ${outside} inbox`);
    expect(await save(shard, "a.txt", "x")).toEqual({ status: "refused", reason: expect.stringContaining("Rename") });
    expect(readdirSync(outside)).toEqual([]);
    expect(readdirSync(shard.pathOf(""))).toEqual(["inbox"]);
  });
});

describe("reading a file for a chat", () => {
  it("gives any bytes in pieces, and another version once the file has changed", async () => {
    const shard = await servedShard();
    await shard.exec(`head -c ${PIECE_BYTES} /dev/urandom > -a; printf '\\n\\0\\n\\n' >> -a`);
    const [first, last] = [await read(shard, "-a"), await read(shard, "~/-a", PIECE_BYTES)];
    expect(Buffer.from(first.base64 + last.base64, "base64").equals(readFileSync(shard.pathOf("-a")))).toBe(true);
    expect(last).toMatchObject({ bytes: PIECE_BYTES + 4, version: first.version });
    await shard.exec("printf x | dd of=./-a conv=notrunc");
    expect((await read(shard, "-a")).version).not.toBe(first.version);
  });

  it("refuses what is no file, and what lies outside the scope's folder", async () => {
    const shard = await servedShard();
    const secret = join(tempFolder(), "secret");
    writeFileSync(secret, "the host's");
    await shard.exec("echo theirs > private", OTHER_SCOPE);
    const theirs = shard.pathOf("private", OTHER_SCOPE);
    await shard.exec(`mkfifo pipe; ln -s ${secret} host; ln -s ${theirs} other`);
    expect((await read(shard, ".")).reason).toContain("is a folder");
    expect((await read(shard, "pipe")).reason).toContain("not a regular file");
    for (const path of ["private", "host", "other", secret, theirs, `../${OTHER_SCOPE}/private`]) {
      expect((await read(shard, path)).reason).toContain("does not exist");
    }
    expect(await read(shard, "private", 0, OTHER_SCOPE)).toMatchObject({ base64: btoa("theirs\n") });
  });
});
