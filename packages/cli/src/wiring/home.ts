// What picofleet keeps in its home folder, beside the config and the workspace.
import { hash } from "node:crypto";
import { mkdirSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { messageOf, OperatorError } from "@picofleet/protocol";
import type { StoreLocation } from "@picofleet/store";
import { numberFrom } from "./variables.ts";

const SQLITE_BUSY = 5;

export interface ConsoleAddress {
  url: string;
  token: string;
}

export interface HomeLock {
  /** The same after a restart, which lets the new process take over the old one's leases. */
  owner: string;
  release(): void;
}

export class HomeInUseError extends OperatorError {}

export function storeLocation(home: string, env: NodeJS.ProcessEnv): StoreLocation {
  const poolSize = numberFrom(env, "DATABASE_POOL_SIZE", 2, 100);
  return { url: env.DATABASE_URL, file: join(home, "picofleet.db"), poolSize };
}

/** For a command that writes there. */
export function prepareHome(home: string, env: NodeJS.ProcessEnv): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const { uid } = statSync(join(home, "executor"), { throwIfNoEntry: false }) ?? statSync(home);
  // In a container the gateway itself is root, whoever owns its volume.
  if (process.getuid?.() === 0 && uid !== 0 && env.PICOFLEET_SANDBOX !== "container") {
    throw new OperatorError(`${home} belongs to user ${uid}, who could not use root's files. Run this as that user.`);
  }
}

/** Node has no file locks of its own, so this borrows SQLite's, which the system frees however the process ends. */
export function lockHome(home: string): HomeLock {
  const file = join(home, "gateway.lock");
  let database: DatabaseSync | undefined;
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    database = new DatabaseSync(file);
    // Two that start together can each see the other's first, shared lock, so they wait a moment.
    database.exec("pragma busy_timeout = 100; pragma journal_mode = off; begin exclusive");
  } catch (cause) {
    database?.close();
    if (cause instanceof Error && "errcode" in cause && cause.errcode === SQLITE_BUSY) {
      const cure = 'Stop it (or the "picofleet agent" that started it), or set PICOFLEET_HOME to another folder.';
      throw new HomeInUseError(`Another gateway is already running on ${home}. ${cure}`);
    }
    throw new OperatorError(
      `Cannot use ${home}: ${messageOf(cause)}. Check that the disk has room, and that this user can write there.`,
      {
        cause,
      },
    );
  }
  const held = database;
  const identity = JSON.stringify([hostname(), realpathSync(home), statSync(file).ino]);
  return { owner: `edge-${hash("sha1", identity)}`, release: () => held.close() };
}

/** For its owner alone. A crash leaves the old content or the new. */
export function writeWhole(file: string, content: string | Buffer): void {
  const draft = `${file}.${process.pid}.tmp`;
  writeFileSync(draft, content, { mode: 0o600, flush: true });
  renameSync(draft, file);
}

function addressFile(home: string): string {
  return join(home, "console.json");
}

export function publishConsoleAddress(home: string, address: ConsoleAddress): void {
  const draft = `${addressFile(home)}.${process.pid}`;
  mkdirSync(home, { recursive: true, mode: 0o700 });
  writeFileSync(draft, JSON.stringify(address), { mode: 0o600 });
  renameSync(draft, addressFile(home));
}

export function withdrawConsoleAddress(home: string): void {
  rmSync(addressFile(home), { force: true });
}

/** After a crash the file outlives its console, so an address is only a place to try. */
export function readConsoleAddress(home: string): ConsoleAddress | undefined {
  try {
    return JSON.parse(readFileSync(addressFile(home), "utf8"));
  } catch {
    return undefined;
  }
}
