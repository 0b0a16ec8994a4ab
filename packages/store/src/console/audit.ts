import { type Query, statement, type Transaction } from "../statement.ts";

export interface Audited {
  /** A noun and a verb, such as `person.invite`. */
  action: string;
  /** The person to whom it was done. */
  subjectId?: string;
  /** Names and ids of things. Never a secret, nor anything from a conversation. */
  detail?: Record<string, string | number | boolean>;
}

const insertEntry = statement(
  ({ db, t, p, now }: Query<{ actorId: string; action: string; subjectId: string | null; detail: string }>) =>
    db
      .insert(t.audit)
      .values({ actorId: p.actorId, action: p.action, subjectId: p.subjectId, detail: p.detail, createdAt: now }),
);

/** In the transaction that does the deed, so that neither happens without the other. */
export async function audit(tx: Transaction, actorId: string, { action, subjectId, detail }: Audited): Promise<void> {
  await insertEntry(tx, { actorId, action, subjectId: subjectId ?? null, detail: JSON.stringify(detail ?? {}) });
}
