// What an operator can do with a reply that has been given up on.
import type { Reply } from "@picofleet/protocol";
import { and, eq, isNull } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { deleteBlob } from "../blobs.ts";
import { lockById } from "../sessions/locking.ts";
import { changeRecords } from "../turn-records.ts";
import { insertReply } from "./outbox.ts";

const deleteDead = statement(({ db, t, p }: Query<{ id: number }>) =>
  db
    .delete(t.outbox)
    .where(and(eq(t.outbox.id, p.id), isNull(t.outbox.dueAt)))
    .returning(),
);

/** False if `id` is no dead letter. */
export async function dropDeadLetter(tx: Transaction, id: number): Promise<boolean> {
  const [dead] = await deleteDead(tx, { id });
  if (!dead) return false;
  await afterDrop(tx, JSON.parse(dead.reply));
  return true;
}

/** For a reply whose row has been deleted unsent. */
export async function afterDrop(tx: Transaction, { file, records }: Reply): Promise<void> {
  if (file) await deleteBlob(tx, file.blob);
  await changeRecords(tx, records, { steps: [{ type: "dropped", at: Date.now() }], delivery: "dropped" });
}

/**
 * False if `id` is no dead letter. It goes on from its first unsent chunk, at the end of its chat's line:
 * under its old id it would cut into a reply that is being sent.
 */
export async function retryDeadLetter(tx: Transaction, id: number): Promise<boolean> {
  const [dead] = await deleteDead(tx, { id });
  if (!dead) return false;
  if (dead.sessionId) await lockById(tx, { id: dead.sessionId });
  // An edit of its preview, far up the chat by now, would go unnoticed.
  const reply: Reply = { ...JSON.parse(dead.reply), previewId: undefined };
  await insertReply(tx, {
    chat: dead.chat,
    sessionId: dead.sessionId,
    reply: JSON.stringify(reply),
    nextChunk: dead.nextChunk,
  });
  await changeRecords(tx, reply.records, { steps: [{ type: "retried", at: Date.now() }], delivery: "pending" });
  return true;
}
