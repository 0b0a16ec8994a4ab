import type { Bus, Subscription } from "@picofleet/bus";
import { folderMoves, type TransferRequest, type TransferResponse, transfers } from "@picofleet/protocol";
import { erasures } from "@picofleet/protocol/erasure";
import type { Transfer } from "./transfer.ts";

/** How long a backup's reader may stall. */
const IDLE_MS = 15 * 60_000;
const LOST = "it has restarted, has waited 15 minutes, or has begun another backup or restore";

export interface TransferOptions {
  bus: Bus;
  folder: string;
  shard: number;
  /** Ends a session's running calls, and deletes the results of all of its calls. */
  forgetCalls(session: string): Promise<void>;
}

interface Current {
  id: string;
  transfer: Promise<Transfer>;
  step: number;
  answer: Promise<TransferResponse> | undefined;
  idle: NodeJS.Timeout;
}

/** The database lets one backup or restore run at a time, so a new one replaces what the last left open. */
function serveSteps(
  { bus, folder }: TransferOptions,
  endpoint: ReturnType<typeof transfers>,
  aside: string,
): Subscription {
  let current: Current | undefined;

  async function end(): Promise<void> {
    const ended = current;
    current = undefined;
    clearTimeout(ended?.idle);
    // A failure to load has been reported to whoever asked.
    await ended?.answer?.then(
      async () => (await ended.transfer).close(),
      () => undefined,
    );
  }

  async function answer({ transfer: id, step, action }: TransferRequest): Promise<TransferResponse> {
    if (step === 0 && current?.id !== id) {
      void end();
      const transfer = import("./transfer.ts").then(({ Transfer }) => new Transfer(folder, id, aside));
      current = { id, transfer, step: -1, answer: undefined, idle: setTimeout(end, IDLE_MS).unref() };
    }
    if (current?.id === id && step === current.step + 1) {
      current.step = step;
      current.answer = current.transfer.then((transfer) => transfer.perform(action));
      current.idle.refresh();
    }
    const known = current?.id === id && step === current.step ? current.answer : undefined;
    return known ?? { pieces: [], more: false, problem: LOST };
  }

  const requests = bus.serve(endpoint, answer);
  return { stop: () => requests.stop().then(end) };
}

export function serveTransfers(options: TransferOptions): Subscription {
  const { bus, shard } = options;
  const steps = [serveSteps(options, transfers(shard), "transfer"), serveSteps(options, folderMoves(shard), "moving")];
  // One at a time, since a request that takes long is sent again.
  let erasing: Promise<{ problem?: string }> | undefined;
  const erasers = bus.serve(erasures(shard), (request) => {
    const next = async (): Promise<{ problem?: string }> => (await import("./erase.ts")).erase(options, request);
    erasing = Promise.resolve(erasing).then(next, next);
    return erasing;
  });
  return { stop: () => Promise.all([...steps, erasers].map((each) => each.stop())).then(() => undefined) };
}
