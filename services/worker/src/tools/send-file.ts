import { randomUUID } from "node:crypto";
import { basename } from "node:path/posix";
import { clip, describeSize, MEGABYTE, Refusal, type ToolResult } from "@picofleet/protocol";
import { deleteBlob, draftBlobPiece, keepBlob, outlastOutage, type Transaction } from "@picofleet/store";
import { explainArguments, sendFileArguments, sendFileSpec } from "@picofleet/tools";
import { readScopeFile } from "../media/files.ts";
import type { StepScope } from "../turn/step-scope.ts";
import type { Tool } from "./tool.ts";

const MAX_NAME_LENGTH = 255;

export const sendFile: Tool = {
  listing: "common",
  spec: sendFileSpec,
  run,
};

async function run(scope: StepScope, args: Record<string, unknown>): Promise<ToolResult> {
  const { session, config, effects } = scope;
  const notSent = (why: string): ToolResult => ({ output: `Not sent. ${why}`, isError: true });
  const { files } = session.route.abilities;
  if (!files) return notSent("This chat cannot take files. Put the content in your reply instead.");
  const parsed = sendFileArguments.safeParse(args);
  if (!parsed.success) return notSent(explainArguments(sendFileSpec.name, parsed.error));

  const { path, caption } = parsed.data;
  const blob = randomUUID();
  try {
    const bytes = await copyToDraft(scope, path, blob, Math.min(config.media.max_mb * MEGABYTE, files.maxBytes));
    const name = clip(basename(path), MAX_NAME_LENGTH);
    const mediaType = (await import("mime")).default.getType(name) ?? "application/octet-stream";
    effects.writes.push((tx) => keepBlob(tx, blob));
    effects.replies.push({ markdown: caption ?? "", file: { blob, name, mediaType, bytes } });
    return { output: `Sent ${name} (${describeSize(bytes)}) to the chat.`, isError: false };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return notSent(error.message);
  }
}

/** The reply gets a copy, so that it is sent as it was now, whatever happens to the file or its executor. */
async function copyToDraft(scope: StepScope, path: string, id: string, maxBytes: number): Promise<number> {
  const { store, log, session, signal } = scope;
  const write = (work: (tx: Transaction) => Promise<void>): Promise<void> =>
    outlastOutage(() => store.transaction(work), log, signal);
  let size = 0;
  try {
    for await (const { offset, base64, bytes } of readScopeFile(scope, path, maxBytes)) {
      size = bytes;
      await write((tx) => draftBlobPiece(tx, { sessionId: session.id, id, offset, base64 }));
    }
    return size;
  } catch (error) {
    // If this fails too, the draft goes when it is old.
    if (size > 0) await store.transaction((tx) => deleteBlob(tx, id)).catch(() => undefined);
    throw error;
  }
}
