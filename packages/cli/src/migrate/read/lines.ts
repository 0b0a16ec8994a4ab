import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { isRecord } from "./fields.ts";

const MAX_LINE_BYTES = 16 * 2 ** 20;
const NEWLINE = 10;

export type Line = Record<string, unknown>;

export function jsonLinesIn(file: string): AsyncGenerator<Line | undefined> {
  return jsonLines(createReadStream(file));
}

/** Undefined stands for a line that is cut off, damaged or over the limit. No more than one line is ever held. */
export async function* jsonLines(
  chunks: AsyncIterable<Buffer>,
  maxBytes = MAX_LINE_BYTES,
): AsyncGenerator<Line | undefined> {
  let pieces: Buffer[] = [];
  let bytes = 0;
  function* finish(): Generator<Line | undefined> {
    const line = Buffer.concat(pieces);
    const text = bytes <= maxBytes && isUtf8(line) ? line.toString().trim() : undefined;
    [pieces, bytes] = [[], 0];
    if (text !== "") yield text === undefined ? undefined : parseLine(text);
  }
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      bytes += end - start;
      if (bytes <= maxBytes) pieces.push(chunk.subarray(start, end));
      if (newline >= 0) yield* finish();
      start = end + 1;
    }
  }
  yield* finish();
}

export function parseLine(text: string): Line | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
