import { join } from "node:path";
import { clip, type ToolRequest, type ToolResult } from "@picofleet/protocol";
import type { Confine } from "../tools/confine.ts";
import { saveInInbox } from "../tools/inbox.ts";
import { CappedOutput, MAX_RESULT_LENGTH } from "../tools/output.ts";
import type { Answer, Attachment } from "./actions.ts";

const MAX_SAVED = 16;
const SANDBOX_WAIT_MS = 30_000;
const EXTENSIONS: Record<string, string> = { "text/plain": "txt", "audio/mpeg": "mp3", "image/svg+xml": "svg" };

/** The call has happened by now, so what cannot be kept is described, and nothing here fails it. */
export async function resultOf(
  { parts, isError }: Answer,
  { scope, key }: ToolRequest,
  confine: Confine,
  signal: AbortSignal,
): Promise<ToolResult> {
  const lines: string[] = [];
  let files = 0;
  for (const part of parts) {
    if (typeof part === "string") lines.push(part);
    else {
      const fate = ++files > MAX_SAVED ? "not saved: too many files" : await save(part, scope, confine, signal);
      lines.push(`[${clip(part.mimeType, 100)}, ${Buffer.byteLength(part.base64, "base64")} bytes, ${fate}]`);
    }
  }
  const text = lines.join("\n").replaceAll("\0", "\uFFFD") || "(no output)";
  if (text.length <= MAX_RESULT_LENGTH) return { output: text, isError };
  const output = await confine(scope, "file", AbortSignal.timeout(SANDBOX_WAIT_MS), async ({ paths }, { outputs }) => {
    const capped = new CappedOutput(join(outputs, `${key}.txt`), paths.outputs);
    capped.add(Buffer.from(text));
    return capped.finish();
  }).catch(() => `${clip(text, MAX_RESULT_LENGTH)}\n[The rest is left out]`);
  return { output, isError };
}

async function save(file: Attachment, scope: string, confine: Confine, signal: AbortSignal): Promise<string> {
  const { mimeType, base64 } = file;
  const content = Buffer.from(base64, "base64");
  const extension = EXTENSIONS[mimeType] ?? /^\w+\/(?:x-)?([a-z\d]{2,5})$/.exec(mimeType)?.[1] ?? "bin";
  const name = /\.[a-z\d]{1,5}$/i.test(file.name) ? file.name : `${file.name}.${extension}`;
  const saved = await saveInInbox(confine, scope, { name, content }, signal);
  return "path" in saved ? `saved as ${saved.path}` : `not saved: ${saved.problem}`;
}
