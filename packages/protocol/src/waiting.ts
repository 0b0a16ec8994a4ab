import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "./service.ts";

/** Node fires a longer timer at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Doubles from `firstMs` at attempt 0 up to `maxMs`, less up to a quarter so that replicas drift apart. */
export function backoffMs(attempt: number, firstMs: number, maxMs: number): number {
  return Math.round(Math.min(firstMs * 2 ** attempt, maxMs) * (1 - Math.random() / 4));
}

/** Sleeps, and returns early, without throwing, once `signal` aborts or the longest timer ends. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await sleep(Math.min(ms, LONGEST_TIMER_MS), undefined, { signal }).catch(() => undefined);
}

/** Waits for `work` to settle, for `ms` at most. The work is not cancelled, and its failure is not reported. */
export async function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  const settled = new AbortController();
  await Promise.race([work.catch(() => undefined), pause(ms, settled.signal)]);
  settled.abort();
}

/** Runs `task` now, and `everyMs` after each run ends, until `signal` aborts. A lasting problem is reported once. */
export async function repeat(
  everyMs: number,
  signal: AbortSignal,
  task: () => Promise<void>,
  report: (problem: string) => void,
): Promise<void> {
  for (let lastProblem: string | undefined; !signal.aborted; await pause(everyMs, signal)) {
    const problem = await task().then(() => undefined, messageOf);
    if (problem !== undefined && problem !== lastProblem && !signal.aborted) report(problem);
    lastProblem = problem;
  }
}

/** Settles as `work` does, or rejects with the signal's reason as soon as it aborts. The work is not cancelled. */
export function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
