import { type Config, secretsIn } from "@picofleet/config";
import { OperatorError } from "@picofleet/protocol";
import { findMasterKey } from "../auth/master-key.ts";
import { type Check, isService, skipped } from "./check.ts";
import { checkAccount } from "./check-account.ts";

export function accountChecks(config: Config): Check[] {
  return Object.entries(config.channels).map(([name, account]) => ({
    name: `channel ${name}`,
    run(machine) {
      if (isService(machine) && !hasSecrets(account)) return skipped(`only channel-${account.type} has its secrets`);
      if (isService(machine) && account.type === "wechat" && !findMasterKey(machine.home, machine.env).cipher) {
        return skipped("only a worker can read its login");
      }
      return checkAccount(name, account, config, machine);
    },
  }));
}

export function hasSecrets(section: object): boolean {
  try {
    for (const secret of secretsIn(section)) secret.reveal();
    return true;
  } catch (error) {
    if (error instanceof OperatorError) return false;
    throw error;
  }
}
