import type { Readable, Writable } from "node:stream";
import { isCancel, password, text } from "@clack/prompts";
import { CancelledError } from "../usage-error.ts";

export interface Terminal {
  input: Readable;
  output: Writable;
}

interface Question {
  message: string;
  /** Keeps what is typed off the screen. */
  hidden?: boolean;
  /** Shown, and taken if nothing is typed. */
  usual?: string;
  /** What is wrong with an answer, which may be empty. */
  problemWith(typed: string): string | undefined;
}

export async function answer<T>(prompt: Promise<T>): Promise<Exclude<T, symbol>> {
  const value = await prompt;
  if (isCancel(value)) throw new CancelledError("Set-up was cancelled, and this step was not saved.");
  return value as Exclude<T, symbol>;
}

export async function askText({ message, hidden, usual, problemWith }: Question, terminal: Terminal): Promise<string> {
  const read = (typed: string | undefined): string => typed?.trim() || (usual ?? "");
  const options = { ...terminal, message, validate: (typed: string | undefined) => problemWith(read(typed)) };
  // Nobody can correct what they cannot see.
  const prompt = hidden
    ? password({ ...options, clearOnError: true })
    : text({ ...options, placeholder: usual, defaultValue: usual });
  return read(await answer(prompt));
}

export function matching(pattern: RegExp, advice: string): Question["problemWith"] {
  return (typed) => (pattern.test(typed) ? undefined : advice);
}

export const isBaseUrl = matching(
  /^https?:\/\/[^\s?#@]+$/i,
  "Give a URL that starts with http:// or https://, with no password or query.",
);
