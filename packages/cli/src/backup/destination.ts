import { randomUUID } from "node:crypto";
import { fchmodSync, fstatSync, statSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { Writable } from "node:stream";
import { messageOf, OperatorError } from "@picofleet/protocol";

const WRITE_BUFFER_BYTES = 1024 * 1024;

export interface Destination {
  name: string;
  stream: Writable;
  /** Call it once the stream has been written and closed. */
  keep(): Promise<void>;
  /** Does nothing after `keep`. */
  drop(): Promise<void>;
}

/** A file gets its name only once it is whole and on disk. */
export async function openDestination(given: string | undefined, now: Date): Promise<Destination> {
  if (given === "-") return standardOutput();
  let file = resolve(given ?? ".");
  if (given?.endsWith("/") || statSync(file, { throwIfNoEntry: false })?.isDirectory()) {
    file = join(file, `picofleet-${now.toISOString().replaceAll(/[-:]|\.\d+/g, "")}.tar.gz`);
  }
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  try {
    await checkReplaceable(file);
    const handle = await open(draft, "wx", 0o600);
    const stream = handle.createWriteStream({ flush: true, highWaterMark: WRITE_BUFFER_BYTES });
    return {
      name: file,
      stream,
      async keep() {
        await rename(draft, file);
        const folder = await open(dirname(file));
        await folder.sync().finally(() => folder.close());
      },
      drop() {
        // Node warns of a handle that is left to the garbage collector.
        stream.destroy();
        return rm(draft, { force: true });
      },
    };
  } catch (cause) {
    if (cause instanceof OperatorError) throw cause;
    const cure = 'Name a file in a folder that this user can write to, or "-" for standard output.';
    throw new OperatorError(`Cannot write ${file}: ${messageOf(cause)}. ${cure}`, { cause });
  }
}

/** A nightly job may reuse a name, but a slip of the hand must not cost the config or the database. */
async function checkReplaceable(file: string): Promise<void> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isFile()) throw new OperatorError(`${file} is not a plain file. To write to a pipe, use "-".`);
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(2)).finally(() => handle.close());
  if (stats.size > 0 && buffer.toString("hex") !== "1f8b") {
    throw new OperatorError(`${file} exists and is not an archive, so it is not replaced. Choose another name.`);
  }
}

function standardOutput(): Destination {
  const { stdout } = process;
  if (stdout.isTTY) {
    const cure =
      'Add "> FILE". In a container, leave the terminal out: "docker compose exec -T", or no -t for kubectl.';
    throw new OperatorError(`Standard output is a terminal, which would garble the archive. ${cure}`);
  }
  // The shell made the file, most likely for everyone to read.
  const stats = fstatSync(stdout.fd);
  if (stats.isFile() && stats.uid === process.getuid?.()) fchmodSync(stdout.fd, 0o600);
  return { name: "standard output", stream: stdout, keep: async () => undefined, drop: async () => undefined };
}
