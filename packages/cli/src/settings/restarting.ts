import { ApiError } from "@picofleet/api/calls";
import type { Settings } from "@picofleet/console/settings";
import { messageOf } from "@picofleet/protocol";
import type { GatewayControl } from "../wiring/gateway-control.ts";
import { checkRestartable } from "../wiring/restart.ts";
import type { Wiring } from "../wiring/services.ts";
import type { ConfigDocument } from "./document.ts";

const AGAIN_SECONDS = 2;

export function refuseUnlessRunning({ phase }: GatewayControl): void {
  if (phase !== "running") throw new ApiError(503, `picofleet is ${phase}. Try again in a moment.`, AGAIN_SECONDS);
}

export function restarting(
  document: ConfigDocument,
  { gateway, config, log }: Wiring,
): Pick<Settings, "restartState" | "prepareRestart" | "dismissRollback"> {
  const startedAt = gateway?.startedAt ?? Math.round(performance.timeOrigin);
  return {
    restartState: async () => ({
      phase: gateway?.phase ?? "unavailable",
      startedAt,
      isNeeded: gateway !== undefined && differsFrom(gateway.text, document),
      hasModel: config.model_list.length > 0,
      rollback: gateway?.trial.rollback,
    }),

    prepareRestart() {
      if (!gateway) {
        throw new ApiError(
          409,
          'Only "picofleet gateway" restarts itself. Restart this deployment where it was started.',
        );
      }
      refuseUnlessRunning(gateway);
      const { port } = document.parse(document.read()).console;
      checkRestartable();
      gateway.trial.open(gateway.fileAtStart);
      function begin(): void {
        try {
          gateway?.restart();
        } catch (error) {
          log.error(`Cannot restart: ${messageOf(error)}`);
        }
      }
      return { startedAt, port: port !== 0 && port !== config.console.port ? port : undefined, begin };
    },

    dismissRollback: () => gateway?.trial.forgetRollback(),
  };
}

function differsFrom(running: string, document: ConfigDocument): boolean {
  try {
    return document.read() !== running;
  } catch {
    // The restart will say why the file cannot be read.
    return true;
  }
}
