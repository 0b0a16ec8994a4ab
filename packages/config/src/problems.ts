import { clip, OperatorError } from "@picofleet/protocol";

export type Path = readonly (string | number)[];

const MAX_PROBLEMS = 50;
const MAX_KEY_SHOWN = 64;

interface Problem {
  /** Empty for the file as a whole. */
  path: Path;
  line: number;
  /** Continues a sentence whose subject is the key. */
  predicate: string;
}

/** Its message is for a terminal, and its problems are for a form. */
export class ConfigError extends OperatorError {
  readonly problems: Problem[];

  constructor(message: string, problems: Problem[]) {
    super(message);
    this.problems = problems;
  }
}

/** Collects what is wrong with one file. No message quotes a value, since a secret may be pasted anywhere. */
export class Problems {
  readonly #file: string;
  readonly #lines = new Map<string, number>();
  readonly #found: (Problem & { text: string })[] = [];

  constructor(file: string) {
    this.#file = file;
  }

  /** Records the line on which `path` is written. */
  locate(path: Path, line: number): void {
    this.#lines.set(formatPath(path), line);
  }

  hasAnyUnder(path: Path): boolean {
    return this.#found.some((problem) => path.every((step, index) => problem.path[index] === step));
  }

  isWritten(path: Path): boolean {
    return this.#lines.has(formatPath(path));
  }

  /** The file, line and key, as the subject of a sentence. */
  place(path: Path): string {
    return `${this.#file}:${this.#lineOf(path)}: ${formatPath(path) || "the config"}`;
  }

  /** `predicate` continues the sentence that `place` starts. Throws once there are more than anyone would read. */
  add(path: Path, predicate: string): void {
    if (this.#found.length === MAX_PROBLEMS) throw this.#error(`more than ${MAX_PROBLEMS} problems`);
    this.#found.push({ path, predicate, line: this.#lineOf(path), text: `${this.place(path)} ${predicate}` });
  }

  throwIfAny(): void {
    const count = this.#found.length;
    if (count > 0) throw this.#error(count === 1 ? "a problem" : `${count} problems`);
  }

  #error(count: string): OperatorError {
    const found = this.#found.toSorted((a, b) => a.line - b.line);
    return new ConfigError([`The config has ${count}:`, ...found.map(({ text }) => `  ${text}`)].join("\n"), found);
  }

  /** A key that is not written takes its parent's line. */
  #lineOf(path: Path): number {
    return this.#lines.get(formatPath(path)) ?? (path.length > 0 ? this.#lineOf(path.slice(0, -1)) : 1);
  }
}

export function formatPath(path: Path): string {
  const steps = path.map((step) => {
    if (typeof step === "number") return `[${step}]`;
    const key = clip(step, MAX_KEY_SHOWN);
    return /^[\w$-]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  });
  return steps.join("").replace(/^\./, "");
}
