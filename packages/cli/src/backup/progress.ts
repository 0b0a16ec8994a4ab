import type { Contents } from "./format.ts";

const REDRAW_MS = 200;
const CLEAR_LINE = "\r\x1b[K";

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

export function sizeOf(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 4);
  return `${(bytes / 1000 ** power).toFixed(power && 1)} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

export function describe({ rows, entries, bytes }: Contents): string {
  const total = Object.values(rows).reduce((sum, count) => sum + count, 0);
  return `${counted(total, "row")}, ${counted(entries, "file or folder", "files and folders")} (${sizeOf(bytes)})`;
}

/** One line that is redrawn on a terminal, and nothing elsewhere. Standard output may be carrying the archive. */
export class Progress {
  readonly #contents: Contents;
  readonly #timer: NodeJS.Timeout | undefined;
  #stage: string;

  constructor(stage: string, contents: Contents) {
    this.#stage = stage;
    this.#contents = contents;
    this.#timer = process.stderr.isTTY ? setInterval(() => this.#draw(), REDRAW_MS).unref() : undefined;
  }

  /** Drawn at once, since SQLite's work holds the event loop. */
  enter(stage: string): void {
    this.#stage = stage;
    if (this.#timer) this.#draw();
  }

  say(line: string): void {
    process.stderr.write(`${this.#timer ? CLEAR_LINE : ""}${line}\n`);
  }

  end(): void {
    clearInterval(this.#timer);
    if (this.#timer) process.stderr.write(CLEAR_LINE);
  }

  #draw(): void {
    const line = `${this.#stage}: ${describe(this.#contents)}`;
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  }
}
