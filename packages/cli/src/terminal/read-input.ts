import { addAbortSignal } from "node:stream";
import { OperatorError } from "@picofleet/protocol";
import { CancelledError } from "../usage-error.ts";

const MAX_LENGTH = 1024 * 1024;
/** A password manager at the other end of the pipe may be waiting for its own login. */
const INPUT_MINUTES = 5;

/** All of standard input. */
export async function readInput(): Promise<string> {
  const deadline = AbortSignal.timeout(INPUT_MINUTES * 60_000);
  let text = "";
  try {
    for await (const piece of addAbortSignal(deadline, process.stdin.setEncoding("utf8"))) {
      text += piece;
      if (text.length > MAX_LENGTH)
        throw new OperatorError("Nothing was stored: the input is over the limit of 1 MiB.");
    }
  } catch (error) {
    if (!deadline.aborted) throw error;
    throw new OperatorError(`Nothing was stored: standard input did not end within ${INPUT_MINUTES} minutes.`);
  }
  return text;
}

/** From a hidden prompt, or from standard input if that is no terminal. */
export async function readHidden(question: string): Promise<string> {
  if (!process.stdin.isTTY) return readInput();
  const { isCancel, password, updateSettings } = await import("@clack/prompts");
  // Ctrl-D closes the input, which would leave the prompt waiting for ever.
  updateSettings({ aliases: { "\x04": "cancel" } });
  const typed = await password({ message: question, output: process.stderr });
  if (isCancel(typed)) throw new CancelledError("Nothing was stored.");
  return typed ?? "";
}
