// Every subject on which services meet. Schemas drop unknown fields, so a newer sender can add some.

import * as z from "zod";
import { AccountName, CONSOLE_ACCOUNTS, Envelope, WEB_ACCOUNT } from "./chat.ts";
import { Activity, Delivery, DeliveryResult, Preview } from "./delivery.ts";
import {
  DownloadRequest,
  DownloadResponse,
  ScopeFileRequest,
  ScopeFileResponse,
  UploadRequest,
  UploadResponse,
} from "./files.ts";
import { Health } from "./service.ts";
import { ToolRequest, ToolResponse, ToolResult } from "./tool-call.ts";

export * from "./device-call.ts";
export * from "./usb.ts";

/** Unstored, and heard by every subscriber. */
export interface Topic<Message> {
  subject: string;
  message: z.ZodType<Message>;
}

/** Unstored, and answered by one server. */
export interface Endpoint<Message, Response> extends Topic<Message> {
  response: z.ZodType<Response>;
  /** Set where a lease decides who answers. All servers then hear it, so a frozen one cannot swallow a request. */
  leased?: true;
}

/** A JetStream work queue: each message goes to one consumer. */
export interface Queue<Message> extends Topic<Message> {
  stream: string;
  /**
   * `content` is kept on disk until it has been handled. A `wake-up` only points at work in the
   * database, so it is kept in memory, and a sweeper replaces one that is lost.
   */
  carries: "content" | "wake-up";
  /** The subject on which a message belongs. Grants see only subjects, so one that came on another is dropped. */
  subjectOf?(message: Message): string;
}

export function inboundSubject(account: string): string {
  return `picofleet.inbound.${account}`;
}

export const inbound: Queue<Envelope> = {
  stream: "PICOFLEET_INBOUND",
  subject: inboundSubject("*"),
  subjectOf: ({ route }) => inboundSubject(route.account),
  carries: "content",
  message: Envelope,
};

const WakeUp = z.object({ key: z.string() });
export type WakeUp = z.infer<typeof WakeUp>;

/** The key is a session's id. */
export const turns: Queue<WakeUp> = {
  stream: "PICOFLEET_TURNS",
  subject: "picofleet.turns",
  carries: "wake-up",
  message: WakeUp,
};

/** The key is a `chatKey`. */
export const outbound: Queue<WakeUp> = {
  stream: "PICOFLEET_OUTBOUND",
  subject: "picofleet.outbound",
  carries: "wake-up",
  message: WakeUp,
};

export const queues: Queue<unknown>[] = [inbound, turns, outbound];

/** The key-value bucket in which channels hold their accounts. */
export const LEASE_BUCKET = "PICOFLEET_LEASES";

/** `item` is the id of the stop in the session's inbox. */
export const stops: Topic<{ session: string; item: number }> = {
  subject: "picofleet.stops",
  message: z.object({ session: z.string(), item: z.int() }),
};

/** A message, at `item` in the inbox, has come for a session that a worker holds. */
export const arrivals: Topic<{ session: string; item: number; person: string }> = {
  subject: "picofleet.arrivals",
  message: z.object({ session: z.string(), item: z.int(), person: z.string() }),
};

export const previews: Endpoint<Preview, DeliveryResult> = {
  subject: "picofleet.previews",
  message: Preview,
  response: DeliveryResult,
};

export const rollCalls: Topic<{ call: string }> = {
  subject: "picofleet.roll.call",
  message: z.object({ call: z.string() }),
};

export const rollAnswers: Topic<{ call: string; service: string; parts: Record<string, Health> }> = {
  subject: "picofleet.roll.answer",
  message: z.object({ call: z.string(), service: z.string(), parts: z.record(z.string(), Health) }),
};

/** Chat ids can hold any character, and a subject token cannot. Leaving the id out matches every chat. */
function chatToken(chatId: string | undefined): string {
  return chatId === undefined ? "*" : Buffer.from(chatId).toString("base64url");
}

/** The console's chats lie outside every wildcard that a channel is granted, so no deny rule has to hold. */
function chatSubject(kind: string, account: string, chatId: string | undefined): string {
  return `picofleet.${CONSOLE_ACCOUNTS.includes(account) ? "console." : ""}${kind}.${account}.${chatToken(chatId)}`;
}

export function deliveries(account: string, chatId?: string): Endpoint<Delivery, DeliveryResult> {
  return {
    subject: chatSubject("deliver", account, chatId),
    message: Delivery,
    response: DeliveryResult,
    leased: true,
  };
}

export function downloads(account: string, chatId?: string): Endpoint<DownloadRequest, DownloadResponse> {
  const subject = chatSubject("download", account, chatId);
  return { subject, message: DownloadRequest, response: DownloadResponse, leased: true };
}

export function uploads(account: string, chatId?: string): Endpoint<UploadRequest, UploadResponse> {
  const subject = chatSubject("upload", account, chatId);
  return { subject, message: UploadRequest, response: UploadResponse, leased: true };
}

export function activities(account: string, chatId?: string): Topic<Activity> {
  return { subject: chatSubject("activity", account, chatId), message: Activity };
}

/** What a person's web chat shows has changed, so their open pages should read it again. */
export function webChanges(personId: string): Topic<Record<never, never>> {
  return { subject: chatSubject("change", WEB_ACCOUNT, personId), message: z.object({}) };
}

const Stored = z.object({ value: z.string().optional() });
type Stored = z.infer<typeof Stored>;

/** With a `value` it writes, and null deletes. Without, it reads. */
const StateRequest = z.object({
  account: AccountName,
  key: z.string().regex(/^\P{Cc}{1,300}$/u),
  value: z.string().max(256_000).nullable().optional(),
});

/** What a channel, which has no database, has to remember, such as a cursor. A router answers. */
export const channelStates: Endpoint<z.infer<typeof StateRequest>, Stored> = {
  subject: "picofleet.channel.state",
  message: StateRequest,
  response: Stored,
};

/** A login that was stored encrypted. A worker answers, since only those hold the master key. */
export const channelLogins: Endpoint<{ account: string }, Stored> = {
  subject: "picofleet.channel.login",
  message: z.object({ account: AccountName }),
  response: Stored,
};

/** An MCP server's listing, for the console. A worker answers, since only those can read a stored login. */
export const mcpListings: Endpoint<{ server: string }, ToolResult> = {
  subject: "picofleet.mcp.listing",
  message: z.object({ server: z.string() }),
  response: ToolResult,
};

/** Everything that an executor hears. */
export const toolSubjects = "picofleet.tools.>";

export function toolCalls(shard: number): Endpoint<ToolRequest, ToolResponse> {
  return { subject: `picofleet.tools.${shard}.call`, message: ToolRequest, response: ToolResponse };
}

export function scopeFiles(shard: number): Endpoint<ScopeFileRequest, ScopeFileResponse> {
  return { subject: `picofleet.tools.${shard}.file`, message: ScopeFileRequest, response: ScopeFileResponse };
}

const ToolCancel = ToolRequest.pick({ key: true });

export function toolCancels(shard: number): Topic<{ key: string }> {
  return { subject: `picofleet.tools.${shard}.cancel`, message: ToolCancel };
}
