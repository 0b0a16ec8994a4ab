import { pause } from "@picofleet/protocol";
import type { FakeRequest } from "@picofleet/testkit/fake-model";
import { until } from "../../chaos/until.ts";
import { scoped } from "../cleanup.ts";
import { type Deployment, deploy } from "../deployment.ts";
import { range, scaled } from "../inputs.ts";
import { newChats, SLOW_MODEL, talk } from "../load.ts";
import { memoryMiB, servicesOf } from "../processes.ts";
import { counted, type Profile, type Report, type Table, timed } from "../report.ts";
import { turn } from "../turn.ts";

const firstWorker = ({ pid }: Deployment) => servicesOf(pid).find(({ name }) => name === "worker").pid;

/** Starts a turn in each of that many chats, and resolves once all wait for the model, which answers only on `release`. */
async function hold(deployment: Deployment, count: number) {
  const requests: FakeRequest[] = [];
  const released = Promise.withResolvers<void>();
  const onRequest = (request: FakeRequest) => requests.push(request) && released.promise;
  const answered = talk(newChats(deployment, count), 1, () => ({ onRequest }));
  await Promise.race([answered, until("every turn to start", () => requests.length >= count)]);
  return {
    requests,
    release() {
      released.resolve();
      return answered;
    },
  };
}

async function scaling(table: Table) {
  const [count, slots, times] = [40 * scaled(5), 10, []];
  for (const workers of [1, 4]) {
    await scoped(async () => {
      const deployment = await deploy("postgres", { workers, slots });
      await talk(newChats(deployment, 40), 1);
      times.push(await timed(() => talk(newChats(deployment, count), 1, () => SLOW_MODEL)));
      table.add([`${counted(count, "chats")} and a 2 s model`, `${workers} × ${slots} slots`], times.at(-1));
    });
  }
  table.add("Throughput from 1 worker to 4", times[0] / times[1], "×");
}

async function inFlight(table: Table) {
  const deployment = await deploy("postgres", { workers: 1 });
  const count = scaled(2000);
  const size = counted(count, "chats");
  await turn(deployment.newChat())();
  table.add(["The worker's memory", "idle"], memoryMiB(firstWorker(deployment)), "MiB");
  const start = performance.now();
  const { release } = await hold(deployment, count);
  table.add(["Until all are in flight on one worker", size], performance.now() - start);
  table.add(["The worker's memory", size], memoryMiB(firstWorker(deployment)), "MiB");
  await table.once(["From then until all are answered", size], release);
}

/** From the signal until the other worker has asked the model again for every turn that the first one held. */
async function takeover(table: Table, signal: string, run: number) {
  const deployment = await deploy("postgres");
  const count = Math.max(20, scaled(100));
  const { requests, release } = await hold(deployment, count);
  // Each run meets another phase of the leases' renewal and of the sweeper.
  await pause(run * 500);
  const isResumed = () => requests.length > count && requests.filter((each) => !each.disconnected).length === count;
  const ms = await timed(() => process.kill(firstWorker(deployment), signal) && until("the takeover", isResumed, 5));
  await release();
  table.add([`Takeover after ${signal}`, `${counted(count, "chats")} on 2 workers`], ms);
  return ms;
}

export async function measure(profile: Profile, report: Report) {
  const table = report.table("Workers", profile);
  await scaling(table);
  await scoped(() => inFlight(table));
  for (const signal of ["SIGKILL", "SIGTERM"]) {
    const times = [];
    for (const run of range(scaled(5))) times.push(await scoped(() => takeover(table, signal, run)));
    table.add([`Takeover after ${signal}`, `the slowest of ${times.length}`], Math.max(...times));
  }
}
