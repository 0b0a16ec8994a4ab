import { PIECE_BYTES } from "@picofleet/protocol";
import { readBlobPiece, type Store } from "@picofleet/store";

const SIGNATURES: [type: string, hex: RegExp][] = [
  ["image/png", /^89504e470d0a1a0a/],
  ["image/jpeg", /^ffd8ff/],
  ["image/gif", /^474946383[79]61/],
  ["image/webp", /^52494646.{8}57454250/],
];

/** By the content alone. SVG can hold script, and is no image here. */
export function imageTypeOf(content: Buffer): string | undefined {
  const start = content.toString("hex", 0, 12);
  return SIGNATURES.find(([, hex]) => hex.test(start))?.[0];
}

/** Each in a transaction of its own, so that a large file holds nobody up. */
export async function* piecesOf(
  store: Store,
  blob: string,
  bytes: number,
): AsyncGenerator<{ offset: number; base64: string }> {
  for (let offset = 0; offset < bytes; offset += PIECE_BYTES) {
    const base64 = await store.transaction((tx) => readBlobPiece(tx, blob, offset));
    if (base64 === undefined) throw new Error("The file is no longer in the database");
    yield { offset, base64 };
  }
}
