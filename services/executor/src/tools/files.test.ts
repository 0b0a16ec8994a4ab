import { readFileSync, statSync } from "node:fs";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { servedShard } from "../executor.test-support.ts";
import { replaceOnce } from "./edit.ts";
import { pageOf } from "./page.ts";

it("writes, appends, edits, reads and lists, whatever the name holds", async () => {
  const shard = await servedShard();
  const path = "-new/it's $(a) `b`/*é.txt";
  expect(await shard.call("append_file", { path, content: "one\n" })).toMatchObject({ isError: false });
  await shard.call("append_file", { path: `~/${path}`, content: "two\n" });
  await shard.call("edit_file", { path: `/workspace/${path}`, old_text: "two", new_text: "$& '2'" });
  expect(await shard.call("read_file", { path, offset: null })).toEqual({ output: "one\n$& '2'\n", isError: false });
  await shard.call("write_file", { path, content: "a\0b" });
  expect(readFileSync(shard.pathOf(path), "utf8")).toBe("a\0b");
  await shard.call("write_file", { path: ".empty", content: "" });
  expect((await shard.call("read_file", { path: ".empty" })).output).toBe("(empty file)");
  expect((await shard.call("list_dir", { path: null })).output).toBe("-new/\n.empty");
  expect((await shard.call("list_dir", { path: "-new/it's $(a) `b`" })).output).toBe("*é.txt");
});

it("keeps a file's mode, BOM and CRLF, and a link to it", async () => {
  const shard = await servedShard();
  await shard.exec("printf '\\xef\\xbb\\xbfone\\r\\ntwo\\r\\nthree\\r\\n' > run; chmod 755 run; ln -s run link");
  expect((await shard.call("read_file", { path: "link" })).output).toBe("one\r\ntwo\r\nthree\r\n");
  await shard.call("edit_file", { path: "link", old_text: "one\ntwo", new_text: "1\n2\n2b" });
  expect(readFileSync(shard.pathOf("run"), "utf8")).toBe("\uFEFF1\r\n2\r\n2b\r\nthree\r\n");
  expect(statSync(shard.pathOf("run")).mode & 0o777).toBe(0o755);
});

it("loses none of several edits made at once", async () => {
  const shard = await servedShard();
  await shard.call("write_file", { path: "f", content: "a b c d" });
  await Promise.all(
    [..."abcd"].map((x) => shard.call("edit_file", { path: "f", old_text: x, new_text: x.toUpperCase() })),
  );
  expect((await shard.call("read_file", { path: "f" })).output).toBe("A B C D");
});

it("pages through a large file", async () => {
  const shard = await servedShard();
  const content = Array.from({ length: 30_000 }, (_, line) => `línea ${line}\n`).join("");
  await shard.call("write_file", { path: "big", content });
  let seen = "";
  for (let offset = "0"; offset; ) {
    const { output } = await shard.call("read_file", { path: "big", offset });
    const [, page, next] = /^(.*?)(?:\n\[Bytes .* offset (\d+)\.\])?$/s.exec(output);
    seen += page;
    offset = next;
  }
  expect(seen).toBe(content);
});

it("leaves the old file whole when the new one does not fit", async () => {
  const shard = await servedShard({ exec: { memory_mb: 16 } });
  await shard.exec("mkdir /tmp/d; echo old > /tmp/d/f; head -c 16000K /dev/zero > /tmp/filler");
  for (const tool of ["write_file", "append_file"]) {
    const result = await shard.call(tool, { path: "/tmp/d/f", content: "x".repeat(600_000) });
    expect(result).toEqual({ isError: true, output: expect.stringContaining("No space left") });
    expect((await shard.exec("ls -A /tmp/d; cat /tmp/d/f")).output).toBe("f\nold");
  }
});

it("says why a file cannot be used", async () => {
  const shard = await servedShard();
  await shard.exec(`mkdir folder; mkfifo pipe; printf 'a\\0' > binary; printf 'caf\\xe9' > latin1
    printf 'x\\nx\\n' > twice; echo x > locked; chmod 444 locked; yes | head -c 5M > huge`);
  const edit = { old_text: "x", new_text: "y" };
  const cases = [
    ["read_file", { path: "missing" }, "/workspace/missing does not exist"],
    ["read_file", { path: "folder" }, "is a folder"],
    ["read_file", { path: "pipe" }, "not a regular file"],
    ["read_file", { path: "/dev/zero" }, "not a regular file"],
    ["read_file", { path: "binary" }, "is binary"],
    ["read_file", { path: "twice", offset: 99 }, "the file has 4 bytes"],
    ["write_file", { path: "pipe", content: "" }, "not a regular file"],
    ["write_file", { path: "fresh/", content: "" }, "names a folder"],
    ["write_file", { path: "twice/below", content: "" }, "cannot create directory"],
    ["write_file", { path: "/usr/new", content: "" }, "read-only folder"],
    ["edit_file", { path: "locked", ...edit }, "is read-only"],
    ["edit_file", { path: "twice", ...edit }, "more than once, first on lines 1 and 2"],
    ["edit_file", { path: "twice", ...edit, old_text: "z" }, "not in the file"],
    ["edit_file", { path: "latin1", ...edit }, "not UTF-8"],
    ["edit_file", { path: "huge", ...edit }, "Use exec"],
    ["list_dir", { path: "twice" }, "not a folder"],
  ];
  for (const [name, args, message] of cases) {
    expect(await shard.call(name, args)).toEqual({ isError: true, output: expect.stringContaining(message) });
  }
});

it("changes nothing outside the match, in a file of mixed line endings", async () => {
  const around = fc.string({ unit: fc.constantFrom("a", "\n", "\r\n", "\r", "😀") });
  const property = fc.property(around, around, fc.constantFrom("\n", "\r\n"), (before, after, ending) => {
    expect(replaceOnce(`${before}<${ending}>${after}`, "<\n>", "[\n]")).toBe(`${before}[${ending}]${after}`);
  });
  await fc.assert(property, { seed: 1 });
});

it("never ends a page inside a character", async () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom("a", "é", "語", "😀"), minLength: 30 }), (text) => {
    const bytes = Buffer.from(text);
    const [page, note] = pageOf(bytes.subarray(0, 21), 0, bytes.length, 20).split("\n");
    expect(page + bytes.subarray(Number(/offset (\d+)/.exec(note)[1]))).toBe(text);
  });
  await fc.assert(property, { seed: 1 });
});
