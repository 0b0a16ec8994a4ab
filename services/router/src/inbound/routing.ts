import type { Config } from "@picofleet/config";
import type { Envelope, Signals } from "@picofleet/protocol";
import { addRecord, addReply, type LockedSession, type NewRecord, type Transaction } from "@picofleet/store";
import type { CommandHandler } from "../commands/context.ts";
import type { Asked } from "../commands/index.ts";

/** A message, with all that its one transaction works with. */
export interface Routing {
  tx: Transaction;
  config: Config;
  envelope: Envelope;
  asked: Asked | undefined;
  signals: Signals;
  /** The id that its record is to have. */
  record: string;
}

export function keepRecord(
  { tx, envelope, asked, record }: Routing,
  about: Omit<NewRecord, "id" | "source">,
): Promise<void> {
  const source = asked ? "command" : "message";
  return addRecord(tx, envelope.route, { id: record, source, name: asked?.command, ...about });
}

export type Answer = Awaited<ReturnType<CommandHandler>>;

export async function answer(
  { tx, envelope, signals, record }: Routing,
  reply: Answer,
  session?: LockedSession,
): Promise<void> {
  const { route, messageId, trace } = envelope;
  const content = typeof reply === "string" ? { markdown: reply } : reply;
  signals.chats.push(
    await addReply(tx, { ...content, route, answers: [messageId], records: [record], trace }, session?.id ?? null),
  );
}
