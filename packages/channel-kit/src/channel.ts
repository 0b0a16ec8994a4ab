import type { AccountOf, AccountType } from "@picofleet/config";
import {
  type Abilities,
  type Button,
  type Chat,
  describeSize,
  type Envelope,
  messageOf,
  OperatorError,
} from "@picofleet/protocol";
import type { Logger } from "@picofleet/telemetry";
import type { HttpClient } from "./transport/http.ts";

/** The host clips text, names and quotes that are too long, and drops a message that has no parts. */
export interface Incoming extends Omit<Envelope, "route" | "trace"> {
  chat: Chat;
  /**
   * In a group, how it turns to the bot. The host weighs that against the account's triggers. `always` is for a press,
   * a slash command, and a platform that delivers only what is meant for the bot.
   */
  addressed?: "mention" | "reply" | "always" | "another-bot";
}

export interface Inbox {
  /**
   * Resolves once the message is stored or turns out not to be for the bot, and only then may the platform be
   * acknowledged. It can be called again without waiting: one chat's messages are stored in the order of the calls.
   * `withinMs` is for a platform that will not wait or will not resend. If no router has answered by then, the queue's
   * copy has to do, and without that it rejects, a second later at most.
   */
  accept(message: Incoming, withinMs?: number): Promise<void>;
  /** Reports proof that messages can arrive, such as an answered poll or a pong. */
  alive(): void;
}

/** Kept in the database, for the account's next holder. Each method fails as `unavailable` while no router runs. */
export interface ChannelState {
  get(key: string): Promise<string | undefined>;
  set(key: string, value: string | null): Promise<void>;
}

export interface ChannelContext<Type extends AccountType> {
  /** The account's key under `channels`. */
  name: string;
  account: AccountOf<Type>;
  log: Logger;
  /** For a secret that the config does not hold, such as an access token. */
  hideInLogs(secret: string): void;
  http: HttpClient;
  state: ChannelState;
  /** What `picofleet channels login` stored. */
  login(): Promise<string | undefined>;
  /** Where the platform reaches this account's webhook, if `webhooks.public_url` is set. */
  webhookUrl: string | undefined;
}

/** Connects to nothing. An `OperatorError` from here, as from a secret that is not set, takes only this account down. */
export type CreateChannel<Type extends AccountType> = (context: ChannelContext<Type>) => Channel;

export interface WebhookRequest {
  method: string;
  query: URLSearchParams;
  /** By a lower-case name. Empty if it is missing. */
  header(name: string): string;
  /** As it came, which is what signatures cover. */
  body: Buffer;
}

export interface WebhookResponse {
  status: number;
  /** Text and bytes are sent as plain text unless `headers` say otherwise, and any other object as JSON. */
  body?: string | object;
  headers?: Record<string, string>;
}

export interface Outgoing {
  chat: Chat;
  text: string;
  /** The same without markup, for a platform that carries both. */
  plain: string;
  /** Whether `text` is in the channel's markup, or is to be shown as it stands. */
  markup: boolean;
  /** The id of an inbound message, which may be a press. */
  replyTo?: string;
  /** Only if `abilities.buttons` is set. A press is accepted as a message with the command as its text, and an id of its own. */
  buttons?: Button[];
  /** For a platform that takes an idempotency key. At most 25 ASCII characters. A preview has none. */
  key?: string;
  /** True while more text is to come, in an edit. The last edit of a streamed message is no preview. */
  preview: boolean;
  /** The chat's newest reply handle, if that has not expired. */
  handle?: string;
}

export interface OutgoingFile {
  /** How it is shown. If the platform refuses a photo or a voice note, the host sends it again as a document. */
  form: "photo" | "voice" | "document";
  name: string;
  mediaType: string;
  content: Buffer;
}

/** One platform's transport and parsing. Methods fail with a `ChannelError`, and leave retries to the host. */
export interface Channel {
  abilities: Abilities;
  /** Tries the credentials, without receiving and without disturbing a running gateway. Resolves with who the bot is. */
  check(signal: AbortSignal): Promise<string>;
  /** Served by every replica, with or without the lease. If it rejects, the platform is answered 503. */
  webhook?(request: WebhookRequest, inbox: Inbox): Promise<WebhookResponse>;
  /** Receives until `signal` aborts or the connection fails. After a failure the host calls it again. */
  receive(inbox: Inbox, signal: AbortSignal): Promise<void>;
  /** Resolves with the new message's id. */
  send(message: Outgoing, signal: AbortSignal): Promise<string>;
  edit?(messageId: string, message: Outgoing, signal: AbortSignal): Promise<void>;
  /** Needed if `abilities.files` is set. The message's text is the caption, and may be empty. */
  sendFile?(file: OutgoingFile, message: Outgoing, signal: AbortSignal): Promise<string>;
  /** The content behind an attachment's handle. Past `maxBytes` it stops reading, and throws `FileTooLarge`. */
  download?(handle: string, maxBytes: number, signal: AbortSignal): Promise<Buffer>;
  typing?(chat: Chat, signal: AbortSignal): Promise<void>;
  /** Frees what outlives a connection. Nothing is called after it. */
  close?(): void;
}

export type FailureKind =
  /** The platform did not take the request: no connection, or an error on its side. */
  | "unavailable"
  /** The request left and no answer came. */
  | "unanswered"
  | "rate-limited"
  /** Nothing will work until the operator acts, as with a bad token. The message names the cure. */
  | "misconfigured"
  /** Another program receives on the same account. */
  | "conflict"
  | "bad-markup"
  | "reply-target-gone"
  | "edit-target-gone"
  /** The host then sends once more, with no handle. */
  | "handle-expired"
  /** The edited message already says this. */
  | "unchanged"
  | "refused";

/** Its message is logged and stored, so it holds no secret. */
export class ChannelError extends Error {
  override name = "ChannelError";
  readonly kind: FailureKind;
  readonly retryAfterMs: number | undefined;

  constructor(kind: FailureKind, message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }

  /** An error that nobody foresaw may have come after the request left. */
  static from(error: unknown): ChannelError {
    if (error instanceof ChannelError) return error;
    return new ChannelError(error instanceof OperatorError ? "misconfigured" : "unanswered", messageOf(error));
  }
}

export class FileTooLarge extends ChannelError {
  /** The limit that was asked for, or the platform's if that is what refused the file. */
  readonly maxBytes: number;

  constructor(maxBytes: number) {
    super("refused", `The file is over ${describeSize(maxBytes)}`);
    this.maxBytes = maxBytes;
  }
}
