// How a file travels between a chat and a scope's folder. Channels and executors can only answer, and so never reach
// each other's files: a core service pulls or pushes one piece at a time. Any request may be sent again.
import * as z from "zod";
import { Attachment, Chat } from "./chat.ts";
import { Delivery, DeliveryResult, FileFacts } from "./delivery.ts";
import { Slots } from "./slots.ts";
import { ToolRequest } from "./tool-call.ts";

export { Slots };

export const MEGABYTE = 2 ** 20;
/** A multiple of three, so that pieces join as Base64. One fits a message on the bus. */
export const PIECE_BYTES = 3 * 2 ** 17;
/** Whoever is asked answers "waiting" after this long, which tells slow work from a process that has gone. */
export const FILE_HOLD_MS = 3000;
/** Most photos and voice notes are no larger. */
export const SMALL_FILE_BYTES = 2 * MEGABYTE;

const MAX_STEM_BYTES = 160;

const size = z.int().min(0);
const waiting = z.object({ status: z.literal("waiting") });
/** `bytes` is the size of the whole file. */
const piece = z.object({ status: z.literal("piece"), bytes: size, base64: z.string() });

export const DownloadRequest = z.object({
  chat: Chat,
  attachment: Attachment.pick({ handle: true, bytes: true }),
  maxBytes: size,
  offset: size,
});
export type DownloadRequest = z.infer<typeof DownloadRequest>;

export const DownloadResponse = z.discriminatedUnion("status", [
  waiting,
  piece,
  /** `maxBytes` is the request's, or the platform's if that is lower. */
  z.object({ status: z.literal("too-large"), maxBytes: size }),
  z.object({ status: z.literal("retry"), reason: z.string(), afterMs: z.number().optional() }),
  z.object({ status: z.literal("refused"), reason: z.string() }),
]);
export type DownloadResponse = z.infer<typeof DownloadResponse>;

/** `id` names one attempt. Nothing reaches the platform before `send`, which joins the send if it is repeated. */
export const UploadRequest = z.discriminatedUnion("type", [
  z.object({ type: z.literal("open"), id: z.uuid(), delivery: Delivery, file: FileFacts }),
  z.object({ type: z.literal("piece"), id: z.uuid(), offset: size, base64: z.string() }),
  z.object({ type: z.literal("send"), id: z.uuid() }),
]);
export type UploadRequest = z.infer<typeof UploadRequest>;

export const UploadResponse = z.discriminatedUnion("status", [
  waiting,
  z.object({ status: z.literal("ready") }),
  z.object({ status: z.literal("ended"), result: DeliveryResult }),
  /** This process knows no such attempt. */
  z.object({ status: z.literal("lost") }),
]);
export type UploadResponse = z.infer<typeof UploadResponse>;

/** `scope` is set by the worker from the stored session. */
const scoped = { scope: ToolRequest.shape.scope, offset: size };

export const ScopeFileRequest = z.discriminatedUnion("type", [
  z.object({ type: z.literal("read"), ...scoped, path: z.string() }),
  z.object({ type: z.enum(["list", "remove"]), scope: scoped.scope, path: z.string() }),
  /** The piece that completes the file also puts it in place. `draft` keeps apart saves that run side by side. */
  z.object({
    type: z.literal("save"),
    ...scoped,
    draft: z.string().regex(/^[\da-f]{16}$/),
    name: z.string(),
    sha256: z.string().regex(/^[\da-f]{64}$/),
    bytes: size,
    base64: z.string(),
  }),
]);
export type ScopeFileRequest = z.infer<typeof ScopeFileRequest>;

/** Folders first, and then by name. `isCut` says that only some of a very large folder's entries are here. */
export const FolderListing = z.object({
  entries: z.array(
    z.object({ name: z.string(), kind: z.enum(["folder", "file", "other"]), bytes: size, changedAt: z.int() }),
  ),
  isCut: z.boolean(),
});

export const ScopeFileResponse = z.discriminatedUnion("status", [
  waiting,
  /** `version` differs once the file has been changed or replaced. */
  piece.extend({ version: z.string() }),
  z.object({ status: z.literal("ready") }),
  FolderListing.extend({ status: z.literal("listed") }),
  z.object({ status: z.literal("saved"), path: z.string() }),
  /** The earlier pieces are gone or damaged. */
  z.object({ status: z.literal("lost") }),
  z.object({ status: z.literal("refused"), reason: z.string() }),
]);
export type ScopeFileResponse = z.infer<typeof ScopeFileResponse>;

export function pieceAt(content: Buffer, offset: number): string {
  return content.toString("base64", offset, offset + PIECE_BYTES);
}

/** How long a platform may take to give or take a file: a call's usual time, and a line of 0.5 Mbit/s. */
export function transferMs(bytes: number): number {
  return 20_000 + Math.ceil(bytes / 64);
}

/** Rounded up, so that a file just over a limit never reads as the limit. */
export function describeSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} ${bytes === 1 ? "byte" : "bytes"}`;
  return bytes < MEGABYTE ? `${Math.ceil(bytes / 1024)} KB` : `${Math.ceil((bytes / MEGABYTE) * 10) / 10} MB`;
}

/** A name that is neither a path, hidden nor an option, needs no quotes in a shell, and has room for a suffix. */
export function safeFileName(name: string): { stem: string; extension: string } {
  const base = name.normalize().split(/[/\\]/).at(-1) ?? "";
  const extension = /(?<=.)(\.tar)?\.[A-Za-z\d]{1,16}$/s.exec(base)?.[0] ?? "";
  const words = base
    .slice(0, base.length - extension.length)
    .replaceAll(/[^\p{L}\p{N}\p{M}.+-]+/gu, "_")
    .replace(/^[_.+-]+/, "");
  const { read } = new TextEncoder().encodeInto(words, new Uint8Array(MAX_STEM_BYTES));
  return { stem: words.slice(0, read).replace(/[_.]+$/, "") || "file", extension };
}

/** Bounds how many whole files a process holds. Small ones have a line of their own, and each chat one place in each. */
export class FileSlots {
  readonly #small = new Slots(16, 1);
  readonly #large = new Slots(2, 1);

  /** Rejects with the signal's reason if that aborts during the wait. */
  use<Result>(chat: string, bytes: number, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    return (bytes <= SMALL_FILE_BYTES ? this.#small : this.#large).use(chat, signal, work);
  }
}
