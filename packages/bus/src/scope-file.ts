import { PIECE_BYTES, Refusal, type ScopeFileResponse } from "@picofleet/protocol";

export interface FilePiece {
  offset: number;
  base64: string;
  /** Of the whole file. */
  bytes: number;
}

/** A file of a scope's, as it was at one moment. Throws a `Refusal` if it cannot be read, or changes meanwhile. */
export async function* piecesOf(
  path: string,
  read: (offset: number) => Promise<ScopeFileResponse>,
): AsyncGenerator<FilePiece> {
  let first: { bytes: number; version: string } | undefined;
  for (let offset = 0; !first || offset < first.bytes; offset += PIECE_BYTES) {
    const response = await read(offset);
    if (response.status !== "piece") throw new Refusal("reason" in response ? response.reason : `Cannot read ${path}.`);
    const { bytes, version, base64 } = response;
    first ??= { bytes, version };
    const whole = Buffer.byteLength(base64, "base64") === Math.min(PIECE_BYTES, first.bytes - offset);
    if (version !== first.version || !whole) throw new Refusal(`${path} changed while it was read. Send a copy.`);
    yield { offset, base64, bytes };
  }
}
