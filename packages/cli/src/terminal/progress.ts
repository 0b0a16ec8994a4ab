const REDRAW_MS = 200;
const CLEAR_LINE = "\r\x1b[K";

/** Shows what is awaited, and for how long, on one line of a terminal. A quick wait or a script sees nothing. */
export async function withProgress<Result>(label: string | (() => string), work: Promise<Result>): Promise<Result> {
  const { stderr } = process;
  if (!stderr.isTTY) return work;
  const startedAt = performance.now();
  const timer = setInterval(() => {
    const seconds = Math.floor((performance.now() - startedAt) / 1000);
    const line = `${seconds} s  ${typeof label === "string" ? label : label()}`;
    stderr.write(CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1));
  }, REDRAW_MS);
  return work.finally(() => {
    clearInterval(timer);
    stderr.write(CLEAR_LINE);
  });
}
