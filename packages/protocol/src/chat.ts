import * as z from "zod";

/** UTF-16 units in one inbound message. Even fully escaped it fits NATS's default 1 MiB payload. */
export const MAX_MESSAGE_LENGTH = 128_000;

/** Ids end up in database keys, where Postgres rejects NUL. */
const platformId = z.string().regex(/^\P{Cc}{1,256}$/u);

/** An account name is one token of a NATS subject. */
export const AccountName = z.string().regex(/^[A-Za-z0-9_-]{1,64}$/);

/** The console's own account. Whoever holds the console's token speaks on it, as the owner. */
export const TERMINAL_ACCOUNT = "terminal";
export const OPERATOR = { id: "operator", name: "Operator" };

/** The web app's chat, and the OpenAI-compatible API. On both, a sender's id is that of the person who logged in. */
export const WEB_ACCOUNT = "web";
export const API_ACCOUNT = "api";

/** It has no chats. Its identities are people's accounts at the OIDC provider. */
export const OIDC_ACCOUNT = "oidc";

/** The console's accounts that have chats, and that the config can name although they are not under `channels`. */
export const BUILT_IN_ACCOUNTS: readonly string[] = [TERMINAL_ACCOUNT, WEB_ACCOUNT];

/** Only a console speaks on these, and no channel hears them. */
export const CONSOLE_ACCOUNTS: readonly string[] = [TERMINAL_ACCOUNT, WEB_ACCOUNT, API_ACCOUNT, OIDC_ACCOUNT];

export const Chat = z.object({
  kind: z.enum(["direct", "group"]),
  id: platformId,
  thread: platformId.optional(),
});
export type Chat = z.infer<typeof Chat>;

export const Abilities = z.object({
  /** The longest message, markup included. Telegram alone counts only the visible text. */
  maxLength: z.int().min(64),
  lengthUnit: z.enum(["utf16", "codepoints", "bytes"]),
  /** `markdown` is the model's own text. `commonmark` is written anew, with no HTML and no images. */
  markup: z.enum(["plain", "markdown", "telegram-html", "commonmark", "discord", "slack", "whatsapp", "html", "irc"]),
  /** Present if sent messages can be edited, which is how replies stream. A faster answer skips the preview. */
  edits: z.object({ afterMs: z.int().min(0), everyMs: z.int().min(1) }).optional(),
  /** Whether inbound messages can carry media parts. */
  media: z.boolean(),
  /** Present if files can be sent. `maxCaption` is counted as `maxLength` is, and is absent without captions. */
  files: z.object({ maxBytes: z.int().min(1), maxCaption: z.int().min(64).optional() }).optional(),
  threads: z.boolean(),
  /** Whether a message can have buttons. */
  buttons: z.boolean().optional(),
  /** Whether messages come with a reply handle. Each send is then given the chat's newest. */
  handles: z.boolean().optional(),
  /** Set where those who write may not expect a bot, as on a personal account. Strangers then get no pairing code. */
  discreet: z.boolean().optional(),
  /** What people type for a command's slash, where the platform keeps that for itself. The channel turns it back. */
  commandSign: z.string().length(1).optional(),
});
export type Abilities = z.infer<typeof Abilities>;

/** All that is needed to speak in a chat. It is stored with the work, so a reply never depends on who spoke last. */
export const Route = z.object({ account: AccountName, chat: Chat, abilities: Abilities });
export type Route = z.infer<typeof Route>;

export const Sender = z.object({
  id: platformId,
  name: z.string().max(256),
  /** Without the leading `@`. */
  username: z.string().max(256).optional(),
});
export type Sender = z.infer<typeof Sender>;

export const Attachment = z.object({
  /** A plain word such as "photo", "voice" or "document". */
  kind: z.string().max(32),
  /** The platform's own reference to the content. */
  handle: z.string().max(4096),
  /** These are as the sender or the platform claims. */
  name: z.string().max(256).optional(),
  mediaType: z.string().max(128).optional(),
  bytes: z.int().min(0).optional(),
  seconds: z.number().min(0).optional(),
  /** It is from the message that this one replies to, and so may be somebody else's. */
  quoted: z.boolean().optional(),
});
export type Attachment = z.infer<typeof Attachment>;

export const Part = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string().max(MAX_MESSAGE_LENGTH) }),
  Attachment.extend({ type: z.literal("media") }),
]);
export type Part = z.infer<typeof Part>;

export function textOfParts(parts: Part[]): string {
  return parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
}

/** A W3C `traceparent`, present while tracing is on. */
export const Trace = z
  .string()
  .regex(/^[\da-f-]{55}$/)
  .optional();

/** What a platform wants back with a reply, such as a token or an address. Only its channel can read it. */
export const ReplyHandle = z.object({ value: z.string().max(8192), expiresAt: z.int().min(0) });
export type ReplyHandle = z.infer<typeof ReplyHandle>;

export const MAX_QUOTE_LENGTH = 4000;

/** The message that another replies to. */
export const Quote = z.object({ sender: z.string().max(256).optional(), text: z.string().max(MAX_QUOTE_LENGTH) });
export type Quote = z.infer<typeof Quote>;

export const Envelope = z.object({
  route: Route,
  sender: Sender,
  /** The bot that got it. Message ids start again when an account is given another bot. */
  receiver: platformId.optional(),
  /** Unique within the chat, and the same on every redelivery. */
  messageId: platformId,
  /** Milliseconds since the epoch, by the platform's clock. */
  sentAt: z.int().min(0).max(8.64e15),
  parts: z.array(Part).min(1).max(32),
  quote: Quote.optional(),
  handle: ReplyHandle.optional(),
  /** The session of one of the chat's topics, to which the chat switches first. The web app shows each apart. */
  topic: platformId.optional(),
  trace: Trace,
});
export type Envelope = z.infer<typeof Envelope>;

/** Names one ordered lane of messages: a chat, or one thread of it. */
export function chatKey(account: string, chat: Chat): string {
  return JSON.stringify([account, chat.kind, chat.id, chat.thread ?? ""]);
}
