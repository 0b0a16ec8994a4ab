import { messageOf, pause, stops } from "@picofleet/protocol";
import { ERASED, erasures } from "@picofleet/protocol/erasure";
import { hasErasures } from "@picofleet/store";
import type { ExecutorJob } from "@picofleet/store/erasure";
import type { RouterOptions } from "../index.ts";

/** A wake-up can be lost, and another router can die over a task. */
const IDLE_MS = 600_000;
const AFTER_FAILURE_MS = 2000;
const LEAST_WAIT_MS = 50;
const EXECUTOR_MS = 8000;

/** Does what erasures have left to do. Every router starts it, and it goes on until `stopping` aborts. */
export function finishErasures({ bus, store, log, config }: RouterOptions, stopping: AbortSignal): void {
  let woken = new AbortController();
  const listener = bus.subscribe(stops, ({ item }) => item === ERASED && woken.abort());
  stopping.addEventListener("abort", () => woken.abort());
  let lastProblem: string | undefined;

  function report(problem: string): void {
    if (problem !== lastProblem && !stopping.aborted)
      log.warn(`An erasure is not finished, and will go on: ${problem}`);
    lastProblem = problem;
  }

  async function askExecutor(job: ExecutorJob): Promise<void> {
    const { shard, sessions, scopes } = job;
    // A backup can bring a task for a shard that this deployment does not have.
    if (shard < config.executor.shards) {
      const asked = bus.request(erasures(shard), { sessions, scopes }, EXECUTOR_MS);
      const problem = await asked.then((answer) => answer.problem, messageOf);
      if (problem) return report(`executor ${shard}: ${problem}`);
    }
    const { finishExecutorJob } = await import("@picofleet/store/erasure");
    await store.transaction((tx) => finishExecutorJob(tx, job));
  }

  /** Gives the time until there is more to do. */
  async function work(): Promise<number> {
    if (!(await store.transaction(hasErasures))) return IDLE_MS;
    const { takeErasureStep, emptyWriteAheadLog } = await import("@picofleet/store/erasure");
    while (!stopping.aborted) {
      const step = await store.transaction(takeErasureStep);
      if (step.type === "idle") return Math.max(step.dueInMs ?? IDLE_MS, LEAST_WAIT_MS);
      if (step.type === "scrubbed") await emptyWriteAheadLog(step.file);
      // A slow executor holds up no other task. Its own is offered again once the request has timed out.
      if (step.type === "executor") askExecutor(step).catch((error: unknown) => report(messageOf(error)));
    }
    return 0;
  }

  async function run(): Promise<void> {
    while (!stopping.aborted) {
      woken = new AbortController();
      const waitMs = await work().catch((error: unknown) => {
        report(messageOf(error));
        return AFTER_FAILURE_MS;
      });
      await pause(Math.min(waitMs, IDLE_MS), woken.signal);
    }
    await listener.stop();
  }
  run().catch((error: unknown) => report(messageOf(error)));
}
