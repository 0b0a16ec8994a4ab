// The one place where services get their dependencies, for the gateway and for a lone service alike.
import { join } from "node:path";
import type { Bus } from "@picofleet/bus";
import { allAgents, type Config, configPath } from "@picofleet/config";
import type { Settings } from "@picofleet/console/settings";
import { messageOf, type ReachFaultPoint, type Service } from "@picofleet/protocol";
import type { Store } from "@picofleet/store";
import type { HealthReport, Logger, Telemetry } from "@picofleet/telemetry";
import { startChannels } from "./channels.ts";
import type { GatewayControl } from "./gateway-control.ts";
import { publishConsoleAddress, withdrawConsoleAddress } from "./home.ts";
import { type CoreName, channelTypeOf, type ServiceName } from "./service-names.ts";

export interface Wiring {
  home: string;
  env: NodeJS.ProcessEnv;
  config: Config;
  /** Absent in a lone service, and in the gateway that a terminal starts for itself. */
  gateway: GatewayControl | undefined;
  owner: string;
  consoleToken: string;
  shards: number[];
  log: Logger;
  telemetry: Telemetry;
  bus: Bus;
  reachFaultPoint: ReachFaultPoint | undefined;
  /** Aborts when the process is told to stop. */
  signal: AbortSignal;
  /** Tells the health report what keeps this process from starting. */
  startAwaits(reason: string | undefined): void;
  hideInLogs(secret: string): void;
  /** Opened on first use, so that channels and executors never hold the database. */
  store(): Promise<Store>;
  /** The health of this process, and of the whole deployment. */
  report(): Promise<HealthReport>;
  survey(): Promise<HealthReport>;
  /** For each service that the config needs, the health of every process that runs it. */
  replicas(): Promise<Map<string, HealthReport[]>>;
}

/** Each gives its running parts by name. */
export function startService(name: ServiceName, wiring: Wiring): Promise<Record<string, Service>> {
  const type = channelTypeOf(name);
  return type ? startChannels(type, wiring) : STARTERS[name as CoreName](wiring);
}

const STARTERS: Record<CoreName, (wiring: Wiring) => Promise<Record<string, Service>>> = {
  async console(wiring) {
    const { home, env, config, bus, log, store, report, survey, replicas, consoleToken: token } = wiring;
    let settings: Promise<Settings> | undefined;
    const { startConsole } = await import("@picofleet/console");
    const webFolder = join(import.meta.dirname, "web");
    const { url, stop } = await startConsole({
      home,
      config,
      bus,
      log,
      store: await store(),
      report,
      survey,
      replicas,
      token,
      webFolder,
      publishedUrl: env.PICOFLEET_PUBLISHED_URL?.replace("//0.0.0.0:", "//127.0.0.1:") || undefined,
      settings() {
        settings ??= import("../settings/index.ts").then(({ createSettings }) => createSettings(wiring));
        return settings;
      },
    });
    try {
      publishConsoleAddress(home, { url, token });
    } catch (error) {
      log.warn(`"picofleet agent" will not find this console: ${messageOf(error)}`);
    }
    log.info(`Listening on ${url}`);
    return { console: { stop: () => stop().finally(() => withdrawConsoleAddress(home)) } };
  },

  async router({ config, bus, log, telemetry, store }) {
    const { startRouter } = await import("@picofleet/router");
    return { router: startRouter({ config, bus, log, telemetry, store: await store() }) };
  },

  async dispatcher({ bus, log, telemetry, store, owner }) {
    const { startDispatcher } = await import("@picofleet/dispatcher");
    return { dispatcher: await startDispatcher({ bus, log, telemetry, store: await store(), owner }) };
  },

  async executor({ home, env, config, bus, log, shards, reachFaultPoint, hideInLogs }) {
    const { startExecutor } = await import("@picofleet/executor");
    const hidden = [home, configPath(home, env), ...allAgents(config).map(([, { workspace }]) => workspace)];
    const parts: Record<string, Service> = {};
    for (const shard of shards) {
      const folder = join(home, "executor", String(shard));
      parts[`executor ${shard}`] = await startExecutor({
        bus,
        log,
        folder,
        shard,
        exec: config.tools.exec,
        web: config.tools.web,
        mcp: config.mcp,
        devices: config.devices,
        hideInLogs,
        hidden,
        env,
        reachFaultPoint,
      });
    }
    return parts;
  },

  async worker(wiring) {
    const { config, bus, log, telemetry, store, owner } = wiring;
    const { startWorker } = await import("@picofleet/worker");
    const keys = await (await import("./worker-keys.ts")).workerKeys(wiring);
    return { worker: await startWorker({ config, bus, log, telemetry, store: await store(), owner, keys }) };
  },

  async scheduler({ config, bus, log, store }) {
    const { startScheduler } = await import("@picofleet/scheduler");
    return { scheduler: startScheduler({ config, bus, log, store: await store() }) };
  },
};
