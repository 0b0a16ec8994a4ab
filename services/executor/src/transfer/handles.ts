// A command can swap any of its files for a link at any moment. So no path is ever followed through a scope's
// folder: each name is opened alone, in a folder that is already open, and then used only by its descriptor.
import { chmodSync, closeSync, constants, fstatSync, opendirSync, openSync, type Stats } from "node:fs";

/** Linux's flag for a descriptor that pins a file without opening it, so a pipe or a device is not touched. */
const O_PATH = 0o10000000;

export interface Handle {
  fd: number;
  stats: Stats;
}

export function pathOf(fd: number): string {
  return `/proc/self/fd/${fd}`;
}

/** Node has no `openat`, and this does the same. `name` has one character for each byte, and no slash. */
export function inside(folder: number, name: string): Buffer {
  return Buffer.from(`${pathOf(folder)}/${name}`, "latin1");
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? "");
}

/** A link is pinned as itself. Undefined if nothing has that name any more. */
export function pin(path: string | Buffer): Handle | undefined {
  try {
    const fd = openSync(path, O_PATH | constants.O_NOFOLLOW);
    return { fd, stats: fstatSync(fd) };
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  }
}

/**
 * An executor that is not root owns its scopes' files, but their modes bind it too. This adds the owner's `bits`
 * where they are missing, and returns the way to take them away again.
 */
export function allow({ fd, stats }: Handle, bits: number): () => void {
  if ((stats.mode & bits) === bits || process.getuid?.() === 0) return () => undefined;
  chmodSync(pathOf(fd), stats.mode | bits);
  return () => chmodSync(pathOf(fd), stats.mode);
}

/** Reads a few names at a time, however many the folder has. */
export function* namesIn(folder: string): Generator<string> {
  const listing = opendirSync(folder, { encoding: "latin1" });
  try {
    for (let entry = listing.readSync(); entry; entry = listing.readSync()) yield entry.name;
  } finally {
    listing.closeSync();
  }
}

export interface Visit extends Handle {
  /** From the top of the tree, which itself has an empty one. */
  path: string;
  /** Names the entry, whatever has become of the folders above it. */
  location: string | Buffer;
  /** A folder is visited before what it holds, and again after. */
  leaving: boolean;
}

interface Level {
  visit: Visit;
  names: Generator<string>;
  revoke(): void;
}

/** Depth first. A descriptor lasts until the next visit. Folders get the owner's `bits` for as long as it takes. */
export function* walk(top: string, bits: number, enters: (path: string) => boolean = () => true): Generator<Visit> {
  const levels: Level[] = [];

  function* arrive(location: string | Buffer, path: string): Generator<Visit> {
    const handle = pin(location);
    if (!handle) return;
    const visit = { ...handle, path, location, leaving: false };
    try {
      yield visit;
      if (!handle.stats.isDirectory() || !enters(path)) return;
      levels.push({ visit, revoke: allow(handle, bits), names: namesIn(pathOf(handle.fd)) });
    } finally {
      if (levels.at(-1)?.visit !== visit) closeSync(handle.fd);
    }
  }

  function leave(): void {
    const level = levels.pop();
    if (!level) return;
    try {
      level.names.return(undefined);
      level.revoke();
    } finally {
      closeSync(level.visit.fd);
    }
  }

  try {
    yield* arrive(top, "");
    for (let level = levels.at(-1); level; level = levels.at(-1)) {
      const { visit, names } = level;
      const name = names.next();
      if (name.done) {
        yield { ...visit, leaving: true };
        leave();
      } else {
        yield* arrive(inside(visit.fd, name.value), visit.path ? `${visit.path}/${name.value}` : name.value);
      }
    }
  } finally {
    while (levels.length > 0) leave();
  }
}
