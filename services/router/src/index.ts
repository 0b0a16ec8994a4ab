import type { Bus } from "@picofleet/bus";
import type { Config } from "@picofleet/config";
import { repeat, type Service, waitAtMost } from "@picofleet/protocol";
import type { Store } from "@picofleet/store";
import type { Logger, Telemetry } from "@picofleet/telemetry";
import { serveChannelState } from "./channel-state.ts";
import { receiveMessages } from "./inbound/receive.ts";
import { finishLinks } from "./linking/finish-links.ts";
import { reportBacklog } from "./upkeep/backlog.ts";
import { expireApprovals } from "./upkeep/expire-approvals.ts";
import { finishErasures } from "./upkeep/finish-erasures.ts";
import { LONG_WAIT_MS, longWaitCheck } from "./upkeep/long-waits.ts";
import { tidy } from "./upkeep/retention.ts";

const TIDY_MS = 600_000;
const DRAIN_MS = 5000;

export interface RouterOptions {
  bus: Bus;
  store: Store;
  log: Logger;
  telemetry: Telemetry;
  config: Config;
}

export function startRouter(options: RouterOptions): Service {
  const { bus, store, log, telemetry, config } = options;
  const stopping = new AbortController();

  const consumer = receiveMessages(options);
  const states = serveChannelState(bus, store);
  reportBacklog(bus, store, telemetry.metrics);
  expireApprovals(options, stopping.signal);
  finishErasures(options, stopping.signal);
  finishLinks(options, stopping.signal);
  void repeat(LONG_WAIT_MS, stopping.signal, longWaitCheck(options), (problem) =>
    log.warn(`Cannot look for turns that no worker takes: ${problem}`),
  );
  void repeat(
    TIDY_MS,
    stopping.signal,
    () => tidy(store, config, stopping.signal),
    (problem) => log.warn(`Cannot remove old records: ${problem}`),
  );

  return {
    async stop() {
      stopping.abort();
      await waitAtMost(DRAIN_MS, Promise.all([consumer.stop(), states.stop()]));
    },
  };
}
