// Deletes the start of a session's log, in whole turns. `log_length` stays, so no position is ever used again.
import { closesTurn, type Reply } from "@picofleet/protocol";
import { and, asc, eq, gt, lt, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { deleteBlob } from "../blobs.ts";
import { deleteTodosSavedIn } from "../sessions/todos.ts";
import { readLogBatch, unindex } from "./log.ts";

const SESSIONS_IN_A_PAGE = 500;
const COMPLETIONS_IN_A_BATCH = 200;
/** An image is up to some megabytes to free. A batch ends with the turn that reaches this many. */
const IMAGES_IN_A_BATCH = 8;

type Cut = { sessionId: string; to: number };

/** One probe of the log's primary key for each session, so a pass needs no index by age. */
const selectPage = statement(({ db, t: { sessions, log }, p, now }: Query<{ after: string; ageMs: number }>) => {
  const oldest = sql`select created_at from ${log} where session_id = sessions.id order by position limit 1`;
  return db
    .select({
      id: sessions.id,
      isOld: sql`case when (${oldest}) < ${now} - ${p.ageMs} then 1 else 0 end`.mapWith(Number),
    })
    .from(sessions)
    .where(gt(sessions.id, p.after))
    .orderBy(asc(sessions.id))
    .limit(SESSIONS_IN_A_PAGE);
});

const lockUnlessLocked = statement(({ db, t: { sessions }, p, now, skipLocked }: Query<{ sessionId: string }>) =>
  db
    .update(sessions)
    .set({ epoch: sessions.epoch })
    .where(sql`id in (select id from ${sessions} where id = ${p.sessionId} ${skipLocked})`)
    .returning({
      contextFrom: sessions.contextFrom,
      logLength: sessions.logLength,
      dueAt: sessions.dueAt,
      now: sql`${now}`.mapWith(Number),
    }),
);

const raiseContext = statement(({ db, t: { sessions }, p }: Query<Cut>) =>
  db
    .update(sessions)
    .set({ contextFrom: p.to })
    .where(and(eq(sessions.id, p.sessionId), lt(sessions.contextFrom, p.to))),
);

/** Waits for a search that is writing to the index, and makes one that has only read so far start again. */
const raiseMark = statement(({ db, t: { searchMarks }, p }: Query<Cut>) =>
  db
    .insert(searchMarks)
    .values({ sessionId: p.sessionId, indexedTo: p.to })
    .onConflictDoUpdate({
      target: searchMarks.sessionId,
      set: { indexedTo: p.to },
      setWhere: lt(searchMarks.indexedTo, p.to),
    }),
);

const deleteEntries = statement(({ db, t: { log }, p }: Query<Cut>) =>
  db.delete(log).where(and(eq(log.sessionId, p.sessionId), lt(log.position, p.to))),
);

const selectReplies = statement(({ db, t: { outbox }, p }: Query<{ sessionId: string }>) =>
  db.select({ reply: outbox.reply }).from(outbox).where(eq(outbox.sessionId, p.sessionId)),
);

const deleteExpiredCompletions = statement(({ db, t: { completions }, now }: Query) => {
  const some = sql`select id from ${completions} where expires_at < ${now} limit ${COMPLETIONS_IN_A_BATCH}`;
  return db.delete(completions).where(sql`id in (${some})`).returning({ id: completions.id });
});

/** Forgets some of the API's answers that no retry can ask for any more. False once there are none. */
export async function forgetOldCompletions(tx: Transaction): Promise<boolean> {
  return (await deleteExpiredCompletions(tx, {})).length > 0;
}

/** Those of one page of sessions whose oldest entry is over that age. `next` is where the next page starts, if any. */
export async function findOldHistory(
  tx: Transaction,
  ageMs: number,
  after: string,
): Promise<{ sessionIds: string[]; next: string | undefined }> {
  const page = await selectPage(tx, { after, ageMs });
  return { sessionIds: page.filter(({ isOld }) => isOld).map(({ id }) => id), next: page[SESSIONS_IN_A_PAGE - 1]?.id };
}

/** Deletes one batch. False if there is none for now, or somebody else has the session locked. */
export async function deleteOldHistory(tx: Transaction, sessionId: string, ageMs: number): Promise<boolean> {
  const [session] = await lockUnlessLocked(tx, { sessionId });
  if (!session) return false;
  // A worker holds the model's view in memory and writes `context_from` back, so a busy session keeps that part.
  const limit = session.dueAt === null ? session.logLength : session.contextFrom;
  const { to, images } = await planCut(tx, sessionId, limit, session.now - ageMs);
  if (to === 0) return false;

  const cut = { sessionId, to };
  // A worker's cached log is cut to this at its next claim.
  await raiseContext(tx, cut);
  await raiseMark(tx, cut);
  await unindex(tx, { ...cut, from: 0 });
  await deleteEntries(tx, cut);
  await deleteTodosSavedIn(tx, { ...cut, from: 0 });

  // A blob that a reply names is deleted with that reply.
  const replies = images.length > 0 ? await selectReplies(tx, { sessionId }) : [];
  const needed = new Set(replies.map(({ reply }) => (JSON.parse(reply) as Reply).file?.blob));
  for (const blob of images) if (!needed.has(blob)) await deleteBlob(tx, blob);
  return true;
}

/** Where the log may begin instead, or 0, and the images before that. What is left never starts inside a turn. */
async function planCut(
  tx: Transaction,
  sessionId: string,
  limit: number,
  cutoff: number,
): Promise<{ to: number; images: string[] }> {
  const images: string[] = [];
  let cut = { to: 0, images: [] as string[] };
  /** The latest place between turns. It holds unless the next message is a `/retry`, which needs the turn before. */
  let gap = cut;
  let isOpen = false;
  let isOld = true;
  for (let from = 0; cut.to === 0; ) {
    const batch = await readLogBatch(tx, sessionId, from);
    if (batch.length === 0) return gap;
    for (const { position, entry, createdAt } of batch) {
      isOld &&= createdAt < cutoff && position < limit;
      if (entry.type === "user" && !isOpen) {
        if (entry.command === "retry") gap = cut;
        cut = gap;
        isOpen = true;
      }
      if ((isOpen && !isOld) || cut.images.length >= IMAGES_IN_A_BATCH) return cut;
      if (entry.type === "opened" && entry.image) images.push(entry.image.blob);
      if (closesTurn(entry)) isOpen = false;
      if (isOld && !isOpen) gap = { to: position + 1, images: [...images] };
      from = position + 1;
    }
  }
  return cut;
}
