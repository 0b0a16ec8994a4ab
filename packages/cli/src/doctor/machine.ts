import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { rmdir } from "node:fs/promises";
import { join } from "node:path";
import { findNatsServer, toolsFolder } from "@picofleet/bus/private-server";
import { type Config, configPath } from "@picofleet/config";
import { checkSandbox } from "@picofleet/executor";
import { messageOf, OperatorError } from "@picofleet/protocol";
import { sizeOf } from "../backup/progress.ts";
import { COMMAND, shippedFile } from "../installation.ts";
import { type Finding, hasExecutor, isService, type Machine, skipped, warning } from "./check.ts";

const INSTALL_DEADLINE_MS = 30 * 60_000;
const LEAST_FREE_BYTES = 50e6;
const AMPLE_FREE_BYTES = 500e6;

/** The entry file has refused a Node that is too old. A distribution may still have left SQLite out. */
export function checkNode(): string {
  if (!process.versions.sqlite) {
    throw new OperatorError(`${process.execPath} has no SQLite. Install Node from https://nodejs.org/en/download.`);
  }
  return `${process.version} for ${process.platform}-${process.arch}, at ${process.execPath}`;
}

export function checkHome({ home, env }: Machine): string {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    const trial = mkdtempSync(join(home, "doctor-"));
    try {
      writeFileSync(join(trial, "file"), "needs a block of the disk", { flush: true });
    } finally {
      rmSync(trial, { recursive: true });
    }
  } catch (cause) {
    const isReadOnly = (cause as NodeJS.ErrnoException).code === "EROFS";
    if (isReadOnly && isService({ home, env }))
      return "read-only, as it is for all services but consoles and executors";
    const cure = "Free some space, run this as the folder's owner, or set PICOFLEET_HOME to another folder.";
    throw new OperatorError(`Cannot write to ${home} (${messageOf(cause)}). ${cure}`, { cause });
  }
  return home;
}

export function checkDisk(machine: Machine): string | Finding {
  const { home } = machine;
  if (!existsSync(home)) return skipped("there is no home folder");
  if (isService(machine) && readdirSync(home).length === 0) return skipped("this service keeps no files");
  const { bavail, bsize, ffree, files } = statfsSync(home);
  const free = bavail * bsize;
  const cure = "Make room, move PICOFLEET_HOME, or set retention.history_days.";
  // Some file systems count no inodes.
  if (files > 0 && ffree === 0) throw new OperatorError(`The disk of ${home} can hold no more files. ${cure}`);
  if (free >= AMPLE_FREE_BYTES) return `${sizeOf(free)} free`;
  const low = `Only ${sizeOf(free)} is free, and a full disk stops every chat. ${cure}`;
  return free < LEAST_FREE_BYTES ? { state: "failed", detail: low } : warning(low);
}

export async function checkNats({ home }: Machine): Promise<string> {
  const { path, version } = await findNatsServer(toolsFolder(home));
  return `${version}, at ${path}`;
}

/** The scripts that `./run` uses, so both take the same sources, version and checksums. */
export function installNats({ home, env }: Machine): void {
  const { status, error } = spawnSync("bash", [shippedFile("deploy/setup/install-nats.sh"), toolsFolder(home)], {
    env,
    stdio: ["ignore", 2, 2],
    timeout: INSTALL_DEADLINE_MS,
  });
  if (status === 0) return;
  const reason = error ? `bash failed (${messageOf(error)})` : "the reason is above";
  throw new OperatorError(`It was not installed: ${reason}. Your system's nats-server package will do as well.`);
}

export async function checkTools({ home, env }: Machine, { tools: { exec } }: Config): Promise<string | Finding> {
  const executor = join(home, "executor");
  const isNew = !existsSync(executor);
  if (!hasExecutor({ home, env })) return skipped(`no executor has run here; "${COMMAND} status" shows theirs`);
  const hidden = [home, configPath(home, env)];
  const health = await checkSandbox({ folder: join(executor, "doctor"), exec, hidden, env });
  // Left by `sudo picofleet doctor`, it would be closed to the gateway. One that has started meanwhile has filled it.
  if (isNew) await rmdir(executor).catch(() => undefined);
  if (health.state !== "ok") throw new OperatorError(health.detail);
  return "a trial command ran confined";
}
