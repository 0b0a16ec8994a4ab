import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { toolCancels } from "@picofleet/protocol";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished, vi } from "vitest";
import {
  commandRequest,
  EXEC,
  emptyShard,
  OTHER_SCOPE,
  type Shard,
  servedShard,
  uniqueSleep,
} from "./executor.test-support.ts";

const done = (output: unknown, isError = false) => ({ status: "done", result: { output, isError } });
const UNTIL_RELEASED = "until [ -e release ]; do sleep 0.05; done";

async function executorProcess(shard: Shard, stdio = "inherit") {
  const script = `
    import { connectBus } from "@picofleet/bus";
    import { createLogger } from "@picofleet/telemetry";
    import { startExecutor } from "./index.ts";
    const log = createLogger({ level: "silent" });
    const bus = await connectBus(process.env.NATS_URL, log);
    await startExecutor({ bus, log, ...JSON.parse(process.argv[1]) });`;
  const options = JSON.stringify({ folder: shard.folder, shard: 0, exec: EXEC, hidden: [] });
  const child = spawn(
    process.execPath,
    ["--experimental-strip-types", "--no-warnings", "--input-type=module", "-e", script, options],
    { cwd: import.meta.dirname, env: { ...process.env, NATS_URL: shard.nats.server.url }, stdio },
  );
  const exited = once(child, "exit");
  const kill = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  onTestFinished(kill);
  await expect.poll(() => shard.call("list_dir", {})).toMatchObject({ isError: false });
  return { kill, pid: child.pid };
}

it("runs a call once, however often and whenever it is asked for", async () => {
  const shard = await servedShard();
  const request = commandRequest("echo ran >> effects; sleep 0.2; echo $RANDOM$RANDOM");
  const [first, joined] = await Promise.all([shard.settle(request), shard.settle(request)]);
  expect(first).toEqual(done(expect.stringMatching(/^\d+$/)));
  expect([joined, await shard.settle(request)]).toEqual([first, first]);
  expect(readFileSync(shard.pathOf("effects"), "utf8")).toBe("ran\n");
});

it("after kill -9, leaves no command alive and a standby repeats nothing", async () => {
  const shard = await emptyShard();
  const first = await executorProcess(shard);
  const standby = await shard.start();
  expect(standby.health?.().state).toBe("standby");

  const { sleep, count } = uniqueSleep();
  const finished = commandRequest("echo finished >> effects; echo kept");
  const cutOff = commandRequest(`echo cut >> effects; setsid ${sleep} & ${sleep}`);
  await shard.settle(finished);
  shard.ask(cutOff).catch(() => {});
  await expect.poll(count).toBe(2);
  await first.kill();
  await expect.poll(count).toBe(0);

  await expect.poll(() => standby.health?.().state).toBe("ok");
  expect(await shard.ask(finished)).toEqual(done("kept"));
  expect(await shard.ask(cutOff)).toEqual({ status: "interrupted" });
  expect(readFileSync(shard.pathOf("effects"), "utf8")).toBe("finished\ncut\n");
});

it("starts nothing that it cannot record, and recovers when the disk has room", async () => {
  const shard = await emptyShard();
  const { pid } = await executorProcess(shard);
  // To a process that may not grow a file, the disk is full.
  const limitFiles = (bytes: string) => once(spawn("prlimit", [`--pid=${pid}`, `--fsize=${bytes}:`]), "exit");
  const running = commandRequest(`touch started; ${UNTIL_RELEASED}; echo late`);
  const result = shard.settle(running);
  await expect.poll(() => existsSync(shard.pathOf("started"))).toBe(true);
  await limitFiles("1000");

  writeFileSync(shard.pathOf("release"), "");
  expect([await result, await shard.ask(running)]).toEqual([done("late"), done("late")]);
  expect(await shard.exec("touch effect")).toEqual({
    isError: true,
    output: expect.stringMatching(/^Not started.*disk/),
  });
  expect(existsSync(shard.pathOf("effect"))).toBe(false);
  expect((await shard.call("list_dir", {})).output).toBe("release\nstarted");

  await limitFiles("unlimited");
  expect((await shard.exec("echo fine")).output).toBe("fine");
});

it("keeps a descriptor that it inherited from reaching commands", async () => {
  const shard = await emptyShard();
  const file = `${tempFolder()}/secret`;
  writeFileSync(file, "canary");
  const descriptor = openSync(file, "r");
  onTestFinished(() => closeSync(descriptor));
  await executorProcess(shard, [...Array(60).fill("ignore"), descriptor]);
  expect((await shard.exec("cat <&60")).output).not.toContain("canary");
});

it("answers `running` for a slow call, and a cancel kills all of it", async () => {
  const shard = await servedShard();
  const { sleep, count } = uniqueSleep();
  const request = commandRequest(`trap '' TERM; echo so far; setsid ${sleep} & ${sleep}`);
  expect(await shard.ask(request)).toEqual({ status: "running" });
  await expect.poll(count).toBe(2);
  shard.bus.publish(toolCancels(0), { key: request.key });
  expect(await shard.settle(request)).toEqual(done("so far\n[Cancelled, and killed.]", true));
  await expect.poll(count).toBe(0);
  expect((await shard.exec("echo next")).output).toBe("next");
});

it("never starts a call whose cancel came first, even across a restart", async () => {
  const shard = await emptyShard();
  const first = await shard.start();
  const request = commandRequest("touch effect");
  shard.bus.publish(toolCancels(0), { key: request.key });
  await shard.exec("true");
  await first.stop();
  await shard.start();
  expect(await shard.settle(request)).toEqual(done("Cancelled before it started.", true));
  expect(existsSync(shard.pathOf("effect"))).toBe(false);
});

it("queues a scope's fifth command without delaying its file tools or other scopes", async () => {
  const shard = await servedShard();
  const busy = [1, 2, 3, 4].map((n) => shard.exec(`touch ${n}; ${UNTIL_RELEASED}`));
  const [queued, cancelled] = [commandRequest("touch queued"), commandRequest("touch cancelled")];
  const answers = Promise.all([shard.settle(queued), shard.settle(cancelled)]);
  await expect.poll(async () => (await shard.call("list_dir", {})).output).toBe("1\n2\n3\n4");
  expect((await shard.exec("echo free", OTHER_SCOPE)).output).toBe("free");
  shard.bus.publish(toolCancels(0), { key: cancelled.key });
  await shard.call("write_file", { path: "release", content: "" });
  await Promise.all(busy);
  expect(await answers).toEqual([done("(no output)"), done("Cancelled before it started.", true)]);
  expect(existsSync(shard.pathOf("cancelled"))).toBe(false);
});

it("serves the first commands of 40 scopes at once", async () => {
  const shard = await servedShard({ exec: { network: "public" } });
  const scopes = Array.from({ length: 40 }, (_, index) => `scope000${index}`);
  const results = await Promise.all(scopes.map((scope) => shard.exec(`echo ${scope} >> mine; cat mine`, scope)));
  expect(results.map((result) => result.output)).toEqual(scopes);
});

it("refuses tools without bubblewrap, says so once, and recovers when it is installed", async () => {
  const shard = await emptyShard();
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("PATH", "/nonexistent");
  const executor = await shard.start();
  const refusal = { isError: true, output: expect.stringMatching(/bubblewrap.*not on PATH.*apt install/) };
  expect([await shard.exec("touch effect"), await shard.call("list_dir", {})]).toEqual([refusal, refusal]);
  expect(executor.health?.()).toEqual({ state: "degraded", detail: refusal.output });
  expect(shard.logLines.filter((line) => line.includes("bubblewrap"))).toHaveLength(1);

  vi.unstubAllEnvs();
  expect((await shard.call("list_dir", {})).output).toBe("(empty folder)");
  expect(executor.health?.()).toEqual({ state: "ok" });
});

it("names the folder when it cannot be used", async () => {
  const shard = await emptyShard();
  writeFileSync(shard.folder, "a file");
  await expect(shard.start()).rejects.toThrow(`The executor cannot use ${shard.folder}`);
});
