import * as z from "zod";
import { Chat, Route, Trace } from "./chat.ts";

/** One platform message. `plain` says the same as `text` without markup, and also fits the channel's limit. */
export const Chunk = z.object({ text: z.string(), plain: z.string() });
export type Chunk = z.infer<typeof Chunk>;

/** Pressing it sends its command, of at most 64 bytes, as a message from whoever pressed it. */
export const Button = z.object({ label: z.string(), command: z.string() });
export type Button = z.infer<typeof Button>;

/** Marks a request for approval, or with `decision` the word of its answer, so that no other text can pass for either. */
export const ApprovalMark = z.object({
  code: z.string(),
  decision: z.object({ by: z.string(), isApproved: z.boolean(), reason: z.string().optional() }).optional(),
});
export type ApprovalMark = z.infer<typeof ApprovalMark>;

export const Delivery = z.object({
  /** The same on every attempt at one chunk, so it can serve as an idempotency key. A preview has none. */
  key: z.string().optional(),
  /** Present if an earlier attempt may have arrived. Only the process named may send, and only once. Null names none. */
  repeater: z.string().nullable().optional(),
  chat: Chat,
  chunk: Chunk,
  /** Only on a reply's last chunk, and only for a channel that has them. */
  buttons: z.array(Button).optional(),
  /** The message to quote. */
  replyTo: z.string().optional(),
  /** The value of the chat's newest reply handle, unless that has expired. */
  handle: z.string().optional(),
  /** The preview message that this chunk replaces. */
  edit: z.string().optional(),
  /** On a reply's last chunk, the inbound messages that the reply settles. */
  settles: z.object({ messageIds: z.array(z.string()), failed: z.boolean() }).optional(),
  /** Only for the web chat, which shares the database: a reply's id in the outbox, or the step that a preview is of. */
  outboxId: z.int().optional(),
  step: z.object({ session: z.string(), position: z.int() }).optional(),
  /** Only for the web chat. */
  approval: ApprovalMark.optional(),
  trace: Trace,
});
export type Delivery = z.infer<typeof Delivery>;

export const DeliveryResult = z.discriminatedUnion("outcome", [
  z.object({ outcome: z.literal("sent"), messageId: z.string() }),
  /** Certainly not sent, and worth another attempt. A process that was not named for a repeat gives its name. */
  z.object({
    outcome: z.literal("retry"),
    reason: z.string(),
    afterMs: z.number().optional(),
    repeater: z.string().optional(),
  }),
  /** The request left and no answer came, so another attempt may show the chunk twice. */
  z.object({ outcome: z.literal("unknown"), reason: z.string() }),
  /** The platform will never take it, or its one repeat is spent. */
  z.object({ outcome: z.literal("refused"), reason: z.string() }),
]);
export type DeliveryResult = z.infer<typeof DeliveryResult>;

export const SENT_TWICE = "Sent twice without a confirmation, so it may have arrived";

/** A channel answers every delivery within this time, waiting for its pace included. */
export const DELIVERY_DEADLINE_MS = 30_000;

/** A reply so far. Without `edit` it starts a new preview message. */
export const Preview = z.object({
  route: Route,
  markdown: z.string(),
  edit: z.string().optional(),
  /** The session's lease and log length when it was written. Once they have moved on, it is not shown. */
  step: z.object({ id: z.string(), epoch: z.int(), logLength: z.int() }),
});
export type Preview = z.infer<typeof Preview>;

/** A sign of work in a chat. It is never stored, and a channel may ignore it. */
export const Activity = z.discriminatedUnion("type", [
  z.object({ type: z.literal("typing"), chat: Chat }),
  z.object({ type: z.literal("tool"), chat: Chat, name: z.string(), summary: z.string() }),
]);
export type Activity = z.infer<typeof Activity>;

export const FileFacts = z.object({
  name: z.string(),
  mediaType: z.string(),
  bytes: z.int().min(0),
  /** Played as a voice note, where the platform has those. */
  voice: z.boolean().optional(),
});
export type FileFacts = z.infer<typeof FileFacts>;

/** A file in the store's blobs, which is deleted with the reply that sends it. */
export interface ReplyFile extends FileFacts {
  blob: string;
}

/** What the outbox holds until the chat has it. */
export interface Reply {
  route: Route;
  /** With a file, its caption, which may be empty. */
  markdown: string;
  file?: ReplyFile;
  /** Not every channel has them, so the text must do without them too. */
  buttons?: Button[];
  approval?: ApprovalMark;
  /** The inbound messages that it answers, oldest first. */
  answers: string[];
  /** The records, in the console's list of turns, that follow its delivery. */
  records?: string[];
  /** True for a notice that the answer could not be produced. */
  failed?: boolean;
  /** The streamed preview that its first chunk replaces. */
  previewId?: string;
  /** A login link that follows the text. Its code is made as it is sent, so no stored reply holds one. */
  link?: { id: string; origin: string };
  trace?: string;
}
