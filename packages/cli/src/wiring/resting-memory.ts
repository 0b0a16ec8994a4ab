import { performance } from "node:perf_hooks";

const CHECK_MS = 2000;
const QUIET_UTILIZATION = 0.02;
/** A collection pauses the process for tens of milliseconds, so it is made only when it may give this much back. */
const WORTHWHILE_GROWTH = 1.15;

/**
 * Gives back what loading, and later each busy spell, leaves behind, at the first quiet moment after it. V8 does that
 * only when its samples of the allocation rate happen to fall low enough, and may rest at twice the memory it needs.
 */
export function releaseMemoryAtRest(): void {
  let before = performance.eventLoopUtilization();
  let restingBytes = 0;
  function check(): void {
    const { utilization } = performance.eventLoopUtilization(before);
    before = performance.eventLoopUtilization();
    const bytes = process.memoryUsage.rss();
    // Pages go back to the system some time after a collection.
    restingBytes = Math.min(restingBytes, bytes);
    if (utilization > QUIET_UTILIZATION || bytes < restingBytes * WORTHWHILE_GROWTH) return;
    globalThis.gc?.({ type: "major", flavor: "last-resort" });
    restingBytes = process.memoryUsage.rss();
  }
  setInterval(() => {
    try {
      check();
    } catch {
      // Reading the resident size opens a file, which fails while a burst of connections holds every descriptor.
    }
  }, CHECK_MS).unref();
}
