// Files are untrusted, and the caller holds keys and serves other chats. So each is read by a process of its own.
import { once } from "node:events";
import { clipStart } from "@picofleet/protocol";
import { startConfined } from "./confine.ts";
import { Finding } from "./finding.ts";
import { MAX_TEXT_LENGTH, MIN_READER_MIB } from "./limits.ts";

/** JSON writes a control character as six bytes. */
const MAX_OUTPUT_BYTES = 6 * MAX_TEXT_LENGTH + 1000;
const MAX_REMARK_LENGTH = 2000;
const NEWLINE = 0x0a;
const OUT_OF_MEMORY = /out of memory|allocation failed|bad_alloc/i;

export interface ExamineOptions {
  seconds: number;
  /** What the reader may take. */
  memoryMib: number;
  signal: AbortSignal;
}

/** Says what the bytes hold. Rejects if the signal aborts, or if the reader fails for a reason of its own. */
export async function examine(content: Buffer, { seconds, memoryMib, signal }: ExamineOptions): Promise<Finding> {
  const { program } = await import("./reader/main.ts");
  signal.throwIfAborted();
  const child = startConfined(program, seconds, Math.max(Math.floor(memoryMib), MIN_READER_MIB));
  const kill = (): void => void child.kill("SIGKILL");
  let late = false;
  const deadline = setTimeout(() => {
    late = true;
    kill();
  }, seconds * 1000);
  signal.addEventListener("abort", kill);
  try {
    const closed = once(child, "close");
    const output: Buffer[] = [];
    let bytes = 0;
    let isWhole = false;
    let remarks = "";
    // Its ending says why it stopped reading.
    child.stdin.on("error", () => undefined).end(content);
    child.stdout.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MAX_OUTPUT_BYTES) return kill();
      output.push(chunk);
      isWhole = chunk.at(-1) === NEWLINE;
      // By itself it would wait for WebAssembly to be optimised, and `process.exit` can deadlock on a full heap.
      if (isWhole) kill();
    });
    child.stderr.on("data", (chunk: Buffer) => {
      remarks = clipStart(remarks + chunk, MAX_REMARK_LENGTH);
    });
    const [code, killedBy] = await closed;
    signal.throwIfAborted();
    if (isWhole) return Finding.parse(JSON.parse(Buffer.concat(output).toString()));
    if (late) return { type: "unreadable", why: `Reading it took over ${seconds} s. Send a smaller part of it.` };
    if (killedBy || OUT_OF_MEMORY.test(remarks)) {
      return { type: "unreadable", why: "Reading it takes too much memory. Send a smaller part of it." };
    }
    throw new Error(`The file reader ended with code ${code}: ${remarks}`);
  } finally {
    clearTimeout(deadline);
    signal.removeEventListener("abort", kill);
  }
}
