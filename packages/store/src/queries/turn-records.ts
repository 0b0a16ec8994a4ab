// Records ride in commits that exist anyway. A turn without tools costs three statements: the router's insert, and one
// update each by the worker and the dispatcher. A record's row is locked last, after any session and reply.
import { randomBytes } from "node:crypto";
import {
  chatKey,
  type Route,
  type TurnDelivery,
  type TurnOutcome,
  type TurnSource,
  type TurnStep,
} from "@picofleet/protocol";
import { and, desc, eq, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../statement.ts";

export const KEPT_RECORDS = 100_000;
/** Some hundreds of steps. Past this only the outcome is kept up. */
export const MAX_STEPS_LENGTH = 32_000;
const KEEP_MS = 7 * 86_400_000;
const FORGET_BATCH = 1000;

const PROCESS = randomBytes(4).toString("hex");
let made = 0;

export interface NewRecord {
  id: string;
  source: TurnSource;
  outcome: TurnOutcome;
  delivery?: TurnDelivery;
  personId?: string;
  senderId?: string;
  sessionId?: string;
  name?: string;
}

export interface RecordChange {
  steps: TurnStep[];
  outcome?: TurnOutcome;
  delivery?: TurnDelivery;
}

type Row = Record<"id" | "source" | "outcome" | "account" | "chat", string> &
  Record<"delivery" | "personId" | "senderId" | "sessionId" | "name", string | null> & { at: number };
type Change = { id: string; steps: string; outcome: string | null; delivery: string | null; at: number };

const insertRecord = statement(({ db, t, p }: Query<Row>) =>
  db.insert(t.turns).values({
    ...{ id: p.id, source: p.source, outcome: p.outcome, delivery: p.delivery, name: p.name },
    ...{ account: p.account, chat: p.chat, personId: p.personId, senderId: p.senderId, sessionId: p.sessionId },
    ...{ createdAt: p.at, updatedAt: p.at, steps: sql`''` },
  }),
);

const updateRecord = statement(({ db, t: { turns }, p }: Query<Change>) =>
  db
    .update(turns)
    .set({
      steps: sql`steps || case when length(steps) < ${sql.raw(String(MAX_STEPS_LENGTH))} then ${p.steps} else '' end`,
      outcome: sql`coalesce(${p.outcome}, outcome)`,
      delivery: sql`coalesce(${p.delivery}, delivery)`,
      updatedAt: p.at,
    })
    .where(eq(turns.id, p.id)),
);

const selectFirstSurplus = statement(({ db, t: { turns } }: Query) =>
  db.select({ id: turns.id }).from(turns).orderBy(desc(turns.id)).limit(1).offset(KEPT_RECORDS),
);

const deleteThrough = statement(({ db, t: { turns }, p, skipLocked }: Query<{ id: string }>) => {
  const some = sql`select id from ${turns} where id <= ${p.id} order by id limit ${FORGET_BATCH} ${skipLocked}`;
  return db.delete(turns).where(sql`id in (${some})`).returning({ id: turns.id });
});

const deleteBySender = statement(({ db, t: { turns }, p }: Query<{ account: string; senderId: string }>) =>
  db.delete(turns).where(and(eq(turns.senderId, p.senderId), eq(turns.account, p.account))),
);

/** Sorts before the id of every record made from then on. */
export function recordIdAt(time: number): string {
  return time.toString(36).padStart(9, "0");
}

export function newRecordId(): string {
  made = (made + 1) % 36 ** 4;
  return recordIdAt(Date.now()) + made.toString(36).padStart(4, "0") + PROCESS;
}

export async function addRecord(tx: Transaction, { account, chat }: Route, record: NewRecord): Promise<void> {
  const { id, source, outcome, delivery = null, name = null } = record;
  const { personId = null, senderId = null, sessionId = null } = record;
  const [key, at] = [chatKey(account, chat), Date.now()];
  await insertRecord(tx, {
    id,
    source,
    outcome,
    delivery,
    name,
    personId,
    senderId,
    sessionId,
    account,
    chat: key,
    at,
  });
}

/** Passes over one that has been forgotten. */
export async function changeRecords(tx: Transaction, ids: string[] | undefined, change: RecordChange): Promise<void> {
  const { outcome = null, delivery = null } = change;
  const steps = change.steps.map((step) => `${JSON.stringify(step)}\n`).join("");
  for (const id of ids ?? []) await updateRecord(tx, { id, steps, outcome, delivery, at: Date.now() });
}

/** The id through which records are too many, or too old. None outlasts a history of `historyMs`, unless that is 0. */
export async function lastStaleRecord(tx: Transaction, historyMs: number): Promise<string> {
  const old = recordIdAt(Math.max(0, Date.now() - Math.min(KEEP_MS, historyMs || KEEP_MS)));
  const [surplus] = await selectFirstSurplus(tx, {});
  return surplus && surplus.id > old ? surplus.id : old;
}

/** One batch. False once there are no more. */
export async function forgetRecordsThrough(tx: Transaction, id: string): Promise<boolean> {
  return (await deleteThrough(tx, { id })).length === FORGET_BATCH;
}

/** Those from before the sender was let in. */
export async function forgetStranger(tx: Transaction, account: string, senderId: string): Promise<void> {
  await deleteBySender(tx, { account, senderId });
}
