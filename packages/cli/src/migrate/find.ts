import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { Env } from "@picofleet/config";
import { OperatorError } from "@picofleet/protocol";
import { UsageError } from "../usage-error.ts";
import { GATEWAYS, type Gateway } from "./plan.ts";
import { Source } from "./read/source.ts";

const NAMES = Object.keys(GATEWAYS) as Gateway[];
const CONFIG_FILES: Record<Gateway, string> = {
  picoclaw: "config.json",
  openclaw: "openclaw.json",
  nanobot: "config.json",
};
/** The variables that name its folder and its config. */
const VARIABLES: Record<Gateway, string[]> = {
  picoclaw: ["PICOCLAW_HOME", "PICOCLAW_CONFIG"],
  openclaw: ["OPENCLAW_STATE_DIR", "OPENCLAW_CONFIG_PATH"],
  nanobot: [],
};

/** At least one. */
export function findSources(first: string | undefined, second: string | undefined, env: Env): Source[] {
  const named = NAMES.find((name) => name === first?.toLowerCase());
  if (second && !named) throw new UsageError(`"${first}" is not one of ${NAMES.join(", ")}.`);
  const path = named ? second : first;
  if (path) return [sourceAt(expanded(path, env), named, env)];
  const usual = (named ? [named] : NAMES).map((gateway) => {
    const [home, config] = VARIABLES[gateway].map((name) => env[name]?.trim());
    const folder = expanded(home || `~/.${gateway}`, env);
    return { gateway, folder, file: config ? expanded(config, env) : join(folder, CONFIG_FILES[gateway]) };
  });
  const found = usual.filter(({ file }) => existsSync(file));
  if (found.length === 0) {
    const cure = `Name the folder, as in "picofleet migrate ${named ?? "picoclaw"} /path/to/folder".`;
    throw new OperatorError(`There is no config at ${usual.map(({ file }) => file).join(", ")}. ${cure}`);
  }
  return found.map(
    ({ gateway, folder, file }) => new Source(gateway, existsSync(folder) ? folder : dirname(file), file, env),
  );
}

function expanded(path: string, env: Env): string {
  return resolve(path.replace(/^~(?=\/|$)/, env.HOME || homedir()));
}

function sourceAt(path: string, named: Gateway | undefined, env: Env): Source {
  if (!existsSync(path)) throw new UsageError(`There is no ${path}. Give one of ${NAMES.join(", ")}, or its folder.`);
  const isFile = statSync(path).isFile();
  const folder = isFile ? dirname(path) : path;
  const gateway =
    named ??
    (existsSync(join(folder, CONFIG_FILES.openclaw)) ? "openclaw" : undefined) ??
    (existsSync(join(folder, ".security.yml")) ? "picoclaw" : undefined) ??
    NAMES.find((name) => basename(folder).toLowerCase().includes(name));
  if (!gateway) {
    const cure = `Put one of ${NAMES.join(", ")} first, as in "picofleet migrate nanobot ${path}".`;
    throw new UsageError(`Nothing says which gateway ${path} is from. ${cure}`);
  }
  const file = isFile ? path : join(folder, CONFIG_FILES[gateway]);
  if (!existsSync(file))
    throw new OperatorError(`There is no ${file}. Give the folder that holds ${GATEWAYS[gateway]}'s config.`);
  return new Source(gateway, folder, file, env);
}
