// The services' processes, and the orchestrator that keeps enough of each running.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { waitAtMost } from "@picofleet/protocol";
import { channelTypeOf, SERVICE_NAMES, type ServiceName } from "../../packages/cli/src/wiring/service-names.ts";
import { until } from "./until.ts";

/** All but the channels that the load does not go through. */
export const SERVICES = SERVICE_NAMES.filter((name) => (channelTypeOf(name) ?? "telegram") === "telegram");
const REPLICAS = 2;
/** What Kubernetes grants between SIGTERM and SIGKILL. */
const GRACE_MS = 30_000;

export interface ReplicaSettings {
  bundle: string;
  logs: string;
  envOf(service: ServiceName): NodeJS.ProcessEnv;
  /** Hears of a process that misbehaves in a way that the fakes cannot see. */
  complain(problem: string): void;
  /** Puts a SIGTERM on record, from now until `ended`. */
  stopping(service: ServiceName, ended: Promise<unknown>): void;
}

export class Replica {
  readonly service: ServiceName;
  readonly name: string;
  readonly ended: Promise<unknown>;
  /** False while the end of this process would be its own doing. */
  doomed = false;
  readonly #child: ChildProcess;
  readonly #settings: ReplicaSettings;
  #output = "";

  constructor(service: ServiceName, name: string, settings: ReplicaSettings, fault?: string) {
    this.service = service;
    this.name = name;
    this.#settings = settings;
    const env = { ...settings.envOf(service), PICOFLEET_HEALTH_PORT: "0", PICOFLEET_FAULT: fault };
    this.#child = spawn(settings.bundle, ["service", service], { env, stdio: ["ignore", "ignore", "pipe"] });
    this.#child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      if (!this.#started) this.#output += text;
      appendFileSync(join(settings.logs, `${name}.log`), text);
    });
    this.ended = once(this.#child, "exit").then(([code, signal]) => {
      const asMeant = signal === "SIGKILL" ? this.doomed || fault !== undefined : this.doomed && code === 0;
      if (!asMeant) settings.complain(`${name} ended with ${signal ?? `status ${code}`}`);
    });
  }

  get #started(): boolean {
    return this.#output.includes("service is running");
  }

  /** A console's address, once it listens. */
  get url(): string | undefined {
    return /Listening on (http:\/\/[\d.:]+)/.exec(this.#output)?.[1];
  }

  get alive(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  get killed(): boolean {
    return this.#child.signalCode === "SIGKILL";
  }

  get frozen(): boolean {
    return this.alive && /\) T /.test(readFileSync(`/proc/${this.#child.pid}/stat`, "utf8"));
  }

  started(): Promise<void> {
    return until(`${this.name} to start`, () => this.#started || !this.alive || this.frozen);
  }

  /** True for a channel without its lease, and an executor without its folder. */
  async standsBy(): Promise<boolean> {
    const url = /Health checks are on (http:\/\/[\d.:]+)/.exec(this.#output)?.[1];
    const response = await fetch(`${url}/readyz`, { signal: AbortSignal.timeout(GRACE_MS) });
    return (await response.text()).includes('"standby"');
  }

  signal(signal: "SIGSTOP" | "SIGCONT"): void {
    this.#child.kill(signal);
  }

  async kill(): Promise<void> {
    this.doomed = true;
    this.#child.kill("SIGKILL");
    await this.ended;
  }

  async terminate(): Promise<void> {
    this.doomed = true;
    this.#settings.stopping(this.service, this.ended);
    this.#child.kill("SIGTERM");
    await waitAtMost(GRACE_MS, this.ended);
    if (!this.alive || this.frozen) return;
    await this.kill();
    throw new Error(`${this.name} outlived SIGTERM by ${GRACE_MS} ms`);
  }
}

export class Replicas {
  readonly #settings: ReplicaSettings;
  readonly #all: Replica[] = [];
  #closed = false;

  constructor(settings: ReplicaSettings) {
    this.#settings = settings;
  }

  of(service: ServiceName): Replica[] {
    return this.#all.filter((replica) => replica.service === service && replica.alive);
  }

  /** Those that are doing the service's work. Waits until there is one. */
  async working(service: ServiceName): Promise<Replica[]> {
    const working: Replica[] = [];
    await until(`a ${service} that does not stand by`, async () => {
      for (const replica of this.of(service)) if (!(await replica.standsBy())) working.push(replica);
      return working.length > 0;
    });
    return working;
  }

  /** `fault` is a value for `PICOFLEET_FAULT`. */
  async add(service: ServiceName, fault?: string): Promise<Replica> {
    if (this.#closed) throw new Error("The run has ended");
    const replica = new Replica(service, `${service}-${this.#all.length}`, this.#settings, fault);
    this.#all.push(replica);
    await replica.started();
    return replica;
  }

  async replenish(services: readonly ServiceName[] = SERVICES): Promise<void> {
    const missing = services.flatMap((service) => Array(Math.max(0, REPLICAS - this.of(service).length)).fill(service));
    await Promise.all(missing.map((service) => this.add(service)));
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(this.#all.map((replica) => replica.kill()));
  }
}
