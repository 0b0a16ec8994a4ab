// How scopes' folders leave an executor and come back, for backups. An executor can only answer, so the command
// pulls or pushes one batch at a time. File names are bytes, which travel as one Latin-1 character each.
import * as z from "zod";
import type { Endpoint, Topic } from "./subjects.ts";

/** As for Linux's own paths, counted from the scope's folder. */
export const MAX_SCOPE_PATH_BYTES = 4096;
/** A batch is sent once it weighs this much. One more piece still fits in the bus's 1 MiB. */
export const BATCH_WEIGHT = 640 * 1024;
export const MAX_DATA_BYTES = 192 * 1024;
export const MAX_SCOPES_AT_ONCE = 1000;

const ScopeId = z.string().regex(/^[a-z0-9]{8,64}$/);
const ScopeIds = z.array(ScopeId).max(MAX_SCOPES_AT_ONCE);

/** `path` is empty for the scope's folder itself. */
const entry = { scope: ScopeId, path: z.string(), mode: z.int(), mtimeMs: z.number() };

/** A folder comes before what it holds, depth first. A file is followed by `size` bytes of data. */
export const Piece = z.discriminatedUnion("type", [
  z.object({ type: z.literal("folder"), ...entry }),
  z.object({ type: z.literal("link"), ...entry, target: z.string() }),
  z.object({ type: z.literal("file"), ...entry, size: z.int().nonnegative() }),
  z.object({ type: z.literal("data"), base64: z.string() }),
  /** Something that the operator should know about an entry. */
  z.object({ type: z.literal("remark"), scope: ScopeId, path: z.string(), text: z.string() }),
  /** Answers `list`. */
  z.object({ type: z.literal("scope"), scope: ScopeId }),
]);
export type Piece = z.infer<typeof Piece>;

/** At least the size of a piece as JSON. Entries weigh more, so that a batch of them is quick too. */
export function weightOf(piece: Piece): number {
  if (piece.type === "data") return 32 + piece.base64.length;
  if (piece.type === "scope") return 128;
  return 512 + 6 * (piece.path.length + (piece.type === "link" ? piece.target.length : 0));
}

export const TransferAction = z.discriminatedUnion("type", [
  z.object({ type: z.literal("list") }),
  z.object({ type: z.literal("read"), scopes: ScopeIds }),
  /** Adds to new folders that nothing else can reach until they are placed. */
  z.object({ type: z.literal("write"), pieces: z.array(Piece) }),
  z.object({ type: z.literal("place") }),
  z.object({ type: z.literal("remove"), scopes: ScopeIds }),
  /** Empties one scope's folder into another's. */
  z.object({ type: z.literal("merge"), scope: ScopeId, into: ScopeId }),
  /** Deletes what this or an earlier transfer wrote and did not place. */
  z.object({ type: z.literal("discard") }),
  /** Goes on with an action whose answer had `more`. */
  z.object({ type: z.literal("continue") }),
]);
export type TransferAction = z.infer<typeof TransferAction>;

/** Steps count from 0. Asking for the latest one again gives the same answer, so a lost answer does no harm. */
const TransferRequest = z.object({ transfer: z.uuid(), step: z.int(), action: TransferAction });
export type TransferRequest = z.infer<typeof TransferRequest>;

const TransferResponse = z.object({ pieces: z.array(Piece), more: z.boolean(), problem: z.string().optional() });
export type TransferResponse = z.infer<typeof TransferResponse>;

export function transfers(shard: number): Endpoint<TransferRequest, TransferResponse> {
  return { subject: `picofleet.tools.${shard}.transfer`, message: TransferRequest, response: TransferResponse };
}

/** The same for merging the folders of people who link, which must not cut a backup short. */
export function folderMoves(shard: number): Endpoint<TransferRequest, TransferResponse> {
  return { ...transfers(shard), subject: `picofleet.tools.${shard}.move` };
}

/** Tells the routers that two sides have agreed to be linked. */
export const linkChanges: Topic<object> = { subject: "picofleet.links", message: z.object({}) };

/** Whether a path stays in its scope's folder, as long as none of its parents is a link. */
export function isScopePath(path: string): boolean {
  return path.length <= MAX_SCOPE_PATH_BYTES && !(path && /(^|\/)\.{0,2}(\/|$)|[\0\u0100-\uffff]/.test(path));
}
