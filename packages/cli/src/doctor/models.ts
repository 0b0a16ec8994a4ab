import type { Config, ModelEntry } from "@picofleet/config";
import { destinationOf, isDemo } from "@picofleet/models";
import { OperatorError } from "@picofleet/protocol";
import { localKeys } from "../auth/local-keys.ts";
import { findMasterKey } from "../auth/master-key.ts";
import { checkEntry, MODEL_CHECK_SECONDS } from "../models/check-entry.ts";
import { NO_MODEL } from "../models/describe.ts";
import { hasSecrets } from "./accounts.ts";
import { type Check, isService, type Machine, skipped, warning } from "./check.ts";

export function modelChecks(config: Config): Check[] {
  const entries = config.model_list;
  if (entries.length === 0) return [{ name: "model", run: () => Promise.reject(new OperatorError(NO_MODEL)) }];
  return entries.map((entry) => {
    const namesakes = entries.filter(({ model_name }) => model_name === entry.model_name);
    return {
      name: `model ${entry.model_name}${namesakes.length > 1 ? ` (${namesakes.indexOf(entry) + 1})` : ""}`,
      // The call's own deadline comes first, and has the better advice.
      seconds: MODEL_CHECK_SECONDS + 10,
      async run(machine) {
        if (isDemo(entry)) return warning("It is the scripted demo, which calls no model.");
        destinationOf(entry);
        if (isService(machine) && !isWorker(entry, machine))
          return skipped("only a worker has its key and its network");
        const found = await checkEntry(entry, config, localKeys(machine.home, machine.env));
        return found.warning ? warning(found.warning) : found.detail;
      },
    };
  });
}

function isWorker(entry: ModelEntry, { home, env }: Machine): boolean {
  return findMasterKey(home, env).cipher !== undefined || (entry.api_key !== undefined && hasSecrets(entry));
}
