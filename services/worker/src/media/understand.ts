import { extname } from "node:path";
import { examine, type Finding, measureMemory } from "@picofleet/media";
import { type Attachment, MEGABYTE, messageOf, type OpenedEntry, Refusal } from "@picofleet/protocol";
import type { StepScope } from "../turn/step-scope.ts";
import { excerpt } from "./excerpt.ts";
import { downloadAttachment } from "./files.ts";
import { asData, introduce, type OpenedFile, trySaving, unread } from "./opened-file.ts";
import { look } from "./photo.ts";
import { inTurn, sharedOf } from "./shared.ts";

/** Photos and voice notes mostly stay below this, and then never wait for others' large files. */
const LIGHT_FILE_BYTES = 500_000;

export async function understand(scope: StepScope, attachment: Attachment, modelName: string): Promise<OpenedEntry> {
  const { kind, bytes } = attachment;

  async function open(): Promise<OpenedEntry> {
    let content: Buffer;
    try {
      content = await downloadAttachment(scope, attachment);
    } catch (error) {
      if (error instanceof Refusal) return { ...unread(attachment, error.message), problem: error.message };
      throw error;
    }
    const finding = await examineInTurn(scope, content);
    const name = nameOf(attachment, finding);
    const file = { attachment, content, name, path: await trySaving(scope, name, content) };
    return entryFor(scope, file, finding, modelName);
  }

  // One that is too large is refused without a download, and need not wait for that.
  const isLight = bytes !== undefined && (bytes <= LIGHT_FILE_BYTES || bytes > scope.config.media.max_mb * MEGABYTE);
  const entry = await (isLight ? open() : inTurn(sharedOf(scope).largeFiles, scope.signal, open));
  // A sticker is a gesture, and nobody expects an apology for it.
  if (kind === "sticker" && entry.problem)
    return { type: "opened", text: "[Attached: a sticker that you cannot see.]" };
  return entry;
}

export async function examineInTurn(scope: StepScope, content: Buffer): Promise<Finding> {
  const { config, signal, log, session } = scope;
  try {
    const { readers } = sharedOf(scope);
    return await inTurn(readers, signal, () => {
      const memoryMib = measureMemory().freeMib / readers.concurrency;
      return examine(content, { seconds: config.media.read_seconds, memoryMib, signal });
    });
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof Refusal) return { type: "unreadable", why: error.message };
    log.error({ session: session.id }, `An attachment could not be examined: ${messageOf(error)}`);
    return { type: "unreadable", why: "My file reader failed. The operator's log says why." };
  }
}

/** Programs go by the extension, so a file that comes without one is given the one of its content. */
function nameOf({ name, kind }: Attachment, finding: Finding): string {
  if (name && extname(name)) return name;
  if (finding.type === "audio" || finding.type === "video") return `${name || kind}.${finding.extension}`;
  const isPhoto = finding.type === "image" && kind === "photo" && finding.mediaType === "image/jpeg";
  return isPhoto ? `${name || kind}.jpg` : name || kind;
}

async function entryFor(scope: StepScope, file: OpenedFile, finding: Finding, modelName: string): Promise<OpenedEntry> {
  const { attachment } = file;
  const isMoving = attachment.kind === "sticker" || attachment.kind === "animation";
  if (isMoving && finding.type !== "image") {
    return { type: "opened", text: introduce(file, `a moving ${attachment.kind}`, "You cannot see it.") };
  }
  switch (finding.type) {
    case "text":
      return { type: "opened", text: await excerpt(scope, file, finding, modelName) };
    case "image":
      return look(scope, file, finding, modelName);
    case "audio":
    case "video":
      return (await import("./listen.ts")).listen(scope, file, finding, modelName);
    case "archive": {
      const line = introduce(file, finding.what, "It is not unpacked.");
      return { type: "opened", text: finding.listing ? `${line}\n${asData(finding.listing)}` : line };
    }
    case "unreadable":
      return unread(attachment, finding.why, file);
  }
}
