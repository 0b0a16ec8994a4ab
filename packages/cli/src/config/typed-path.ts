import { type Path, parsePath } from "@picofleet/config/edit";
import { messageOf } from "@picofleet/protocol";
import { UsageError } from "../usage-error.ts";

/** A key from the command line. */
export function typedPath(key: string, options?: { anyKey: boolean }): Path {
  try {
    return parsePath(key, options);
  } catch (cause) {
    throw new UsageError(messageOf(cause), { cause });
  }
}
