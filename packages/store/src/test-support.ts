import type { Reply, Role } from "@picofleet/protocol";
import { asc } from "drizzle-orm";
import { findIdentity, updateRole } from "./queries/people.ts";
import { type Query, statement, type Transaction } from "./statement.ts";

export interface OutboxEntry {
  id: number;
  reply: Reply;
  dead: boolean;
  error: string | null;
  createdAt: number;
}

const selectOutbox = statement(({ db, t }: Query) => db.select().from(t.outbox).orderBy(asc(t.outbox.id)));

export async function listOutbox(tx: Transaction): Promise<OutboxEntry[]> {
  return (await selectOutbox(tx, {})).map(({ id, reply, dueAt, error, createdAt }) => ({
    id,
    reply: JSON.parse(reply),
    dead: dueAt === null,
    error,
    createdAt,
  }));
}

export async function setRole(tx: Transaction, account: string, senderId: string, role: Role): Promise<void> {
  const person = await findIdentity(tx, account, senderId);
  if (person) await updateRole(tx, { id: person.personId, role });
}
