import { existsSync } from "node:fs";
import { type Config, configPath, loadConfig, readConfigText } from "@picofleet/config";

/** Loads the config, after making one if this is the first run. */
export async function loadOrCreateConfig(home: string, env: NodeJS.ProcessEnv): Promise<Config> {
  if (!existsSync(configPath(home, env))) await (await import("../first-run/index.ts")).ensureConfig(home, env);
  return loadConfig(home, env);
}

/** Asks nothing. With no model in sight it writes no file, so that `onboard` and the next start still find none. */
export async function gatewayConfigText(
  home: string,
  env: NodeJS.ProcessEnv,
): Promise<{ text: string; isOnDisk: boolean }> {
  const file = configPath(home, env);
  const unwritten = !existsSync(file) && (await (await import("../first-run/index.ts")).detectConfig(home, env));
  return unwritten ? { text: unwritten, isOnDisk: false } : { text: readConfigText(file), isOnDisk: true };
}
