import { readdirSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { OTHER_SCOPE, SCOPE, servedShard, uniqueSleep } from "../executor.test-support.ts";

it("reports output in the order written, with a failure's exit code", async () => {
  const shard = await servedShard();
  expect(await shard.exec("pwd; echo b >&2; echo c > /dev/stdout; echo d > /dev/stderr; cat; exit 3")).toEqual({
    output: "/workspace\nb\nc\nd\n[Exit code 3.]",
    isError: true,
  });
  expect((await shard.exec("printf 'a\\0b\\377'")).output).toBe("a\uFFFDb\uFFFD");
  expect((await shard.exec("echo 'unclosed")).output).toMatch(/unexpected EOF.*\n\[Exit code 2\.\]/s);
});

it("runs harmless commands that hold addresses, relative paths and redirects", async () => {
  const shard = await servedShard();
  const command =
    "mkdir -p a/b && cd a/b && echo 'https://example.com/../etc/passwd?rm=-rf' > ../../url 2> /dev/null && cat ~/url";
  expect(await shard.exec(command)).toEqual({
    output: expect.stringMatching(/^https:.*rm=-rf\s*$/),
    isError: false,
  });
});

it("hands any text to the command's shell unchanged", async () => {
  const shard = await servedShard();
  const unit = fc.oneof(fc.constantFrom(..."'\"\\$`\n;&|#()"), fc.string({ unit: "binary", maxLength: 2 }));
  const property = fc.asyncProperty(fc.string({ unit }), async (raw) => {
    const text = `<${raw.replaceAll("\0", "")}>`;
    expect((await shard.exec(`cat <<'END_OF_TEXT'\n${text}\nEND_OF_TEXT`)).output).toBe(text);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

it("kills what a command leaves in the background, and says so", async () => {
  const shard = await servedShard();
  const { sleep, count } = uniqueSleep();
  const result = await shard.exec(`${sleep} & setsid nohup ${sleep} & echo started`);
  expect(result).toEqual({ isError: false, output: expect.stringMatching(/^started\n.*background were killed/) });
  expect(count()).toBe(0);
  expect((await shard.exec("echo next")).output).toBe("next");
});

it("survives a command that signals its whole process group", async () => {
  const shard = await servedShard();
  expect((await shard.exec("trap 'kill 0' EXIT; echo before")).output).toMatch(/^before\n.*Exit code 143/s);
  expect((await shard.exec("echo after")).output).toBe("after");
});

it("caps long output between characters, and keeps the whole for that scope alone", async () => {
  const shard = await servedShard();
  const { output } = await shard.exec("printf a; printf '😀%.0s' $(seq 20000); printf z");
  expect(output).toMatch(/^a😀+\n\[.*80002 bytes.*\]\n😀+z$/u);
  expect(output.length).toBeLessThan(16_200);
  const [path] = /\/outputs\/[\w.-]+/.exec(output);
  expect((await shard.exec(`wc -m < ${path}`)).output).toBe("20002");
  expect((await shard.call("read_file", { path })).output).toMatch(/^a😀+\n.*Continue with offset/u);
  expect((await shard.call("read_file", { path }, OTHER_SCOPE)).isError).toBe(true);
});

it("ends a flood of output, and keeps only the latest long outputs", async () => {
  const shard = await servedShard();
  for (let run = 0; run < 11; run++) await shard.exec("seq 10000");
  expect((await shard.exec("yes")).output).toMatch(/All 16777216 bytes.*Killed for printing too much/s);
  expect(readdirSync(join(shard.folder, "outputs", SCOPE))).toHaveLength(10);
});

it("explains a call that it cannot run", async () => {
  const shard = await servedShard();
  const problems = [
    [await shard.call("browse", {}), /no tool named "browse".*read_file/],
    [await shard.call("exec", { cmd: "ls" }), /Wrong arguments for exec\. command:/],
    [await shard.exec("a\0b"), /NUL/],
    [await shard.exec(`echo ${"x".repeat(120_000)}`), /Put it in a file/],
    // The branch is dead, so nothing would happen even if the check let this through.
    [await shard.exec("if false; then mkfs.none /dev/sdz99; fi"), /^Refused.*format/],
  ];
  for (const [result, message] of problems) {
    expect(result).toEqual({ isError: true, output: expect.stringMatching(message) });
  }
});
