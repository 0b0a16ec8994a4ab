import type { Signals } from "@picofleet/protocol";
import { ERASED, PERSON } from "@picofleet/protocol/erasure";
import { and, eq, gt, isNull, like, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { addToAudit } from "../approvals/audit.ts";
import { expireHandlesWithin } from "../channels.ts";
import { changeShelf, isOn, shortId } from "../memory/rows.ts";
import { scopesOf } from "../own-scopes.ts";
import { formerIds, identitiesOf } from "../people.ts";
import { forgetStranger } from "../turn-records.ts";
import { addErasureTask, deleteNaming, eraseSessions, lockAll } from "./erase.ts";

export const CONFIRM_WITHIN_MINUTES = 5;
/** Time to deliver the word that it is done. */
const LAST_REPLY_MS = 2 * 3_600_000;
const NO_NAME = "(erased)";

type Person = { personId: string };

const upsertRequest = statement(({ db, t, p, now }: Query<Person & { code: string }>) => {
  const request = { code: p.code, expiresAt: sql`${now} + ${CONFIRM_WITHIN_MINUTES * 60_000}` };
  return db
    .insert(t.erasureRequests)
    .values({ personId: p.personId, ...request })
    .onConflictDoUpdate({ target: t.erasureRequests.personId, set: request });
});

const selectRequest = statement(({ db, t: { erasureRequests: requests }, p, now }: Query<Person>) =>
  db
    .select({ code: requests.code })
    .from(requests)
    .where(and(eq(requests.personId, p.personId), gt(requests.expiresAt, now))),
);

const lockSessions = statement(({ db, t: { sessions }, p }: Query<{ scopeId: string }>) =>
  db
    .update(sessions)
    .set({ epoch: sessions.epoch })
    .where(eq(sessions.scopeId, p.scopeId))
    .returning({ id: sessions.id, shard: sessions.shard }),
);

const deleteShelf = statement(({ db, t, p }: Query<{ scopeId: string }>) =>
  db.delete(t.memories).where(isOn(p.scopeId)),
);

const deleteScope = statement(({ db, t, p }: Query<{ scopeId: string }>) =>
  db.delete(t.scopes).where(eq(t.scopes.id, p.scopeId)),
);

const deleteSavedBy = statement(({ db, t, p }: Query<Person>) =>
  db.delete(t.memories).where(eq(t.memories.personId, p.personId)).returning({ scopeId: t.memories.scopeId }),
);

const selectGroupSessions = statement(({ db, t: { sessions } }: Query) =>
  db
    .select({ id: sessions.id })
    .from(sessions)
    .where(and(isNull(sessions.role), like(sessions.route, '%"kind":"group"%'))),
);

const clearName = statement(({ db, t, p }: Query<Person>) =>
  db.update(t.people).set({ name: NO_NAME, zone: null }).where(eq(t.people.id, p.personId)),
);

const clearUsername = statement(({ db, t, p }: Query<Person>) =>
  db.update(t.identities).set({ username: null }).where(eq(t.identities.personId, p.personId)),
);

const deleteItems = statement(({ db, t, p }: Query<{ pattern: string }>) =>
  db.delete(t.inbox).where(like(t.inbox.item, p.pattern)),
);

const selectOpenApprovals = statement(({ db, t, p }: Query<Person>) =>
  db.select().from(t.approvals).where(eq(t.approvals.personId, p.personId)),
);

/** Gives the code that confirms it. An earlier one no longer does. */
export async function requestErasure(tx: Transaction, personId: string): Promise<string> {
  const code = shortId();
  await upsertRequest(tx, { personId, code });
  return code;
}

export async function isErasureConfirmed(tx: Transaction, personId: string, code: string): Promise<boolean> {
  return (await selectRequest(tx, { personId }))[0]?.code === code;
}

/** Their id, role, pairing and usage stay, so that they are neither locked out nor given a fresh budget. */
export async function erasePerson(tx: Transaction, personId: string, signals: Signals): Promise<void> {
  for (const former of await formerIds(tx, personId)) await erasePerson(tx, former, signals);
  const cancelled = await selectOpenApprovals(tx, { personId });
  for (const { id: scopeId, shard } of await scopesOf(tx, personId)) {
    await eraseSessions(tx, await lockAll(() => lockSessions(tx, { scopeId })), signals);
    await deleteShelf(tx, { scopeId });
    await deleteNaming(tx, "scope_id", [scopeId]);
    await deleteScope(tx, { scopeId });
    await addErasureTask(tx, null, { type: "executor", shard, sessions: [], scopes: [scopeId], again: true });
  }
  const inGroups = await deleteSavedBy(tx, { personId });
  for (const shelf of new Set(inGroups.flatMap(({ scopeId }) => scopeId ?? []))) await changeShelf(tx, shelf);
  for (const { code, request } of cancelled) {
    const detail = { tool: JSON.parse(request).tool, arguments: {}, account: "", chat: "" };
    await addToAudit(tx, { code, event: "cancelled", personId, actorId: null }, detail);
  }
  await deleteNaming(tx, "person_id", [personId]);
  await clearName(tx, { personId });
  await clearUsername(tx, { personId });
  for (const { account, senderId } of await identitiesOf(tx, personId)) {
    await expireHandlesWithin(tx, account, senderId, LAST_REPLY_MS);
    await forgetStranger(tx, account, senderId);
  }
  await deleteItems(tx, { pattern: `{"type":"note","sentFor":{"id":"${personId}"}%` });
  for (const { id } of await selectGroupSessions(tx, {}))
    await addErasureTask(tx, id, { type: "group", personId, from: 0 });
  await addErasureTask(tx, null, { type: "scrub", merging: false });
  signals.stops.push({ session: PERSON, item: ERASED });
}
