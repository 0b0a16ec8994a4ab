// The executor saves what is not text. The reader of documents is the worker's, as for a chat's files.

import { basename } from "node:path/posix";
import type { Finding } from "@picofleet/media";
import { clip, MEGABYTE, messageOf, Refusal } from "@picofleet/protocol";
import { readScopeFile, saveAttachment } from "../media/files.ts";
import { asData } from "../media/opened-file.ts";
import { inTurn, sharedOf } from "../media/shared.ts";
import { examineInTurn } from "../media/understand.ts";
import type { StepScope } from "../turn/step-scope.ts";

const NO_DOCUMENT = /\.(png|jpe?g|gif|webp|mp[34]|ogg|zip|gz|xz)$/i;
const MAX_LENGTH = 12_000;
/** Even at a token for each character, that leaves most of the window free. */
const WINDOW_SHARE = 0.3;
const OTHER_USES = "Work on it with exec, or pass it on with send_file.";

/** What the model is told of a download besides its path: its text if it has any, and how to go on. */
export async function describeDownload(scope: StepScope, path: string): Promise<string> {
  if (NO_DOCUMENT.test(path)) return OTHER_USES;
  try {
    const finding = await inTurn(sharedOf(scope).largeFiles, scope.signal, () => examineSaved(scope, path));
    if (finding.type === "unreadable") throw new Refusal(finding.why);
    if (finding.type !== "text") return `It has no text to read. ${OTHER_USES}`;
    const { what, text, plain, cut } = finding;
    const start = clip(text, Math.min(MAX_LENGTH, Math.floor(scope.persona.inputBudget * WINDOW_SHARE)));
    const shown = `It is ${what}.${cut ? " Only its start could be read." : ""}\n${asData(start)}`;
    if (start.length === text.length) return shown;
    const whole = plain ? path : await saveAttachment(scope, `${basename(path)}.txt`, Buffer.from(text));
    return `${shown}\n[The text is in ${whole}: read_file goes on at offset ${Buffer.byteLength(start)}.]`;
  } catch (error) {
    scope.signal.throwIfAborted();
    if (error instanceof Refusal) return `Its text could not be read. ${error.message} ${OTHER_USES}`;
    scope.log.error({ session: scope.session.id }, `A download could not be examined: ${messageOf(error)}`);
    return `Its text could not be read. The operator's log says why. ${OTHER_USES}`;
  }
}

async function examineSaved(scope: StepScope, path: string): Promise<Finding> {
  const { config } = scope;
  const pieces: Buffer[] = [];
  for await (const { base64 } of readScopeFile(scope, path, config.media.max_mb * MEGABYTE)) {
    pieces.push(Buffer.from(base64, "base64"));
  }
  return examineInTurn(scope, Buffer.concat(pieces));
}
