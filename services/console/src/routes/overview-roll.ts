// Turns the health of each process into that of each service and each channel.
import type { OutputOf } from "@picofleet/api/calls";
import { type Health, inbound, unlessAborted } from "@picofleet/protocol";
import type { HealthReport } from "@picofleet/telemetry";
import type { ConsoleOptions } from "../index.ts";

export type Roll = NonNullable<OutputOf<"GET /api/overview/services">["roll"]>;
type Part = Roll["services"][number];

const BACKLOG_DEADLINE_MS = 1000;
const WORST_FIRST: Health["state"][] = ["down", "degraded", "standby", "ok"];

export async function takeRoll({ bus, config, replicas, report }: ConsoleOptions): Promise<Roll> {
  const [processes, own, backlog] = await Promise.all([
    replicas(),
    report(),
    unlessAborted(bus.backlog(inbound), AbortSignal.timeout(BACKLOG_DEADLINE_MS)).catch(() => undefined),
  ]);
  // Without NATS a console does not even hear itself.
  if (!processes.get("console")?.length) processes.set("console", [own]);

  const shards = Array.from({ length: config.executor.shards }, (_, shard) => `executor ${shard}`);
  const services = [...processes].flatMap(([service, reports]): Part[] => {
    if (service.startsWith("channel-")) return [];
    if (service !== "executor") return [partOf(service, service, reports)];
    return shards.map((shard) => partOf(shards.length > 1 ? shard : service, shard, reports));
  });
  for (const name of ["bus", "store"]) {
    const health = own[name];
    if (health) services.push({ name, ...health, replicas: [] });
  }
  const channels = Object.entries(config.channels).map(([name, { type }]) => ({
    ...partOf(name, `channel ${name}`, processes.get(`channel-${type}`) ?? []),
    type,
  }));
  return { takenAt: Date.now(), services, channels, inbound: backlog };
}

/** A replica is as well as the worst of its part and what that depends on. A standby beside a working one is no fault. */
function partOf(name: string, key: string, reports: HealthReport[]): Part {
  const replicas = reports.flatMap(({ [key]: part, process, bus, store }) =>
    part ? worst([part, process, bus, store].filter((each) => each !== undefined)) : [],
  );
  if (replicas.length === 0) return { name, state: "missing", replicas };
  const active = replicas.filter(({ state }) => state !== "standby");
  const { state, detail } = worst(active.length > 0 ? active : replicas);
  const isCarried = state === "down" && active.some((replica) => replica.state !== "down");
  return { name, state: isCarried ? "degraded" : state, detail, replicas };
}

function worst(all: Health[]): Health {
  return all.reduce((a, b) => (WORST_FIRST.indexOf(b.state) < WORST_FIRST.indexOf(a.state) ? b : a));
}
