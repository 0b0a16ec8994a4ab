// A restart replaces the process's program and keeps its id, so a terminal, systemd and a container all see one process
// that never ended, and nothing of the old one stays in memory.
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { flushCompileCache } from "node:module";
import { join } from "node:path";
import { messageOf, OperatorError, pause } from "@picofleet/protocol";
import { withoutSecretFiles } from "./secret-files.ts";

/** An older note was left by a crash, and its process id may be another's by now. */
const NOTE_MS = 30_000;
const CHILDREN_MS = 2000;
const RECHECK_MS = 20;

/** What a gateway leaves for its next self. */
interface Note {
  pid: number;
  /** Where the config lets the system choose, the page that waits is still on this one. */
  consolePort?: number;
}

const noteFile = (home: string): string => join(home, "restarting.json");

function readNote(home: string): Note | undefined {
  const stats = statSync(noteFile(home), { throwIfNoEntry: false });
  if (!stats || Date.now() - stats.mtimeMs > NOTE_MS) return undefined;
  try {
    return JSON.parse(readFileSync(noteFile(home), "utf8"));
  } catch {
    return undefined;
  }
}

/** The home's lock is free for a moment during a restart, and a waiting terminal would take it. */
export function isRestartingElsewhere(home: string): boolean {
  const pid = readNote(home)?.pid;
  try {
    return pid !== undefined && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

export function portBeforeRestart(home: string): number | undefined {
  const note = readNote(home);
  return note?.pid === process.pid ? note.consolePort : undefined;
}

export function announceRestart(home: string, consolePort: number | undefined): void {
  writeFileSync(noteFile(home), JSON.stringify({ pid: process.pid, consolePort }));
}

export function endRestart(home: string): void {
  rmSync(noteFile(home), { force: true });
}

/** Once the services have stopped, there is no way back from a program that has gone. */
export function checkRestartable(): void {
  try {
    accessSync(process.execPath, constants.X_OK);
    accessSync(process.argv[1] ?? "", constants.R_OK);
  } catch (cause) {
    throw new OperatorError(`picofleet has moved since it started (${messageOf(cause)}). Restart it by hand.`, {
      cause,
    });
  }
}

export async function startAfresh(): Promise<void> {
  const { execPath, execArgv, argv, env, stdout, stderr } = process;
  await childrenEnded();
  flushCompileCache();
  await Promise.all([stdout, stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))));
  closeRandomDevice();
  process.execve?.(execPath, [execPath, ...execArgv, ...argv.slice(1)], withoutSecretFiles(env));
}

/** The next program would not know a child of this one, such as the sandbox's probe, and leave it a zombie. */
async function childrenEnded(): Promise<void> {
  const deadline = AbortSignal.timeout(CHILDREN_MS);
  while (!deadline.aborted && process.getActiveResourcesInfo().includes("ProcessWrap"))
    await pause(RECHECK_MS, deadline);
}

/** Node keeps this one open without close-on-exec, so each restart would add a descriptor. */
function closeRandomDevice(): void {
  const folder = "/proc/self/fd";
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    try {
      if (Number(name) > 2 && readlinkSync(join(folder, name)) === "/dev/urandom") closeSync(Number(name));
    } catch {
      // It has closed since the listing, as the listing's own has.
    }
  }
}
