// A key never comes from an argument, which the shell's history and the list of processes would show.
import { OperatorError } from "@picofleet/protocol";
import { readHidden } from "../terminal/read-input.ts";

/** Servers refuse a longer header. */
const MAX_BYTES = 8192;

/** From a hidden prompt, or from standard input if that is no terminal. */
export async function readKey(question: string): Promise<string> {
  const text = await readHidden(question);
  const key = text.trim().replace(/^(["'])(.*)\1$/, "$2");
  const problem = problemWith(key);
  if (problem) throw new OperatorError(`Nothing was stored: ${problem}.`);
  return key;
}

function problemWith(key: string): string | undefined {
  if (!key) return 'the key is empty. Pipe it in, or use a terminal, as with "kubectl exec -it"';
  if (key.length > MAX_BYTES) return `the input is over the limit of ${MAX_BYTES} bytes. Give the key alone`;
  if (/^[A-Z_]+(KEY|TOKEN)=/.test(key)) return "the input starts with a variable's name. Give only what follows the =";
  if (/\s/.test(key)) return "the input has a space or several lines. Give the key alone";
  if (/[^\x21-\x7e]/.test(key)) return "the input has a character outside ASCII. Copy the key again";
  return undefined;
}
