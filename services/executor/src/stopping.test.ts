import { existsSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { commandRequest, emptyShard, uniqueSleep } from "./executor.test-support.ts";

it("on stop, stores what ends in time, kills what does not, and leaves the rest to the next executor", async () => {
  const shard = await emptyShard();
  const first = await shard.start();
  const { sleep, count } = uniqueSleep();
  const quick = commandRequest("touch started; until [ -e release ]; do sleep 0.05; done; echo in time");
  const endless = [sleep, sleep, sleep].map((command) => commandRequest(command));
  const queued = commandRequest("touch queued");
  const asked = Promise.all([quick, ...endless, queued].map((request) => shard.ask(request)));
  await expect.poll(() => count() === 3 && existsSync(shard.pathOf("started"))).toBe(true);

  const stopped = first.stop();
  writeFileSync(shard.pathOf("release"), "");
  await stopped;
  await expect.poll(count).toBe(0);
  expect((await asked).at(-1)).toEqual({ status: "running" });
  expect(existsSync(shard.pathOf("queued"))).toBe(false);

  await shard.start();
  expect(await shard.ask(quick)).toMatchObject({ result: { output: "in time" } });
  for (const request of endless) expect(await shard.ask(request)).toEqual({ status: "interrupted" });
  expect(await shard.settle(queued)).toMatchObject({ result: { isError: false } });
});

it("stops, and frees its folder, when NATS is already gone", async () => {
  const shard = await emptyShard();
  const executor = await shard.start();
  await shard.exec("true");
  await shard.nats.server.stop();
  await executor.stop();
  expect((await shard.start()).health?.().state).toBe("ok");
});
