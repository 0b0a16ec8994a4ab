import { existsSync } from "node:fs";
import { type Config, configPath, loadConfig, parseConfig, secretsIn } from "@picofleet/config";
import { secretOf } from "@picofleet/console/hook-secrets";
import { checkProxySettings } from "@picofleet/network";
import { OperatorError } from "@picofleet/protocol";
import { describePrices, limitsDollars } from "@picofleet/usage";
import { COMMAND } from "../installation.ts";
import { usesOf } from "../models/describe.ts";
import { explainUnpriced } from "../models/unpriced.ts";
import { hasSecrets } from "./accounts.ts";
import { type Check, isService, type Machine, skipped } from "./check.ts";

export async function checkConfig({ home, env }: Machine): Promise<string> {
  checkProxySettings(env);
  const file = configPath(home, env);
  if (!existsSync(file) && !env.PICOFLEET_CONFIG) return `none yet; "${COMMAND} onboard" writes ${file}`;
  const config = loadConfig(home, env);
  await checkPrices(config);
  if (isService({ home, env })) return file;
  const servers = Object.values(config.mcp.servers).filter(({ disabled }) => !disabled);
  for (const secret of secretsIn([config.console, config.tools, config.skills, servers])) secret.reveal();
  return file;
}

export function triggerChecks({ triggers }: Config): Check[] {
  return Object.entries(triggers)
    .filter(([, { secret }]) => secret)
    .map(([name, trigger]) => ({
      name: `trigger ${name}`,
      run(machine) {
        if (isService(machine) && !hasSecrets(trigger)) return skipped("only the console has its secret");
        secretOf(name, trigger);
        return `/hooks/${name} has a secret that is long enough`;
      },
    }));
}

/** `undefined` if there is none or it does not load, which the check of the config reports. */
export function loadedConfig({ home, env }: Machine): Config | undefined {
  try {
    return loadConfig(home, env);
  } catch {
    return undefined;
  }
}

export function defaultConfig({ home, env }: Machine): Config {
  const least = { model_list: [{ model_name: "none", model: "ollama/none" }] };
  return parseConfig(JSON.stringify(least), { file: "defaults", home, env });
}

async function checkPrices(config: Config): Promise<void> {
  if (!limitsDollars(config.budgets)) return;
  const used = config.model_list.filter((entry) => usesOf(entry, config).length > 0);
  const prices = await describePrices(used);
  const unpriced = used.filter((_, index) => prices[index] === "unknown");
  if (unpriced.length > 0) throw new OperatorError(explainUnpriced(unpriced, config));
}
