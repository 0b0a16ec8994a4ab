import { once } from "node:events";
import { waitAtMost } from "@picofleet/protocol";
import { exit } from "../exit.ts";
import type { Fleet } from "./fleet.ts";
import { releaseMemoryAtRest } from "./resting-memory.ts";

/** Under the 30 s after which Kubernetes kills a pod. What is cut off then is recovered as after a crash. */
const DRAIN_DEADLINE_MS = 25_000;

/**
 * Starts the fleet, and drains it on SIGTERM, on Ctrl-C or for a restart. A signal during the drain calls the restart
 * off, and a second Ctrl-C ends the process at once.
 */
export async function serveUntilSignal(
  fleet: Fleet,
  start: (signal: AbortSignal) => Promise<void>,
  restart: Promise<void> = new Promise(() => undefined),
): Promise<"stop" | "restart"> {
  const stopping = new AbortController();
  const stopped = once(stopping.signal, "abort");
  const stop = (): void => stopping.abort();
  process.on("SIGTERM", stop).on("SIGHUP", stop).once("SIGINT", stop);
  // Node would print the error itself, past the logger's redaction.
  process.on("uncaughtException", (err) => {
    fleet.log.fatal({ err }, "Crashed");
    exit(1);
  });

  try {
    await start(stopping.signal);
    releaseMemoryAtRest();
    await Promise.race([stopped, restart]);
    fleet.log.info(stopping.signal.aborted ? "Stopping" : "Restarting");
  } catch (error) {
    if (!stopping.signal.aborted) throw error;
  } finally {
    await waitAtMost(DRAIN_DEADLINE_MS, fleet.stop());
  }
  return stopping.signal.aborted ? "stop" : "restart";
}
