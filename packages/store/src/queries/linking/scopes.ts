// Gives one person's scope to another. If that one has a scope with the same agent, the two become one.
import { nameKey } from "@picofleet/protocol";
import { and, eq, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { moveNaming } from "../erasure/erase.ts";
import { deleteOwnExpert, readExperts, saveOwnExpert } from "../experts.ts";
import { unindex } from "../history/log.ts";
import { deleteJob, jobInSlot, jobsOf, replaceJob } from "../jobs/rows.ts";
import { addMemory, changeShelf, isOn, USER_FILE } from "../memory/rows.ts";
import { type OwnScope, rekeySessions } from "./chats.ts";

type Move = { from: string; into: string };

const selectScope = statement(({ db, t, p }: Query<{ key: string }>) =>
  db.select().from(t.scopes).where(eq(t.scopes.key, p.key)),
);

const updateScopeKey = statement(({ db, t, p }: Query<Move>) =>
  db.update(t.scopes).set({ key: p.into }).where(eq(t.scopes.key, p.from)),
);

const updateSlot = statement(({ db, t, p }: Query<Move>) =>
  db.update(t.jobs).set({ slot: p.into }).where(eq(t.jobs.slot, p.from)),
);

const updateMoves = statement(({ db, t, p }: Query<Move>) =>
  db.update(t.folderMoves).set({ intoKey: p.into }).where(eq(t.folderMoves.intoKey, p.from)),
);

const insertMove = statement(({ db, t, p, now }: Query<Move>) =>
  db.insert(t.folderMoves).values({ fromKey: p.from, intoKey: p.into, dueAt: now }),
);

const updateSessions = statement(({ db, t, p }: Query<Move & { shard: number }>) =>
  db.update(t.sessions).set({ scopeId: p.into, shard: p.shard }).where(eq(t.sessions.scopeId, p.from)),
);

const deleteMark = statement(({ db, t, p }: Query<{ sessionId: string }>) =>
  db.delete(t.searchMarks).where(eq(t.searchMarks.sessionId, p.sessionId)),
);

const takeUserFile = statement(({ db, t: { memories }, p }: Query<{ shelf: string }>) =>
  db
    .delete(memories)
    .where(and(isOn(p.shelf), eq(memories.digest, USER_FILE)))
    .returning({ text: memories.text }),
);

/** Those of `from` that `into` has too. With "learned", only those that were not asked for. */
const deleteTwins = statement(({ db, t, p }: Query<Move & { kind: string }>) => {
  const theirs = sql`select digest from ${t.memories} where ${isOn(p.into)}`;
  return db.delete(t.memories).where(sql`${isOn(p.from)} and kind like ${p.kind} and digest in (${theirs})`);
});

const renameClashes = statement(({ db, t, p }: Query<Move>) => {
  const theirs = sql`select short_id from ${t.memories} where ${isOn(p.into)}`;
  return db
    .update(t.memories)
    .set({ id: sql`short_id || '2'` })
    .where(sql`${isOn(p.from)} and short_id in (${theirs})`);
});

const moveMemories = statement(({ db, t, p }: Query<Move>) =>
  db.update(t.memories).set({ scopeId: p.into }).where(isOn(p.from)),
);

/** For a scope in which nothing is under way. */
export async function giveScope(tx: Transaction, scope: OwnScope, personId: string): Promise<void> {
  const key = JSON.stringify([scope.agent, personId]);
  const [other] = await selectScope(tx, { key });
  await rekeySessions(tx, scope, key);
  for (const job of await jobsOf(tx, { scopeId: scope.id }))
    await replaceJob(tx, { ...job, chat: key + job.chat.slice(scope.key.length) });
  await mergeHeartbeats(tx, { from: `scope:${scope.key}`, into: `scope:${key}` });
  await updateMoves(tx, { from: scope.key, into: key });
  if (!other) return void (await updateScopeKey(tx, { from: scope.key, into: key }));

  const move = { from: scope.id, into: other.id };
  await mergeMemories(tx, move);
  await renameClashingExperts(tx, scope.agent, move);
  // The index has each word under its scope. The next search builds it again.
  for (const { id: sessionId } of scope.sessions) {
    await deleteMark(tx, { sessionId });
    await unindex(tx, { sessionId, from: 0, to: Number.MAX_SAFE_INTEGER });
  }
  await updateSessions(tx, { ...move, shard: other.shard });
  await moveNaming(tx, "scope_id", move, ["sessions", "memories", "memory_shelves"]);
  // The scope's row stays until its files have moved, so that a backup takes them and an erasure finds them.
  await insertMove(tx, { from: scope.key, into: key });
}

async function mergeHeartbeats(tx: Transaction, slots: Move): Promise<void> {
  const [leaving, staying] = [await jobInSlot(tx, slots.from), await jobInSlot(tx, slots.into)];
  if (!leaving || !staying) return void (await updateSlot(tx, slots));
  await deleteJob(tx, leaving.id);
  const text = together([staying.text, leaving.text]);
  const { state, nextAt, reason } = staying.nextAt === null ? leaving : staying;
  await replaceJob(tx, { ...staying, state, nextAt, reason, text, ceiling: staying.ceiling ?? leaving.ceiling });
}

async function mergeMemories(tx: Transaction, { from, into }: Move): Promise<void> {
  for (const shelf of [from, into].sort()) await changeShelf(tx, shelf);
  const files = [...(await takeUserFile(tx, { shelf: into })), ...(await takeUserFile(tx, { shelf: from }))];
  await deleteTwins(tx, { from: into, into: from, kind: "learned" });
  await deleteTwins(tx, { from, into, kind: "%" });
  await renameClashes(tx, { from, into });
  await moveMemories(tx, { from, into });
  const text = together(files.map((file) => JSON.parse(file.text)));
  if (text) await addMemory(tx, into, { kind: "user", day: null, text });
}

async function renameClashingExperts(tx: Transaction, agent: string, { from, into }: Move): Promise<void> {
  const ownOf = async (scopeId: string) => (await readExperts(tx, { agent, scopeId })).own;
  const [leaving, staying] = [await ownOf(from), await ownOf(into)];
  const isAmong = (experts: typeof leaving, name: string): boolean =>
    experts.some(({ expert }) => nameKey(expert.name) === nameKey(name));
  for (const { expert, personId } of leaving.filter(({ expert }) => isAmong(staying, expert.name))) {
    let number = 2;
    while (isAmong([...leaving, ...staying], `${expert.name}-${number}`)) number++;
    await deleteOwnExpert(tx, from, expert.name);
    await saveOwnExpert(tx, from, { expert: { ...expert, name: `${expert.name}-${number}` }, personId });
  }
}

function together(texts: string[]): string {
  return [...new Set(texts)].join("\n\n");
}
