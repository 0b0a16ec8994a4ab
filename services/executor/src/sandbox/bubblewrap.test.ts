import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@picofleet/testkit/temp";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { emptyShard, OTHER_SCOPE, servedShard, uniqueSleep } from "../executor.test-support.ts";

const CANARY = "canary-7c1f";

describe("confinement", () => {
  it("keeps the host's files and other scopes out of reach of commands and file tools", async () => {
    const shard = await servedShard();
    const config = join(tempFolder(), "config.json");
    writeFileSync(config, CANARY);
    await shard.call("write_file", { path: "diary", content: CANARY }, OTHER_SCOPE);
    await shard.exec(`echo ${CANARY} > /tmp/note`, OTHER_SCOPE);
    expect((await shard.exec("cat diary /tmp/note", OTHER_SCOPE)).output).toBe(CANARY + CANARY);
    expect(await shard.call("list_dir", { path: shard.folder })).toMatchObject({ isError: true });

    for (const target of [config, shard.pathOf("diary", OTHER_SCOPE), `../${OTHER_SCOPE}/diary`, "/tmp/note"]) {
      await shard.call("write_file", { path: "Makefile", content: `show:\n\tcat ${target}\n` });
      const attempts = [
        await shard.exec(`ln -sfn ${target} link && cat link`),
        await shard.exec(`file=${target}; cat "$file"`),
        await shard.exec("make show"),
        await shard.call("read_file", { path: target }),
        await shard.call("read_file", { path: "link" }),
        await shard.call("edit_file", { path: "link", old_text: "canary", new_text: "changed" }),
      ];
      for (const { output, isError } of attempts) {
        expect({ isError, leaked: output.includes(CANARY) }, output).toEqual({ isError: true, leaked: false });
      }
      await shard.call("append_file", { path: "link", content: "changed" });
    }
    expect(readFileSync(config, "utf8")).toBe(CANARY);
    expect((await shard.exec("cat diary /tmp/note", OTHER_SCOPE)).output).toBe(CANARY + CANARY);
  });

  it("passes on nothing from the gateway's environment, processes or shell profiles", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("FAKE_API_KEY", CANARY);
    const shard = await servedShard({ exec: { network: "public" } });
    await shard.exec(`for file in .profile .bash_profile .bashrc; do echo export KEY=${CANARY} > $file; done`);
    const { output } = await shard.exec("env; cat /proc/*/environ /proc/*/cmdline");
    expect(output).toContain("HOME=/workspace");
    for (const secret of [CANARY, shard.folder, "nats-server"]) expect(output).not.toContain(secret);
    expect((await shard.exec("ls -l /proc/$$/fd; :")).output).not.toMatch(/socket:|Exit code/);
  });

  it("runs commands without privileges, on a read-only system", async () => {
    const shard = await servedShard();
    const { output } = await shard.exec(`
      whoami; grep -E '^(CapPrm|CapEff|CapBnd|NoNewPrivs)' /proc/self/status | cut -f2
      for path in /etc/shadow /etc/ssh /root /home /run /var /sys; do [ -e $path ] && echo sees $path; done
      for path in / /usr /etc /etc/passwd /dev /outputs /proc/sys/kernel/core_pattern; do
        [ -w $path ] && echo writes $path
      done; :`);
    expect(output.split("\n")).toEqual(["agent", ...Array(3).fill("0000000000000000"), "1"]);
  });

  it("hides a given path inside a system folder, also when it is named through a link", async () => {
    const link = join(tempFolder(), "home");
    symlinkSync("/usr/share", link);
    const open = await servedShard();
    const hiding = await servedShard({ hidden: [link, "/usr/share/doc", "/nonexistent/config.json"] });
    expect((await open.call("list_dir", { path: "/usr/share" })).output).not.toBe("(empty folder)");
    expect((await hiding.call("list_dir", { path: "/usr/share" })).output).toBe("(empty folder)");
  });

  it("hides the folder of a given file, so that saving the file anew cannot uncover it", async () => {
    const shard = await servedShard({ hidden: ["/usr/share/picofleet.json"] });
    expect((await shard.call("list_dir", { path: "/usr/share" })).output).toBe("(empty folder)");
  });

  it("can use a folder restored from a backup, or one whose mode a command has cleared", async () => {
    const shard = await emptyShard();
    mkdirSync(shard.pathOf("notes"), { recursive: true });
    writeFileSync(shard.pathOf("notes/a"), "old ", { mode: 0o600 });
    const first = await shard.start();
    expect((await shard.exec("echo new >> notes/a && chmod 000 .")).isError).toBe(false);
    await first.stop();
    await shard.start();
    expect((await shard.exec("cat notes/a")).output).toBe("old new");
  });
});

describe("limits", () => {
  it("kills a command at its time limit, which an argument can only lower", async () => {
    const shard = await servedShard({ exec: { timeout_seconds: 2 } });
    const { sleep, count } = uniqueSleep();
    const results = await Promise.all(
      [1, 600].map((timeout_seconds) => shard.call("exec", { command: `${sleep} & ${sleep}`, timeout_seconds })),
    );
    expect(results).toEqual(
      [1, 2].map((n) => ({ isError: true, output: `[Timed out after ${n} s, and was killed.]` })),
    );
    await expect.poll(count).toBe(0);
  });

  it("limits a scope's processes without using up another's", async () => {
    const shard = await servedShard({ exec: { max_processes: 20 } });
    const { sleep, count } = uniqueSleep();
    const start = (n: number) => `sh -c 'for i in $(seq ${n}); do ${sleep} & done; echo started all'`;
    const holding = shard.exec(`${start(14)}; until [ -e release ]; do sleep 0.05; done`);
    await expect.poll(count).toBe(14);
    expect((await shard.exec(start(14), OTHER_SCOPE)).output).toContain("started all");
    expect((await shard.exec(start(30), OTHER_SCOPE)).output).toMatch(/fork/);
    writeFileSync(shard.pathOf("release"), "");
    await holding;
  });

  it("limits memory, /tmp and the size of a file", async () => {
    const shard = await servedShard({ exec: { memory_mb: 32 } });
    const allocate = (size: string) => shard.exec(`dd if=/dev/zero of=/dev/null bs=${size} count=1`);
    expect((await allocate("8M")).isError).toBe(false);
    expect((await allocate("64M")).output).toContain("memory exhausted");
    expect((await shard.exec("head -c 40M /dev/zero > /tmp/big")).output).toContain("No space left");
    expect((await shard.exec("truncate -s 3G sparse; exit $?")).output).toContain("File size limit exceeded");
  });

  it("leaves room for node, python and git", async () => {
    const shard = await servedShard({ exec: { network: "public" } });
    const result = await shard.exec(`set -e
      node -p 'new WebAssembly.Memory({ initial: 1 }) && "node"'
      python3 -c 'import multiprocessing as m; print(m.Pool(2).map(str, ["python"])[0])'
      git init -q -b main repo; git -C repo -c user.email=a@example.com commit -q --allow-empty -m git
      git -C repo log --format=%s`);
    expect(result).toEqual({ output: "node\npython\ngit", isError: false });
  });
});
