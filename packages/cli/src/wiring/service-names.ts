import type { AccountType, Config } from "@picofleet/config";
import { ACCOUNT_TYPES } from "@picofleet/config/account-types";
import type { BusUser } from "@picofleet/protocol";

/** The console comes before the worker, so that the first turn has its prompt files. */
const CORE_NAMES = ["console", "router", "dispatcher", "executor", "worker", "scheduler"] as const;

export type CoreName = (typeof CORE_NAMES)[number];
export type ServiceName = `channel-${AccountType}` | CoreName;

/** In the order of starting. */
export const SERVICE_NAMES: ServiceName[] = [...ACCOUNT_TYPES.map((type) => `channel-${type}` as const), ...CORE_NAMES];

export function channelTypeOf(name: ServiceName): AccountType | undefined {
  return ACCOUNT_TYPES.find((type) => name === `channel-${type}`);
}

/** False for a channel that has no account. */
export function isNeeded(name: ServiceName, config: Config): boolean {
  return !channelTypeOf(name) || Object.values(config.channels).some(({ type }) => name === `channel-${type}`);
}

/** Only core services hold the database. */
export function busUserOf(name: ServiceName): BusUser {
  if (name === "executor") return "executor";
  return channelTypeOf(name) ? "channel" : "core";
}
