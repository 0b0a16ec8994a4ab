// A worker locks a turn's session and then its row here. Nobody goes the other way: the statements that lock a row
// first match only one whose turn has not started.
import type { CompletionRequest, CompletionResult, Signals } from "@picofleet/protocol";
import { and, count, desc, eq, gt, isNotNull, isNull, or, sql } from "drizzle-orm";
import { sendToSession } from "../queries/sessions/inbox.ts";
import { only, type Query, statement, type Transaction } from "../statement.ts";

/** A request that no router has taken by then is given up. */
export const START_WITHIN_MS = 60_000;

type Id = { id: string };
type Retry = { personId: string; retryKey: string };
export type NewCompletion = Id & Retry & { digest: string; keepMs: number };

export interface Completion {
  id: string;
  digest: string;
  createdAt: number;
  state: "queued" | "running" | "asking";
  result: CompletionResult | undefined;
}

const STOPPED: CompletionResult = { outcome: "stopped", text: "", usedTools: false };

const lockPerson = statement(({ db, t: { people }, p }: Query<{ personId: string }>) =>
  db.update(people).set({ role: people.role }).where(eq(people.id, p.personId)),
);

const insertRow = statement(({ db, t, p, now }: Query<NewCompletion & { request: string }>) =>
  db.insert(t.completions).values({
    ...{ id: p.id, personId: p.personId, retryKey: p.retryKey, digest: p.digest, request: p.request },
    ...{ createdAt: now, expiresAt: sql`${now} + ${p.keepMs}` },
  }),
);

const HAS_SESSION = sql`exists (select 1 from sessions where sessions.id = completions.id)`;

function selectRows({ db, t: { completions } }: Query) {
  const { id, digest, createdAt, result } = completions;
  const state = sql<Completion["state"] | "gone">`case when request is not null then 'queued'
    when not ${HAS_SESSION} then 'gone'
    when exists (select 1 from approvals where approvals.session_id = completions.id) then 'asking' else 'running' end`;
  return db.select({ id, digest, createdAt, result, state }).from(completions);
}

const selectById = statement((query: Query<Id>) => selectRows(query).where(eq(query.t.completions.id, query.p.id)));

const selectLatest = statement((query: Query<Retry>) => {
  const { personId, retryKey, createdAt, expiresAt } = query.t.completions;
  return selectRows(query)
    .where(and(eq(personId, query.p.personId), eq(retryKey, query.p.retryKey), gt(expiresAt, query.now)))
    .orderBy(desc(createdAt))
    .limit(1);
});

const countOpen = statement(({ db, t: { completions }, p, now }: Query<{ personId: string }>) => {
  const isAlive = or(HAS_SESSION, gt(completions.createdAt, sql`${now} - ${START_WITHIN_MS}`));
  return db
    .select({ open: count() })
    .from(completions)
    .where(and(eq(completions.personId, p.personId), isNull(completions.result), isAlive));
});

const isQueued = ({ t, p }: Query<Id>) => and(eq(t.completions.id, p.id), isNotNull(t.completions.request));

const lockQueued = statement((query: Query<Id & { personId: string }>) => {
  const { completions } = query.t;
  return query.db
    .update(completions)
    .set({ result: null })
    .where(and(isQueued(query), eq(completions.personId, query.p.personId)))
    .returning({ request: completions.request });
});

const closeQueued = statement((query: Query<Id & { result: string | null }>) =>
  query.db.update(query.t.completions).set({ request: null, result: query.p.result }).where(isQueued(query)),
);

const updateResult = statement(({ db, t, p }: Query<Id & { result: string }>) =>
  db.update(t.completions).set({ result: p.result }).where(eq(t.completions.id, p.id)),
);

function asCompletion({ result, state, ...row }: Awaited<ReturnType<typeof selectById>>[number]): Completion {
  if (state !== "gone") return { ...row, state, result: undefined };
  // A restore ends a turn without a result, and what it had done by then is not known.
  return { ...row, state: "running", result: result ? JSON.parse(result) : { ...STOPPED, usedTools: true } };
}

/** Holds up the person's other requests, so that of two copies the second finds the first. */
export async function lockCompletions(
  tx: Transaction,
  { personId, retryKey }: Retry,
): Promise<{ open: number; latest: Completion | undefined }> {
  await lockPerson(tx, { personId });
  const [latest] = (await selectLatest(tx, { personId, retryKey })).map(asCompletion);
  return { ...only(await countOpen(tx, { personId })), latest };
}

export async function addCompletion(tx: Transaction, row: NewCompletion, request: CompletionRequest): Promise<void> {
  await insertRow(tx, { ...row, request: JSON.stringify(request) });
}

/** Undefined if it has been erased. */
export async function findCompletion(tx: Transaction, id: string): Promise<Completion | undefined> {
  return (await selectById(tx, { id })).map(asCompletion)[0];
}

/** The caller starts its turn, or finishes it. Undefined if it was withdrawn. */
export async function takeCompletion(
  tx: Transaction,
  id: string,
  personId: string,
): Promise<CompletionRequest | undefined> {
  const [row] = await lockQueued(tx, { id, personId });
  if (!row?.request) return undefined;
  await closeQueued(tx, { id, result: null });
  return JSON.parse(row.request);
}

/** In the transaction that deletes its session. */
export async function finishCompletion(tx: Transaction, id: string, result: CompletionResult): Promise<void> {
  await updateResult(tx, { id, result: JSON.stringify(result) });
}

export async function stopCompletion(tx: Transaction, id: string, signals: Signals): Promise<void> {
  await closeQueued(tx, { id, result: JSON.stringify(STOPPED) });
  await sendToSession(tx, id, { type: "stop" }, signals);
}
