import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf, unlessAborted } from "@picofleet/protocol";

const USUAL_SECONDS = 45;

export interface Machine {
  home: string;
  env: NodeJS.ProcessEnv;
}

export interface Finding {
  /** Only `failed` makes the command fail. `skipped` could not be checked from here. */
  state: "ok" | "fixed" | "warning" | "skipped" | "failed";
  detail: string;
}

export interface Check {
  name: string;
  /** Gives what it found, as text if that is fine, or throws an error that names the cause and the cure. */
  run(machine: Machine): Promise<string | Finding> | string | Finding;
  /** Under `--fix`, this follows a failure, and the check is then run again. */
  fix?(machine: Machine): void;
  /** The deadline, if it needs a longer one than most. */
  seconds?: number;
}

export const skipped = (detail: string): Finding => ({ state: "skipped", detail });
export const warning = (detail: string): Finding => ({ state: "warning", detail });

/** A separate service needs no server of its own, and is given only its own secrets. */
export function isService({ home, env }: Machine): boolean {
  return Boolean(env.NATS_URL) && !existsSync(join(home, "gateway.lock"));
}

export function hasExecutor(machine: Machine): boolean {
  return !isService(machine) || existsSync(join(machine.home, "executor"));
}

/** Never rejects. */
export async function examine({ run, seconds = USUAL_SECONDS }: Check, machine: Machine): Promise<Finding> {
  const deadline = AbortSignal.timeout(seconds * 1000);
  try {
    const found = await unlessAborted(Promise.resolve(run(machine)), deadline);
    return typeof found === "string" ? { state: "ok", detail: found } : found;
  } catch (error) {
    const late = `It did not finish in ${seconds} s. Check this machine's load, its network, and the proxy if one is set.`;
    return { state: "failed", detail: deadline.aborted ? late : messageOf(error) };
  }
}

export async function repair(check: Check, machine: Machine): Promise<Finding> {
  try {
    check.fix?.(machine);
  } catch (error) {
    return { state: "failed", detail: messageOf(error) };
  }
  const found = await examine(check, machine);
  return found.state === "ok" ? { ...found, state: "fixed" } : found;
}
