// What a session stores. These shapes are on disk, so a change to one needs a migration.
import type { Attachment, Quote } from "./chat.ts";

/** From the most trusted to the least. */
export const ROLES = ["owner", "admin", "member", "guest"] as const;
export type Role = (typeof ROLES)[number];

export interface ToolCall {
  id: string;
  name: string;
  /** Exactly as the model wrote it, which may be cut off or not JSON at all. */
  arguments: string;
}

/** Provider data (reasoning, signatures) that only the model which produced it may be sent again. */
export interface Replay {
  model: string;
  data: unknown;
}

export interface Usage {
  /** Cached tokens included. */
  inputTokens: number;
  cachedInputTokens: number;
  /** Input that was written to the cache, where that costs extra. */
  cacheWriteTokens?: number;
  /** Reasoning included. */
  outputTokens: number;
}

/** Whose budget a turn is charged to. */
export interface Speaker {
  id: string;
  role: Role;
}

export interface UserEntry {
  type: "user";
  messageId: string;
  sender: string;
  person: Speaker;
  sentAt: number;
  /** The time zone of its sender, unless that is UTC. */
  zone?: string;
  text: string;
  attachments?: Attachment[];
  quote?: Quote;
  /** It is from the history that a client of the API has sent, so its time is not known. */
  resent?: true;
  /** A command waits for a turn of its own, and its text is what followed it. */
  command?: "compact" | "retry";
  /**
   * Present if no person wrote it: it tells the outcome of what `key` names, such as a subagent or an approval, and
   * `person` is whoever set that going. With `approved`, that call is made next, and is not asked about again.
   */
  event?: { key: string; approved?: Omit<ToolCall, "id"> };
  /** The id of its row in the console's list of turns. */
  record?: string;
  trace?: string;
}

/** An image in the store's blobs, in a format and size that every provider takes. */
export interface StoredImage {
  blob: string;
  mediaType: "image/jpeg" | "image/png" | "image/webp" | "image/gif";
  bytes: number;
}

/** What the turn's next unopened attachment turned out to hold. */
export interface OpenedEntry {
  type: "opened";
  /** For the model: what it is, where it is saved, and its text or transcript. */
  text: string;
  image?: StoredImage;
  /** Why it could not be read, as the chat is told. */
  problem?: string;
}

export interface AssistantEntry {
  type: "assistant";
  text: string;
  calls: ToolCall[];
  model: string;
  replay?: Replay;
  usage?: Usage;
  /** It was given with the oldest turns left out, since they could not be summarised. */
  unsummarised?: true;
  /** No model wrote it: it repeats a call that a person has approved. */
  approved?: true;
}

/** The result of the call at `index` in the nearest assistant entry before it. */
export interface ToolEntry {
  type: "tool";
  index: number;
  output: string;
  isError: boolean;
  /** The model is not asked again until the events with these keys have come, or a person has written. */
  awaits?: string[];
  /** The response's later calls do not run, since they may depend on this one. */
  blocks?: true;
}

/** Something the model should know at its next turn. It starts no turn itself. */
export interface NoteEntry {
  type: "note";
  text: string;
  /** From here on the turn may call no tool, and has to end in words. */
  wrapUp?: true;
  /** The turn waits no longer for the events that it was waiting for. */
  endsWait?: true;
  /** What memory holds for the messages before it. */
  briefing?: true;
  /** It tells what a job or side turn of this person has sent to the chat. */
  sentFor?: { id: string };
}

/** Stands, in the model's view, for all before it but the last `keeps` entries. */
export interface SummaryEntry {
  type: "summary";
  text: string;
  keeps: number;
  /** Saved to the scope's memory by the same commit. */
  facts: string[];
  /** The answer to `/compact`, which closes that command's turn. */
  reply?: string;
}

/** Closes a turn that has no answer. */
export interface EndEntry {
  type: "end";
  reason: "stopped" | "failed";
  detail?: string;
  overBudget?: true;
}

/** The model sees nothing from before this entry. */
export interface ResetEntry {
  type: "reset";
  /** The message to confirm it to. Absent if that message also asked something, whose answer will do. */
  messageId?: string;
  record?: string;
  trace?: string;
}

export type LogEntry =
  UserEntry | OpenedEntry | AssistantEntry | ToolEntry | NoteEntry | SummaryEntry | EndEntry | ResetEntry;

/** What waits for the session's one writer. A stop ends the turn, and an interrupt only its current step. */
export type InboxItem = UserEntry | NoteEntry | ResetEntry | { type: "stop" } | { type: "interrupt" };

export function closesTurn(entry: LogEntry): boolean {
  if (entry.type === "assistant") return entry.calls.length === 0;
  return entry.type === "end" || entry.type === "reset" || (entry.type === "summary" && entry.reply !== undefined);
}
