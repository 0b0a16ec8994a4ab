import { desc, eq, lt, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import type { AuditEvent } from "../../tables/approvals.ts";
import { newId } from "../ids.ts";

export interface AuditDetail {
  tool: string;
  /** Absent once the asker has been erased. */
  arguments?: Record<string, unknown>;
  /** Where the request was made. */
  account: string;
  chat: string;
  reason?: string;
}

type Named = { name: string; account: string; id: string };

export interface AuditEntry extends AuditDetail {
  id: number;
  at: number;
  event: AuditEvent;
  code: string;
  asker: Named | null;
  /** Null if no person did it. */
  by: Named | null;
}

type Row = { key: string; code: string; event: AuditEvent; personId: string; actorId: string | null; detail: string };

const insertEntry = statement(({ db, t, p, now }: Query<Row>) =>
  db.insert(t.approvalAudit).values({
    key: p.key,
    code: p.code,
    event: p.event,
    personId: p.personId,
    actorId: p.actorId,
    detail: p.detail,
    createdAt: now,
  }),
);

const insertWords = statement(({ db, t, p }: Query<{ key: string; field: string; personId: string; value: string }>) =>
  db.insert(t.approvalWords).values({ entryKey: p.key, field: p.field, personId: p.personId, value: p.value }),
);

const selectWords = statement(({ db, t, p }: Query<{ key: string }>) =>
  db.select().from(t.approvalWords).where(eq(t.approvalWords.entryKey, p.key)),
);

const selectPage = statement(({ db, t: { approvalAudit: audit }, p }: Query<{ before: number; limit: number }>) =>
  db.select().from(audit).where(lt(audit.id, p.before)).orderBy(desc(audit.id)).limit(sql.placeholder("limit")),
);

const selectNamed = statement(({ db, t: { people, identities }, p }: Query<{ id: string }>) =>
  db
    .select({ name: people.name, account: identities.account, id: identities.senderId })
    .from(people)
    .innerJoin(identities, eq(identities.personId, sql`coalesce(${people.mergedInto}, ${people.id})`))
    .where(eq(people.id, p.id)),
);

export async function addToAudit(
  tx: Transaction,
  row: Omit<Row, "key" | "detail">,
  detail: AuditDetail,
): Promise<void> {
  const { arguments: args, reason, ...facts } = detail;
  const key = newId();
  await insertEntry(tx, { ...row, key, detail: JSON.stringify(facts) });
  await insertWords(tx, { key, field: "arguments", personId: row.personId, value: JSON.stringify(args) });
  if (reason && row.actorId) {
    await insertWords(tx, { key, field: "reason", personId: row.actorId, value: JSON.stringify(reason) });
  }
}

/** Newest first, from the entry below `before`. */
export async function readAudit(tx: Transaction, before: number, limit: number): Promise<AuditEntry[]> {
  const people = new Map<string, Named | null>();
  async function named(id: string): Promise<Named | null> {
    const person = people.get(id) ?? (await selectNamed(tx, { id }))[0] ?? null;
    people.set(id, person);
    return person;
  }
  const entries: AuditEntry[] = [];
  for (const { id, key, createdAt, event, code, personId, actorId, detail } of await selectPage(tx, {
    before,
    limit,
  })) {
    const [asker, by] = [await named(personId), actorId === null ? null : await named(actorId)];
    const words = (await selectWords(tx, { key })).map(({ field, value }) => [field, JSON.parse(value)]);
    entries.push({ id, at: createdAt, event, code, asker, by, ...JSON.parse(detail), ...Object.fromEntries(words) });
  }
  return entries;
}
