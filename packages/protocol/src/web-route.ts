import { type Abilities, Route, WEB_ACCOUNT } from "./chat.ts";
import { MEGABYTE } from "./files.ts";

const ABILITIES: Abilities = {
  maxLength: 100_000,
  lengthUnit: "utf16",
  markup: "markdown",
  edits: { afterMs: 0, everyMs: 60 },
  media: true,
  files: { maxBytes: 50 * MEGABYTE, maxCaption: 100_000 },
  threads: false,
  buttons: true,
};

/** A person's web chat. It takes replies at any time, also before they have written there. */
export function webRoute(personId: string): Route {
  return Route.parse({ account: WEB_ACCOUNT, chat: { kind: "direct", id: personId }, abilities: ABILITIES });
}
