import { estimateTokens } from "@picofleet/agent";
import { entriesNamed } from "@picofleet/config";
import type { Finding } from "@picofleet/media";
import { clip } from "@picofleet/protocol";
import type { StepScope } from "../turn/step-scope.ts";
import { asData, introduce, type OpenedFile, trySaving } from "./opened-file.ts";

/** Some ten pages. It is sent again with every later request of the chat. */
const MAX_LENGTH = 30_000;
const MAX_SHARE_OF_WINDOW = 0.25;

/** A file's text as the model is given it: all of it, or its start and where to read on. */
export async function excerpt(
  scope: StepScope,
  file: OpenedFile,
  { what, text, plain, cut }: Omit<Extract<Finding, { type: "text" }>, "type">,
  modelName: string,
): Promise<string> {
  const window = Math.min(...entriesNamed(scope.config, modelName).map((entry) => entry.context_window));
  const start = startOf(text, window * MAX_SHARE_OF_WINDOW);
  const shown = `${introduce(file, what)}\n${asData(start.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n"))}`;
  if (start.length === text.length) return shown;

  const path = plain ? file.path : await trySaving(scope, `${file.name}.txt`, Buffer.from(text));
  const extent = `the first ${start.length} of ${cut ? "over " : ""}${text.length} characters`;
  const held = cut && !plain ? `Those ${text.length}, but not the rest, are` : "The whole text is";
  const rest = path
    ? `${held} in ${JSON.stringify(path)}: read_file goes on at offset ${Buffer.byteLength(start)}.`
    : "The rest is out of reach. Say so if it matters.";
  return `${shown}\n[That was only ${extent}. ${rest}]`;
}

/** It ends with a line, if one ends near. */
function startOf(text: string, maxTokens: number): string {
  let start = clip(text, MAX_LENGTH);
  while (estimateTokens(start) > maxTokens) start = clip(start, Math.floor(start.length * 0.9));
  const lineEnd = start.lastIndexOf("\n") + 1;
  return start.length < text.length && lineEnd > start.length / 2 ? start.slice(0, lineEnd) : start;
}
