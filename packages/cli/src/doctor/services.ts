// The parts that picofleet runs on: NATS, the database, and the gateway itself.
import { once } from "node:events";
import { createServer } from "node:net";
import type { Config } from "@picofleet/config";
import { BUS_USERS, messageOf, OperatorError } from "@picofleet/protocol";
import { countOutbox } from "@picofleet/store";
import { createLogger } from "@picofleet/telemetry";
import { counted } from "../backup/progress.ts";
import { COMMAND } from "../installation.ts";
import { fetchHealth } from "../terminal/console-client.ts";
import { readConsoleAddress } from "../wiring/home.ts";
import { storeName } from "../wiring/last-store.ts";
import { numberFrom } from "../wiring/variables.ts";
import { gatewayStore, isMissing, withStoreAt } from "../wiring/with-store.ts";
import { type Finding, isService, type Machine, skipped, warning } from "./check.ts";

const QUEUES_MS = 10_000;

/** Logs in as the service of this container does. */
export async function checkBus({ env }: Machine): Promise<string | Finding> {
  const url = env.NATS_URL ?? "";
  const user = /^\w+:\/\/(\w+)[:@]/.exec(url)?.[1];
  const role = BUS_USERS.find((each) => each === user) ?? (env.DATABASE_URL ? "core" : "channel");
  const options = { role, password: env.NATS_PASSWORD, replicas: numberFrom(env, "NATS_REPLICAS", 1, 5), once: true };
  // The finding says it all.
  const log = createLogger({ level: "error", destination: { write: () => undefined } });
  const bus = await (await import("@picofleet/bus")).connectBus(url, log, undefined, options);
  try {
    await bus.ready(AbortSignal.timeout(QUEUES_MS)).catch(() => undefined);
    const { state, detail = "" } = bus.health();
    if (state === "down") throw new OperatorError(detail);
    return state === "ok"
      ? `logged in as ${role}${role === "core" ? ", and the queues are in place" : ""}`
      : warning(detail);
  } finally {
    await bus.close();
  }
}

export async function checkStore(machine: Machine): Promise<string | Finding> {
  if (isService(machine) && !machine.env.DATABASE_URL) return skipped("this service has no database");
  const location = gatewayStore(machine.home, machine.env);
  if (!location.url && isMissing(location.file)) return `none yet; the first start makes ${location.file}`;
  const { dead } = await withStoreAt(location, countOutbox);
  if (dead === 0) return storeName(location);
  const letters = counted(dead, "reply that was not delivered", "replies that were not delivered");
  return warning(`${storeName(location)} holds ${letters}. "${COMMAND} outbox" says why, and retries.`);
}

export async function checkGateway({ home }: Machine, { console: { host, port } }: Config): Promise<string | Finding> {
  const address = readConsoleAddress(home);
  const report = address && (await fetchHealth(address));
  if (!address || !report) return checkPort(host, port);
  const unwell = Object.entries(report).filter(([, { state }]) => state !== "ok");
  if (unwell.length === 0) return `running at ${address.url}`;
  const lines = unwell.map(([name, { state, detail }]) => `${name} is ${state}${detail ? `: ${detail}` : ""}`);
  const state = unwell.some(([, part]) => part.state === "down") ? "failed" : "warning";
  return { state, detail: [...lines, "Its log has more. It takes up a changed config only at a restart."].join("\n") };
}

async function checkPort(host: string, port: number): Promise<string | Finding> {
  const server = createServer();
  try {
    await once(server.listen(port, host), "listening");
    return `not running; "${COMMAND} gateway" starts it`;
  } catch (error) {
    const cure = "Unless it is starting just now, end what has that port, or change console.host and console.port.";
    return warning(`It is not running, and could not listen (${messageOf(error)}). ${cure}`);
  } finally {
    server.close();
  }
}
