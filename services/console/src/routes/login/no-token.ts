import { ApiError } from "@picofleet/api/calls";
import type { Caller } from "../route.ts";

/** Revoking a token that has leaked must end all that it gave, so it can make no other way in. */
export function refuseToken({ via }: Caller): void {
  if (via !== "token") return;
  throw new ApiError(403, "An API token cannot make another way to log in. Use the web app, or the console's token.");
}
