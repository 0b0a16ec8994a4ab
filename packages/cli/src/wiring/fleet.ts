import { randomBytes } from "node:crypto";
import type { BusOptions } from "@picofleet/bus";
import { type Config, secretsOf } from "@picofleet/config";
import type { Health, Service } from "@picofleet/protocol";
import type { Store } from "@picofleet/store";
import {
  createLogger,
  type HealthReport,
  type Logger,
  type LoggerOptions,
  NO_TELEMETRY,
  Secrets,
  type Telemetry,
} from "@picofleet/telemetry";
import { armFault, withFaultPoints } from "./faults.ts";
import type { GatewayControl } from "./gateway-control.ts";
import { storeLocation } from "./home.ts";
import { answerRollCalls, callRoll, hearReplicas } from "./roll-call.ts";
import { isNeeded, SERVICE_NAMES, type ServiceName } from "./service-names.ts";
import { startService, type Wiring } from "./services.ts";

export interface FleetOptions {
  home: string;
  env: NodeJS.ProcessEnv;
  config: Config;
  gateway?: GatewayControl;
  logging?: Partial<LoggerOptions>;
}

/** The services of one process, with the bus and the store that they share. */
export class Fleet {
  readonly log: Logger;
  /** Services get the one that is here when they start. */
  telemetry: Telemetry = NO_TELEMETRY;
  readonly #options: FleetOptions;
  readonly #consoleToken: string;
  readonly #secrets: Secrets;
  readonly #checks = new Map<string, () => Health | Promise<Health>>();
  /** Undone from the last to the first. */
  readonly #undo: (() => unknown)[] = [];
  #phase: "starting" | "running" | "stopping" = "starting";
  #awaited: string | undefined;

  constructor(options: FleetOptions, runsConsole: boolean) {
    const { env, config, logging } = options;
    this.#options = options;
    this.#consoleToken = (runsConsole && config.console.token?.reveal()) || randomBytes(32).toString("base64url");
    const inUrls = [env.NATS_URL, env.DATABASE_URL].map((url) => /:\/\/[^:/]*:([^/]*)@/.exec(url ?? "")?.[1]);
    const passwords = [
      ...inUrls,
      env.NATS_PASSWORD,
      env.PGPASSWORD,
      env.PICOFLEET_METRICS_TOKEN,
      env.PICOFLEET_MASTER_KEY,
    ];
    const secrets = [...secretsOf(config), ...passwords.filter((each) => each !== undefined), this.#consoleToken];
    const mixin = (): object => this.telemetry.tracer.ids();
    this.#secrets = new Secrets(secrets);
    this.log = createLogger({ level: config.log.level, secrets: this.#secrets, mixin, ...logging });
  }

  /** Adds a row to the health report. */
  note(name: string, health: Health): void {
    this.#checks.set(name, () => health);
  }

  onStop(undo: () => unknown): void {
    this.#undo.push(undo);
  }

  /** Waits for NATS and the database for as long as it takes, unless `signal` aborts. Call `stop` even if it fails. */
  async start(
    plan: {
      names: readonly ServiceName[];
      natsUrl: string | Promise<string>;
      busOptions?: BusOptions;
      owner: string;
      shards: number[];
    },
    signal: AbortSignal,
  ): Promise<void> {
    const { home, env, config, gateway } = this.#options;
    const reachFaultPoint = armFault(env.PICOFLEET_FAULT, (message) => this.log.warn(message));
    const [{ connectBus }, natsUrl] = await Promise.all([import("@picofleet/bus"), plan.natsUrl]);
    const bus = await connectBus(natsUrl, this.log, signal, plan.busOptions);
    this.#checks.set("bus", () => bus.health());

    let store: Store | undefined;
    this.onStop(() => Promise.all([bus.close(), store?.close()]));
    const openOnce = async (): Promise<Store> => {
      const { openStore } = await import("@picofleet/store");
      const opened = store ?? (await openStore(storeLocation(home, env), this.log, signal));
      store = opened;
      this.#checks.set("store", () => opened.health());
      return reachFaultPoint ? withFaultPoints(opened, reachFaultPoint) : opened;
    };

    const report = (): Promise<HealthReport> => this.report();
    const elsewhere = SERVICE_NAMES.filter((name) => !plan.names.includes(name) && isNeeded(name, config));
    const wiring: Omit<Wiring, "log"> = {
      ...{ home, env, config, bus, owner: plan.owner, shards: plan.shards, consoleToken: this.#consoleToken },
      gateway,
      reachFaultPoint,
      signal,
      startAwaits: (reason) => {
        this.#awaited = reason;
      },
      hideInLogs: (secret) => this.#secrets.add(secret),
      telemetry: this.telemetry,
      store: openOnce,
      report,
      survey: async () => ({ ...(await report()), ...(elsewhere.length > 0 && (await callRoll(bus, elsewhere))) }),
      async replicas() {
        if (elsewhere.length > 0) return hearReplicas(bus, [...plan.names, ...elsewhere]);
        const own = await report();
        return new Map(plan.names.map((name) => [name, [own]]));
      },
    };
    for (const service of plan.names) {
      this.onStop(answerRollCalls(bus, service, report).stop);
      this.#adopt(await startService(service, { ...wiring, log: this.log.child({ service }) }));
    }
    this.#phase = "running";
  }

  async report(): Promise<HealthReport> {
    const report: HealthReport = {
      process: this.#phase === "running" ? { state: "ok" } : { state: "down", detail: this.#awaited ?? this.#phase },
    };
    for (const [name, check] of this.#checks) report[name] = await check();
    return report;
  }

  /** Workers hand their turns back first, and channels go last, so that replies under way still get out. */
  async stop(): Promise<void> {
    this.#phase = "stopping";
    for (const undo of this.#undo.splice(0).reverse()) {
      try {
        await undo();
      } catch (err) {
        this.log.error({ err }, "A part did not stop cleanly");
      }
    }
  }

  #adopt(parts: Record<string, Service>): void {
    for (const [name, part] of Object.entries(parts)) this.#checks.set(name, () => part.health?.() ?? { state: "ok" });
    this.onStop(() => Promise.all(Object.values(parts).map((part) => part.stop())));
  }
}
