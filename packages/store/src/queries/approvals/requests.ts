// Requests for approval. Whoever closes one locks its session first, as /stop does.
import { chatKey, type Role, type Route, type Signals, type UserEntry } from "@picofleet/protocol";
import { and, asc, count, eq, gt, lte, min, sql } from "drizzle-orm";
import { only, type Query, statement, type Transaction } from "../../statement.ts";
import type { AuditEvent } from "../../tables/approvals.ts";
import { addNote, eventOrigin, sendToSession } from "../sessions/inbox.ts";
import { lockById } from "../sessions/locking.ts";
import { addToAudit } from "./audit.ts";

export { readAudit } from "./audit.ts";
export * from "./chats.ts";

const EXPIRY_BATCH = 50;

export interface NewApproval {
  code: string;
  sessionId: string;
  personId: string;
  /** The least trusted role that may answer. */
  approver: Role;
  /** The role that the call is made with. */
  role: Role;
  tool: string;
  arguments: Record<string, unknown>;
  route: Route;
  /** The keys of the other chats that were asked. Absent if the asker can answer, and then it stays in their chat. */
  sentTo?: string[];
}

export interface Approval extends NewApproval {
  createdAt: number;
}

export interface Decision {
  event: Exclude<AuditEvent, "requested">;
  actorId?: string;
  reason?: string;
}

type Row = Pick<NewApproval, "code" | "sessionId" | "personId" | "approver"> & { request: string };

const insertApproval = statement(({ db, t, p, now }: Query<Row & { chat: string; expireMs: number }>) =>
  db.insert(t.approvals).values({
    code: p.code,
    sessionId: p.sessionId,
    personId: p.personId,
    chat: p.chat,
    approver: p.approver,
    request: p.request,
    createdAt: now,
    expiresAt: sql`${now} + ${p.expireMs}`,
  }),
);

const countOpen = statement(({ db, t, p }: Query<{ personId: string }>) =>
  db.select({ open: count() }).from(t.approvals).where(eq(t.approvals.personId, p.personId)),
);

const selectByCode = statement(({ db, t, p, now }: Query<{ code: string }>) =>
  db
    .select()
    .from(t.approvals)
    .where(and(eq(t.approvals.code, p.code), gt(t.approvals.expiresAt, now))),
);

const selectOpen = statement(({ db, t, now }: Query) =>
  db.select().from(t.approvals).where(gt(t.approvals.expiresAt, now)).orderBy(asc(t.approvals.createdAt)),
);

const selectExpired = statement(({ db, t, now }: Query) =>
  db.select().from(t.approvals).where(lte(t.approvals.expiresAt, now)).limit(EXPIRY_BATCH),
);

const selectOfSession = statement(({ db, t, p }: Query<{ sessionId: string }>) =>
  db.select().from(t.approvals).where(eq(t.approvals.sessionId, p.sessionId)),
);

const selectNextExpiry = statement(({ db, t, now }: Query) =>
  db.select({ inMs: sql`${min(t.approvals.expiresAt)} - ${now}`.mapWith(Number) }).from(t.approvals),
);

const deleteByCode = statement(({ db, t, p }: Query<{ code: string }>) =>
  db.delete(t.approvals).where(eq(t.approvals.code, p.code)).returning({ code: t.approvals.code }),
);

function toApproval({
  code,
  sessionId,
  personId,
  approver,
  request,
  createdAt,
}: Row & { createdAt: number }): Approval {
  return { ...JSON.parse(request), code, sessionId, personId, approver, createdAt };
}

function audit(tx: Transaction, approval: NewApproval, event: AuditEvent, by: Partial<Decision>): Promise<void> {
  const { code, personId, tool, arguments: args, route } = approval;
  const detail = { tool, arguments: args, account: route.account, chat: route.chat.id, reason: by.reason };
  return addToAudit(tx, { code, event, personId, actorId: by.actorId ?? null }, detail);
}

/** The key of the event that ends the wait. */
export function approvalKey(code: string): string {
  return `approval:${code}`;
}

export async function openApproval(tx: Transaction, approval: NewApproval, expireMs: number): Promise<void> {
  const { code, sessionId, personId, approver, ...request } = approval;
  const chat = chatKey(request.route.account, request.route.chat);
  await insertApproval(tx, { code, sessionId, personId, approver, chat, request: JSON.stringify(request), expireMs });
  await audit(tx, approval, "requested", { actorId: personId });
}

export async function countApprovals(tx: Transaction, personId: string): Promise<number> {
  return only(await countOpen(tx, { personId })).open;
}

export async function findApproval(tx: Transaction, code: string): Promise<Approval | undefined> {
  return (await selectByCode(tx, { code })).map(toApproval)[0];
}

/** Oldest first. */
export async function listApprovals(tx: Transaction): Promise<Approval[]> {
  return (await selectOpen(tx, {})).map(toApproval);
}

/** Some of those that have run out, and are yet to be closed. */
export async function expiredApprovals(tx: Transaction): Promise<Approval[]> {
  return (await selectExpired(tx, {})).map(toApproval);
}

/** Null if no request is open. */
export async function nextExpiryMs(tx: Transaction): Promise<number | null> {
  return only(await selectNextExpiry(tx, {})).inMs;
}

/** False if somebody else has closed it first. */
export async function closeApproval(tx: Transaction, approval: Approval, decision: Decision): Promise<boolean> {
  await lockById(tx, { id: approval.sessionId });
  if ((await deleteByCode(tx, { code: approval.code })).length === 0) return false;
  await audit(tx, approval, decision.event, decision);
  return true;
}

/** Gives the turn the outcome of a request that has just been closed. */
export async function resumeAfter(
  tx: Transaction,
  { code, sessionId, personId, role, tool, arguments: args }: Approval,
  { text, approved }: { text: string; approved: boolean },
  signals: Signals,
): Promise<void> {
  const key = approvalKey(code);
  const event: UserEntry = {
    type: "user",
    event: { key, ...(approved && { approved: { name: tool, arguments: JSON.stringify(args) } }) },
    text,
    ...(await eventOrigin(tx, key, { id: personId, role })),
  };
  await sendToSession(tx, sessionId, event, signals);
}

/** For a locked session that is being stopped. Says how many were open. */
export async function cancelApprovals(tx: Transaction, sessionId: string, actorId?: string): Promise<number> {
  const open = (await selectOfSession(tx, { sessionId })).map(toApproval);
  for (const approval of open) {
    await closeApproval(tx, approval, { event: "cancelled", actorId });
    await addNote(tx, sessionId, `the request to approve ${approval.tool} was cancelled, so the call was not run.`);
  }
  return open.length;
}
