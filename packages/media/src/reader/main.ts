// The reader's process: a file on standard input, a `Finding` as a line of JSON on standard output. Then it is killed.
// The worker loads this module only to learn where it is, so it has no static import of ours.
import { getPriority, setPriority } from "node:os";
import { buffer } from "node:stream/consumers";

const LOW_PRIORITY = 10;

export const program: string = import.meta.filename;

async function main(): Promise<void> {
  setPriority(Math.max(getPriority(), LOW_PRIORITY));
  // Libraries log as they please.
  console.log = console.info = console.error;
  const [{ identify }, content] = await Promise.all([import("./identify.ts"), buffer(process.stdin)]);
  process.stdout.write(`${JSON.stringify(await identify(content, Number(process.argv[2])))}\n`);
}

if (process.argv[1] === program) void main();
