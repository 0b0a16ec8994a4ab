import { accountChecks } from "./accounts.ts";
import { type Check, isService, type Machine } from "./check.ts";
import { checkConfig, defaultConfig, loadedConfig, triggerChecks } from "./config.ts";
import { deviceChecks } from "./devices.ts";
import { checkDisk, checkHome, checkNats, checkNode, checkTools, installNats } from "./machine.ts";
import { modelChecks } from "./models.ts";
import { checkBus, checkGateway, checkStore } from "./services.ts";

/** The first word of each check's name. */
export const CHECK_KINDS = [
  "node",
  "home",
  "disk",
  "nats",
  "store",
  "config",
  "sandbox",
  "gateway",
  "model",
  "channel",
  "trigger",
  "device",
];

export function allChecks(machine: Machine): Check[] {
  const config = loadedConfig(machine);
  const isApart = isService(machine);
  const checks: Check[] = [
    { name: "Node", run: checkNode },
    { name: "home", run: checkHome },
    { name: "disk", run: checkDisk },
    isApart ? { name: "NATS", run: checkBus } : { name: "nats-server", run: checkNats, fix: installNats },
    { name: "store", run: checkStore },
    { name: "config", run: checkConfig },
    { name: "sandbox", run: () => checkTools(machine, config ?? defaultConfig(machine)) },
  ];
  if (!config) return checks;
  if (!isApart) checks.push({ name: "gateway", run: () => checkGateway(machine, config) });
  return [...checks, ...[modelChecks, accountChecks, triggerChecks, deviceChecks].flatMap((of) => of(config))];
}
