// What is kept about a message or a job's turn, for the console's timeline. It holds no word of the conversation.
// These shapes are on disk, so a change to one needs a migration.

export type TurnSource = "message" | "command" | "job" | "heartbeat" | "trigger" | "event";

/** `notice` is any other failure that the chat was told of. */
export type TurnFailure = "budget" | "model" | "crashed" | "attachment" | "unroutable" | "notice";

/** Whether an `open` one is queued, running or waiting is read from its session. */
export type TurnOutcome = "open" | "answered" | "silent" | "stopped" | "stranger" | "rate-limited" | TurnFailure;

/** Of the answer, or of the notice in its place. */
export type TurnDelivery = "pending" | "sent" | "dead" | "dropped";

export interface TurnStep {
  type: "model" | "cooling" | "budget" | "tool" | "wait" | "approval" | "crash" | "send" | "retried" | "dropped";
  /** By the clock of the process that took it. */
  at: number;
  ms?: number;
  /** A model, a tool that exists, or what is waited for. */
  name?: string;
  /** A code for how it went wrong. */
  failure?: string;
  inputTokens?: number;
  cachedTokens?: number;
  outputTokens?: number;
  /** Which crash of the turn, or which attempt at a chunk. */
  count?: number;
  /** Why a send failed, less anything that it quoted. */
  reason?: string;
}
