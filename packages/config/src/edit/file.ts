import { createHash } from "node:crypto";
import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { type FileHandle, open, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, OperatorError } from "@picofleet/protocol";
import { parseConfig, readConfigText, type Source } from "../load.ts";

const LOCK_RETRY_MS = 25;
/** An edit takes milliseconds, so a draft of this age was left by a process that died. */
const ABANDONED_MS = 10_000;

/** In each case the file is as it was. */
export class ConfigEditError extends OperatorError {
  readonly reason: "invalid" | "changed" | "read-only";

  constructor(reason: ConfigEditError["reason"], message: string, options?: ErrorOptions) {
    super(message, options);
    this.reason = reason;
  }
}

interface Snapshot {
  text: string;
  /** Names this very text. */
  revision: string;
}

interface EditOptions {
  /** Refuses the edit unless the file is still at this revision. Without it, the edit applies to whatever is there. */
  revision?: string;
  /** Throws if the edited text may not be written. By default it has to load. */
  validate?(after: string, before: string): void;
}

export function readConfigFile(file: string): Snapshot {
  return snapshot(readConfigText(file));
}

function snapshot(text: string): Snapshot {
  return { text, revision: createHash("sha256").update(text).digest("base64url") };
}

/** Why an edit would fail, as far as that shows without trying one. */
export function whyReadOnly(file: string): string | undefined {
  try {
    const target = realpathSync(file);
    // Root may write anything, but a file without write bits was made so on purpose.
    if ((statSync(target).mode & 0o222) === 0) return "it is read-only";
    for (const path of [target, dirname(target)]) accessSync(path, constants.W_OK);
    return undefined;
  } catch (error) {
    return describeRefusal(error);
  }
}

/**
 * Writes the edit whole or not at all, with the file's mode and owner, and through a symbolic link. The draft is also
 * the lock, so edits take turns. `before` is the text that was replaced, for a roll-back.
 */
export async function editConfigFile(
  source: Source,
  edit: (text: string) => string,
  { revision, validate = (after) => parseConfig(after, source) }: EditOptions = {},
): Promise<Snapshot & { before: string }> {
  const attempt = (): { before: string; after: string } => {
    const before = readConfigFile(source.file);
    if (revision !== undefined && revision !== before.revision) throw changed(source.file);
    const after = edit(before.text);
    try {
      validate(after, before.text);
    } catch (cause) {
      throw new ConfigEditError("invalid", `Nothing was changed. With this change:\n${messageOf(cause)}`, { cause });
    }
    return { before: before.text, after };
  };
  const refusal = whyReadOnly(source.file);
  if (refusal) {
    // Nobody should be told to make a bad edit by hand.
    attempt();
    throw new ConfigEditError("read-only", `Cannot write ${source.file} (${refusal}).`);
  }
  const target = realpathSync(source.file);
  const draft = `${target}.lock`;
  try {
    const handle = await lock(draft);
    try {
      const { before, after } = attempt();
      const { mode, uid, gid } = await stat(target);
      await handle.writeFile(after);
      // Others may not give a file away, and their own keeps working.
      await handle.chown(process.getuid?.() === 0 ? uid : -1, gid).catch(() => undefined);
      await handle.chmod(mode);
      await handle.sync();
      // A text editor takes no lock.
      if (readConfigText(target) !== before) throw changed(source.file);
      await rename(draft, target);
      await syncFolder(dirname(target));
      return { ...snapshot(after), before };
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    } finally {
      await handle.close();
    }
  } catch (cause) {
    if (!(cause instanceof Error && "syscall" in cause)) throw cause;
    throw new ConfigEditError("read-only", `Cannot write ${source.file} (${describeRefusal(cause)}).`, { cause });
  }
}

async function lock(draft: string): Promise<FileHandle> {
  const deadline = performance.now() + 2 * ABANDONED_MS;
  for (;;) {
    try {
      return await open(draft, "wx", 0o600);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST" || performance.now() > deadline) throw error;
    }
    const held = statSync(draft, { throwIfNoEntry: false });
    if (held && Math.abs(Date.now() - held.mtimeMs) > ABANDONED_MS) await rm(draft, { force: true });
    else await sleep(LOCK_RETRY_MS);
  }
}

/** The rename has happened, so a file system that cannot sync a folder is no failure. */
async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder, "r").catch(() => undefined);
  await handle?.sync().catch(() => undefined);
  await handle?.close();
}

function changed(file: string): ConfigEditError {
  return new ConfigEditError("changed", `${file} was changed meanwhile, so nothing was written. Try again.`);
}

function describeRefusal(error: unknown): string {
  const reasons: Record<string, string> = {
    EROFS: "it is on a read-only mount",
    EBUSY: "it is mounted by itself, so it cannot be replaced",
    EACCES: "this user may not write it or its folder",
    ENOSPC: "the disk is full",
  };
  return reasons[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
}
