import { closeSync, lstatSync, renameSync } from "node:fs";
import { extname } from "node:path";
import { allow, type Handle, inside, namesIn, pathOf, pin } from "./handles.ts";

/** Below this, two folders of one name stay apart. */
const MAX_DEPTH = 32;
/** With the mark added, a name still fits Linux's 255 bytes. */
const MAX_STEM = 200;

/**
 * Moves all that `from` holds into `into`, and yields after each entry. Folders of one name are merged, and anything
 * else whose name is taken gets another, so nothing is overwritten. No link is followed.
 */
export function* mergeFolders(from: string | Buffer, into: string | Buffer, depth = 0): Generator<undefined, boolean> {
  const [source, target] = [pin(from), pin(into)];
  try {
    if (!source?.stats.isDirectory() || !target?.stats.isDirectory() || depth > MAX_DEPTH) return false;
    allow(source, 0o700);
    const revoke = allow(target, 0o700);
    for (const name of [...namesIn(pathOf(source.fd))]) {
      const entry = inside(source.fd, name);
      if (!(yield* mergeFolders(entry, inside(target.fd, name), depth + 1))) move(entry, freeName(target, name));
      yield;
    }
    revoke();
    return true;
  } finally {
    for (const handle of [source, target]) if (handle) closeSync(handle.fd);
  }
}

function move(from: Buffer, to: Buffer): void {
  const entry = pin(from);
  if (!entry) return;
  try {
    // A folder that gets a new parent has to be writable itself.
    const revoke = entry.stats.isDirectory() ? allow(entry, 0o200) : undefined;
    renameSync(from, to);
    revoke?.();
  } finally {
    closeSync(entry.fd);
  }
}

function freeName({ fd }: Handle, name: string): Buffer {
  const extension = extname(name).length <= 16 ? extname(name) : "";
  const stem = name.slice(0, name.length - extension.length).slice(0, MAX_STEM);
  for (let number = 1; ; number++) {
    const path = inside(fd, number === 1 ? name : `${stem}-${number}${extension}`);
    if (!lstatSync(path, { throwIfNoEntry: false })) return path;
  }
}
