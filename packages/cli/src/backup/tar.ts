// Gzipped tar as async iteration, so that the slower side sets the pace in both directions.
import { pipeline, type Readable, type Writable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { createGunzip } from "node:zlib";
import { messageOf, OperatorError } from "@picofleet/protocol";
import { extract, type Header, pack } from "tar-stream";
import { DamagedError, type NewHeader } from "./format.ts";

const ZLIB_CHUNK_BYTES = 256 * 1024;
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

/** A header opens an entry, and the buffers after it are its content. */
export type TarPart = NewHeader | Buffer;

/** Gives one buffer for each batch. tar-stream itself would queue any number of entries that have no content. */
export async function* packTar(batches: AsyncIterable<TarPart[]>): AsyncGenerator<Buffer> {
  const archive = pack();
  const packed: Buffer[] = [];
  let failure: unknown;
  const fail = (error: unknown): void => {
    failure ??= error;
  };
  archive.on("data", (chunk) => packed.push(chunk as Buffer)).on("error", fail);

  async function drain(): Promise<Buffer> {
    await nextTurn();
    if (failure) throw failure;
    return Buffer.concat(packed.splice(0));
  }

  let open: ReturnType<typeof archive.entry> | undefined;
  for await (const batch of batches) {
    for (const part of batch) {
      if (Buffer.isBuffer(part)) open?.write(part);
      else {
        open?.end(undefined);
        open = archive.entry(part).on("error", fail);
      }
    }
    yield await drain();
  }
  open?.end(undefined);
  archive.finalize();
  yield await drain();
}

export interface TarEntry {
  header: Header;
  /** Must be read to its end before the next entry is asked for. */
  content: AsyncIterable<Buffer>;
}

export class NotABackupError extends OperatorError {
  constructor() {
    super('This is not an archive that "picofleet backup" wrote. Give it the .tar.gz file as it is, not unpacked.');
  }
}

/** Ends only once gzip's checksum has been found right. */
export async function* unpackTar(source: Readable): AsyncGenerator<TarEntry> {
  const archive = extract();
  let problem: unknown;
  let entries = 0;

  async function* checked(): AsyncGenerator<Buffer> {
    let start: Buffer = Buffer.alloc(0);
    try {
      for await (const chunk of source) {
        if (start.length < 2) start = Buffer.concat([start, chunk.subarray(0, 2 - start.length)]);
        if (!start.equals(GZIP_MAGIC.subarray(0, start.length))) throw new NotABackupError();
        yield chunk;
      }
      if (start.length === 0) throw new OperatorError("The archive is empty. Did the backup that wrote it fail?");
    } catch (cause) {
      problem = cause instanceof OperatorError ? cause : new OperatorError(`Cannot read it: ${messageOf(cause)}.`);
      throw problem;
    }
  }

  function explain(cause: unknown): unknown {
    const { code } = (problem ?? cause) as NodeJS.ErrnoException;
    if (problem instanceof OperatorError) return problem;
    if (code === "Z_BUF_ERROR") return new DamagedError("it ends too early", { cause });
    return entries === 0 && !code ? new NotABackupError() : new DamagedError(messageOf(problem ?? cause), { cause });
  }

  async function* explained<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
    try {
      yield* items;
    } catch (error) {
      throw explain(error);
    }
  }

  const gunzip = createGunzip({ chunkSize: ZLIB_CHUNK_BYTES }).once("error", (error) => {
    problem ??= error;
  });
  // A failure destroys the archive, and so reaches whoever reads from it.
  pipeline(checked, gunzip, archive as unknown as Writable, () => undefined);
  for await (const entry of explained(archive)) {
    entries++;
    const { name, type, size } = entry.header;
    // tar-stream would wait for ever: for the end of a size that it could not read, or for a link's content to be taken.
    if (!Number.isInteger(size) || (type !== "file" && size > 0))
      throw new DamagedError(`${JSON.stringify(name)} has an impossible size`);
    yield { header: entry.header, content: explained(entry as AsyncIterable<Buffer>) };
  }
  if (problem) throw explain(problem);
}
