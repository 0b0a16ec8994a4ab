import type { LogEntry } from "@picofleet/protocol";
import { and, asc, eq, gte } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";

const insertEntry = statement(({ db, t, p, now }: Query<{ sessionId: string; position: number; entry: string }>) =>
  db.insert(t.log).values({ sessionId: p.sessionId, position: p.position, entry: p.entry, createdAt: now }),
);

const selectEntries = statement(({ db, t, p }: Query<{ sessionId: string; from: number }>) =>
  db
    .select({ entry: t.log.entry })
    .from(t.log)
    .where(and(eq(t.log.sessionId, p.sessionId), gte(t.log.position, p.from)))
    .orderBy(asc(t.log.position)),
);

export async function appendToLog(
  tx: Transaction,
  sessionId: string,
  from: number,
  entries: LogEntry[],
): Promise<void> {
  for (const [offset, entry] of entries.entries()) {
    await insertEntry(tx, { sessionId, position: from + offset, entry: JSON.stringify(entry) });
  }
}

export async function readLog(tx: Transaction, sessionId: string, from: number): Promise<LogEntry[]> {
  return (await selectEntries(tx, { sessionId, from })).map(({ entry }) => JSON.parse(entry));
}
