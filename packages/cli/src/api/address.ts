// No message quotes either value, since a token may have been pasted into the wrong place.
import { OperatorError } from "@picofleet/protocol";
import type { ConsoleAddress } from "../wiring/home.ts";

/** Undefined if the command is for this machine. */
export function remoteAddress(env: NodeJS.ProcessEnv): ConsoleAddress | undefined {
  const typed = unquoted(env.PICOFLEET_URL);
  if (!typed) return undefined;
  const url = URL.parse(typed);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new OperatorError(
      "PICOFLEET_URL or --url has to be the console's address, such as https://picofleet.example.com, with no login in it.",
    );
  }
  const token = unquoted(env.PICOFLEET_TOKEN).replace(/^bearer +/i, "");
  if (!/^[!-~]+$/.test(token)) {
    throw new OperatorError(
      `Set PICOFLEET_TOKEN to an API token for ${url.origin}. The Account page of its web app makes one.`,
    );
  }
  // The console is at the root of its host, and people paste the address of a page, or that of /v1.
  return { url: url.origin, token };
}

/** Docker's env files keep the quotes. */
function unquoted(value = ""): string {
  return value.trim().replace(/^(["'])(.*)\1$/s, "$2");
}
