import { randomUUID } from "node:crypto";
import { configPath, homeFolder, loadConfig } from "@picofleet/config";
import { OperatorError } from "@picofleet/protocol";
import { Fleet } from "../wiring/fleet.ts";
import { observe } from "../wiring/observe.ts";
import { serveUntilSignal } from "../wiring/serve.ts";
import { busUserOf, isNeeded, type ServiceName } from "../wiring/service-names.ts";
import { numberFrom, wholeNumber } from "../wiring/variables.ts";

export async function runService(name: ServiceName, options: { shard: string }): Promise<void> {
  const { env } = process;
  const home = homeFolder(env);
  const config = loadConfig(home, env);
  const natsUrl = required(env, "NATS_URL", "nats://user:password@host:4222");
  const role = busUserOf(name);
  const busOptions = { role, password: env.NATS_PASSWORD, replicas: numberFrom(env, "NATS_REPLICAS", 1, 5) };
  // Without it each service would quietly keep a SQLite file of its own.
  if (role === "core") required(env, "DATABASE_URL", "postgres://user:password@host/database");
  if (!isNeeded(name, config)) {
    throw new OperatorError(`${configPath(home, env)} has no account for ${name}. Add one under "channels".`);
  }
  const shard = wholeNumber("--shard", options.shard, 0, config.executor.shards - 1);

  const fleet = new Fleet({ home, env, config }, name === "console");
  await serveUntilSignal(fleet, async (signal) => {
    await observe(fleet, name, env);
    await fleet.start(
      { names: [name], natsUrl, busOptions, owner: `${name}-${randomUUID()}`, shards: [shard] },
      signal,
    );
    fleet.log.info(`The ${name} service is running`);
  });
}

function required(env: NodeJS.ProcessEnv, variable: string, form: string): string {
  const value = env[variable];
  if (value) return value;
  throw new OperatorError(`This service needs ${variable}, as ${form}. "picofleet gateway" runs without it.`);
}
