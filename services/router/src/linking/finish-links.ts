import { backoffMs, linkChanges, messageOf, pause } from "@picofleet/protocol";
import { hasLinksToFinish } from "@picofleet/store";
import type { RouterOptions } from "../index.ts";

/** A wake-up can be lost, and another router can die over a task. */
const IDLE_MS = 600_000;
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [100, 5000];

/** Carries out the links that people have agreed to. Every router starts it, and it goes on until `stopping` aborts. */
export function finishLinks(options: RouterOptions, stopping: AbortSignal): void {
  const { bus, store, log } = options;
  let woken = new AbortController();
  const listener = bus.subscribe(linkChanges, () => woken.abort());
  stopping.addEventListener("abort", () => woken.abort());
  let lastProblem: string | undefined;

  function report(error: unknown): true {
    const problem = messageOf(error);
    if (problem !== lastProblem && !stopping.aborted) log.warn(`A link is not finished, and will go on: ${problem}`);
    lastProblem = problem;
    return true;
  }

  /** False if there was nothing to do. */
  async function work(): Promise<boolean> {
    if (!(await store.transaction(hasLinksToFinish))) return false;
    await (await import("./work.ts")).workOnLinks(options);
    return true;
  }

  async function run(): Promise<void> {
    for (let rounds = 0; !stopping.aborted; ) {
      woken = new AbortController();
      rounds = (await work().catch(report)) ? rounds + 1 : 0;
      await pause(rounds === 0 ? IDLE_MS : backoffMs(rounds - 1, FIRST_WAIT_MS, LONGEST_WAIT_MS), woken.signal);
    }
    await listener.stop();
  }
  run().catch(report);
}
