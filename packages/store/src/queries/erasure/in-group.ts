// Takes a person out of a group's log. Entries are emptied in place, since positions are never used again or skipped.
import { closesTurn, type LogEntry } from "@picofleet/protocol";
import { and, eq, gte, like, lt, min, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { deleteBlob } from "../blobs.ts";
import { readLogBatch, unindex } from "../history/log.ts";
import { changeShelf, digestOf, isOn, tidy } from "../memory/rows.ts";
import { readInbox } from "../sessions/inbox.ts";
import { deleteTodosSavedIn } from "../sessions/todos.ts";
import type { ErasureTask } from "./erase.ts";

const ENTRIES_IN_A_LOOK = 1000;

type GroupTask = Extract<ErasureTask, { type: "group" }>;
type Session = { sessionId: string };

const lockSession = statement(({ db, t: { sessions }, p }: Query<Session>) =>
  db
    .update(sessions)
    .set({ epoch: sessions.epoch })
    .where(eq(sessions.id, p.sessionId))
    .returning({ scopeId: sessions.scopeId, logLength: sessions.logLength, dueAt: sessions.dueAt }),
);

const selectFirst = statement(({ db, t: { log }, p }: Query<Session & { from: number; to: number; pattern: string }>) =>
  db
    .select({ position: min(log.position) })
    .from(log)
    .where(
      and(
        eq(log.sessionId, p.sessionId),
        gte(log.position, p.from),
        lt(log.position, p.to),
        like(log.entry, p.pattern),
      ),
    ),
);

/** A turn that waits for one of these holds no worker. A subagent of theirs has yet to bring its answer, too. */
const selectAwaited = statement(({ db, t: { sessions, approvals, subagents }, p, now }: Query<Session>) => {
  const approval = sql`select 1 from ${approvals} where session_id = ${p.sessionId} and expires_at > ${now}`;
  const subagent = sql`select 1 from ${subagents} where ${p.sessionId} in (root_id, session_id) and deadline > ${now}`;
  return db
    .select({ id: sessions.id })
    .from(sessions)
    .where(sql`id = ${p.sessionId} and (exists (${approval}) or exists (${subagent}))`);
});

const startAfresh = statement(({ db, t: { sessions }, p }: Query<Session>) =>
  db.update(sessions).set({ contextFrom: sessions.logLength, parked: 0 }).where(eq(sessions.id, p.sessionId)),
);

const updateEntry = statement(({ db, t: { log }, p }: Query<Session & { position: number; entry: string }>) =>
  db
    .update(log)
    .set({ entry: p.entry })
    .where(and(eq(log.sessionId, p.sessionId), eq(log.position, p.position))),
);

const deleteLearned = statement(({ db, t: { memories }, p }: Query<{ scopeId: string; digest: string }>) =>
  db.delete(memories).where(and(isOn(p.scopeId), eq(memories.digest, p.digest), eq(memories.kind, "learned"))),
);

/** Does one batch, and gives what is left. It has to `wait` for the end of a turn, whose worker holds the log. */
export async function eraseSomeInGroup(
  tx: Transaction,
  sessionId: string,
  task: GroupTask,
): Promise<GroupTask | "wait" | undefined> {
  const [session] = await lockSession(tx, { sessionId });
  if (!session) return undefined;
  const { personId, from, until } = task;
  if (until !== undefined) return emptyBatch(tx, { sessionId, scopeId: session.scopeId }, { ...task, until });

  const to = from + ENTRIES_IN_A_LOOK;
  const first = (await selectFirst(tx, { sessionId, from, to, pattern: `%"id":"${personId}"%` }))[0]?.position ?? null;
  if (first === null) {
    if (to < session.logLength) return { ...task, from: to };
    const inbox = await readInbox(tx, sessionId);
    return inbox.some(({ item }) => item.type === "user" && item.person.id === personId) ? "wait" : undefined;
  }
  if (session.dueAt !== null || (await selectAwaited(tx, { sessionId })).length > 0) return "wait";
  // What the model sees may hold their words anywhere, and workers have copies of it, which this cuts off.
  await startAfresh(tx, { sessionId });
  return { ...task, from: first, until: session.logLength };
}

/** Their messages go, with the rest of those turns but for other people's messages, and every later summary. */
async function emptyBatch(
  tx: Transaction,
  { sessionId, scopeId }: Session & { scopeId: string },
  task: GroupTask & { until: number },
): Promise<GroupTask | undefined> {
  let { from, inTurn = false } = task;
  const batch = (await readLogBatch(tx, sessionId, from)).filter(({ position }) => position < task.until);
  for (const { position, entry } of batch) {
    const isTheirs = entry.type === "user" && entry.person.id === task.personId;
    inTurn ||= isTheirs;
    const mayQuote = entry.type === "note" && (entry.briefing || entry.sentFor?.id === task.personId);
    if (entry.type === "user" ? isTheirs : inTurn || mayQuote || entry.type === "summary") {
      const empty: LogEntry = closesTurn(entry) ? { type: "end", reason: "stopped" } : { type: "note", text: "" };
      await updateEntry(tx, { sessionId, position, entry: JSON.stringify(empty) });
      const stretch = { sessionId, from: position, to: position + 1 };
      await unindex(tx, stretch);
      if (entry.type === "tool") await deleteTodosSavedIn(tx, stretch);
      if (entry.type === "opened" && entry.image) await deleteBlob(tx, entry.image.blob);
      if (entry.type === "summary") await unlearn(tx, scopeId, entry.facts);
    } else if (entry.type === "user" && entry.quote) {
      // A quote does not say whose words it holds, other than by a name.
      await updateEntry(tx, { sessionId, position, entry: JSON.stringify({ ...entry, quote: undefined }) });
    }
    if (closesTurn(entry)) inTurn = false;
    from = position + 1;
  }
  return batch.length > 0 ? { ...task, from, inTurn } : undefined;
}

async function unlearn(tx: Transaction, scopeId: string, facts: string[]): Promise<void> {
  if (facts.length > 0) await changeShelf(tx, scopeId);
  for (const fact of facts) {
    await deleteLearned(tx, { scopeId, digest: digestOf({ kind: "learned", day: null, text: tidy(fact) }) });
  }
}
