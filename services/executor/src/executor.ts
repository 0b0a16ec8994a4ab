import { setMaxListeners } from "node:events";
import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Bus } from "@picofleet/bus";
import type { DevicesSettings, McpSettings, WebSettings } from "@picofleet/config";
import {
  type Health,
  messageOf,
  OperatorError,
  pause,
  type ReachFaultPoint,
  repeat,
  type Service,
  scopeFiles,
  toolCalls,
  toolCancels,
} from "@picofleet/protocol";
import type { Logger } from "@picofleet/telemetry";
import { Calls } from "./calls.ts";
import { withExtensions } from "./extension.ts";
import { Journal } from "./journal.ts";
import { chooseSandbox } from "./sandbox/choose.ts";
import { Confinement } from "./sandbox/confinement.ts";
import { SandboxPool } from "./sandbox/pool.ts";
import type { SandboxKind, SandboxOptions } from "./sandbox/sandbox.ts";
import { confiner } from "./tools/confine.ts";
import { toolRunner } from "./tools/runner.ts";
import { answerScopeFile } from "./tools/scope-files.ts";
import { serveTransfers } from "./transfer/serve.ts";

const STANDBY_RETRY_MS = 250;
const STOP_GRACE_MS = 10_000;
const PRUNE_EVERY_MS = 3_600_000;
const RECHECK_EVERY_MS = 3000;

export interface ExecutorOptions extends SandboxOptions {
  bus: Bus;
  log: Logger;
  shard: number;
  web: WebSettings;
  mcp: McpSettings;
  devices?: DevicesSettings;
  /** Keeps a secret that becomes known later out of the log. */
  hideInLogs(secret: string): void;
  reachFaultPoint?: ReachFaultPoint;
}

/** Serves a shard's tool calls, or stands by for as long as another executor uses `folder`. */
export async function startExecutor(options: ExecutorOptions): Promise<Service> {
  const { folder, log } = options;
  const stopping = new AbortController();
  const kind = chooseSandbox(options);
  let serving = serveIfFree(options, kind);
  let waiting: Health = { state: "standby", detail: `Another executor uses ${folder}` };

  async function standBy(): Promise<void> {
    log.warn(`${waiting.detail}; standing by`);
    while (!serving) {
      await pause(STANDBY_RETRY_MS, stopping.signal);
      if (stopping.signal.aborted) return;
      serving = serveIfFree(options, kind);
    }
    log.info(`Took over ${folder}`);
  }

  if (!serving) {
    standBy().catch((error: unknown) => {
      waiting = { state: "down", detail: messageOf(error) };
      log.error(waiting.detail);
    });
  }

  let stopped: Promise<void> | undefined;
  return {
    health: () => serving?.health() ?? waiting,
    async stop() {
      stopping.abort();
      stopped ??= serving?.stop();
      await stopped;
    },
  };
}

function serveIfFree(options: ExecutorOptions, kind: SandboxKind): Required<Service> | undefined {
  const journal = openJournal(options.folder);
  return journal && serve(options, kind, journal);
}

function openJournal(folder: string): Journal | undefined {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const journal = Journal.open(join(folder, "calls.db"));
    // The scopes' folders and the stored results rely on this to keep the host's other users out.
    // A standby leaves the mode alone: in a container, running jobs pass through this folder.
    if (journal) chmodSync(folder, 0o700);
    return journal;
  } catch (cause) {
    const cure = "Check that the folder is writable and that its disk has room.";
    throw new OperatorError(`The executor cannot use ${folder}: ${messageOf(cause)}. ${cure}`, { cause });
  }
}

function serve(options: ExecutorOptions, kind: SandboxKind, journal: Journal): Required<Service> {
  const { bus, log, folder, shard, exec } = options;
  const confinement = new Confinement(kind, log);
  const sandboxes = new SandboxPool(kind.open, folder, exec.network === "public");
  const confine = confiner(confinement, sandboxes);
  const tools = withExtensions(toolRunner(exec, confine), { ...options, kind, confinement, confine });
  const calls = new Calls(journal, tools.run, log, options.reachFaultPoint);
  const cancels = bus.subscribe(toolCancels(shard), ({ key }) => calls.cancel(key));
  const requests = bus.serve(toolCalls(shard), (request) => calls.answer(request));
  const transfers = serveTransfers({ bus, folder, shard, forgetCalls: (session) => calls.forget(session) });

  const stopping = new AbortController();
  // Each piece under way listens for the stop.
  setMaxListeners(0, stopping.signal);
  const files = bus.serve(scopeFiles(shard), (request) => answerScopeFile(confine, request, stopping.signal));
  const pruning = repeat(
    PRUNE_EVERY_MS,
    stopping.signal,
    () => journal.prune(Date.now(), stopping.signal),
    (problem) => log.warn(`Cannot prune old tool calls: ${problem}`),
  );
  if (kind.recheck) {
    // A stop does not wait for it, since a look-up cannot be cancelled.
    void repeat(
      RECHECK_EVERY_MS,
      stopping.signal,
      () => confinement.recheck(),
      (problem) => log.warn(`Cannot check the network policy: ${problem}`),
    );
  }

  const usb = options.devices?.shard === shard && options.devices.usb;
  if (usb) {
    import("./devices/usb.ts")
      .then(({ watchUsb }) => watchUsb(usb.sysfs, options, stopping.signal))
      .catch((err: unknown) => log.error({ err }, "Cannot watch for USB devices"));
  }

  return {
    health: () => confinement.health(),
    async stop() {
      stopping.abort();
      // Cancels are heard for as long as anything runs.
      await Promise.all([requests.stop(), transfers.stop(), files.stop(), calls.drain(STOP_GRACE_MS)]);
      await tools.stop();
      await Promise.all([cancels.stop(), sandboxes.close(), confinement.settled(), pruning]);
      journal.close();
    },
  };
}
