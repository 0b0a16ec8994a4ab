import { readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { messageOf, OperatorError } from "@picofleet/protocol";

const VARIABLE_NAME = /^[A-Za-z_]\w*$/;
const MAX_BYTES = 64 * 1024;

const fromFiles = new Set<string>();

/** For a restart, which reads the files again and must not put their secrets in the process's listing. */
export function withoutSecretFiles(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !fromFiles.has(name)));
}

/**
 * Each file in the folders of `PICOFLEET_SECRETS` sets the variable of its name, unless that has a value.
 * That is how Docker, Kubernetes and systemd hand over secrets, which then show in no process listing.
 */
export function readSecretFiles(env: NodeJS.ProcessEnv): void {
  for (const folder of env.PICOFLEET_SECRETS?.split(delimiter).filter(Boolean) ?? []) {
    try {
      for (const name of readdirSync(folder).filter((each) => VARIABLE_NAME.test(each) && !env[each])) {
        const stats = statSync(join(folder, name));
        if (stats.size > MAX_BYTES && stats.isFile()) throw new Error(`${name} is over the limit of 64 KiB`);
        if (!stats.isFile()) continue;
        env[name] = readFileSync(join(folder, name), "utf8").trim();
        fromFiles.add(name);
      }
    } catch (cause) {
      const cure = "PICOFLEET_SECRETS must name folders that this user can read, with one file for each variable.";
      throw new OperatorError(`Cannot read the secrets in ${folder} (${messageOf(cause)}). ${cure}`, { cause });
    }
  }
}
