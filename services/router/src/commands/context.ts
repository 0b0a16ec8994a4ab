import type { Config } from "@picofleet/config";
import type { Envelope, Reply, Signals, Speaker } from "@picofleet/protocol";
import type { LockedSession, Transaction } from "@picofleet/store";

/** A command runs in the transaction that marks its message as seen, so it takes effect once. */
export interface CommandContext {
  tx: Transaction;
  config: Config;
  envelope: Envelope;
  person: Speaker;
  /** That of the chat's current topic. The chat's first session is locked too. */
  session: LockedSession;
  /** What followed the command, trimmed. */
  rest: string;
  signals: Signals;
}

/** Gives the answer, in Markdown. */
export type CommandHandler = (
  context: CommandContext,
) => Promise<string | Pick<Reply, "markdown" | "buttons" | "approval" | "link">>;
