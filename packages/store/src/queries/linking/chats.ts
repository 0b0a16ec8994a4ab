// A person's scopes and chats, for whoever gives them to another person or takes a chat away.
import { chatKey, type Route, type Signals } from "@picofleet/protocol";
import { eq } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { cancelApprovals } from "../approvals/requests.ts";
import { lockAll } from "../erasure/erase.ts";
import { newId } from "../ids.ts";
import { findChat, RETIRED } from "../jobs/people.ts";
import { deleteJob, jobsOf, replaceJob } from "../jobs/rows.ts";
import { type OwnScopeRow, scopesOf } from "../own-scopes.ts";
import { sendToSession } from "../sessions/inbox.ts";
import { chatSessionKey, lockChat } from "../sessions/side-turns.ts";
import { dropSubagents, subagentTree } from "../sessions/subagents.ts";

export interface OwnScope extends OwnScopeRow {
  agent: string;
  /** They are locked. */
  sessions: OwnSession[];
}

interface OwnSession {
  id: string;
  key: string;
  route: Route;
  parentId: string | null;
  isBusy: boolean;
}

type Rekeying = { from: string; to: string };

const lockSessions = statement(({ db, t: { sessions }, p }: Query<{ scopeId: string }>) => {
  const { id, key, route, parentId, dueAt, parked } = sessions;
  return db
    .update(sessions)
    .set({ epoch: sessions.epoch })
    .where(eq(sessions.scopeId, p.scopeId))
    .returning({ id, key, route, parentId, dueAt, parked });
});

const updateKey = statement(({ db, t, p }: Query<Rekeying>) =>
  db.update(t.sessions).set({ key: p.to }).where(eq(t.sessions.key, p.from)),
);

const updateTopics = statement(({ db, t, p }: Query<Rekeying>) =>
  db.update(t.topics).set({ chat: p.to }).where(eq(t.topics.chat, p.from)),
);

const deleteUnsent = statement(({ db, t, p }: Query<{ chat: string }>) =>
  db.delete(t.outbox).where(eq(t.outbox.chat, p.chat)),
);

/** One for each agent that they have written to directly. */
export async function lockScopesOf(tx: Transaction, personId: string): Promise<OwnScope[]> {
  const scopes: OwnScope[] = [];
  for (const scope of await scopesOf(tx, personId)) {
    const [agent = ""] = JSON.parse(scope.key) as string[];
    const sessions = (await lockAll(() => lockSessions(tx, { scopeId: scope.id }))).map(
      ({ route, dueAt, parked, ...session }) => ({
        ...session,
        route: JSON.parse(route),
        isBusy: dueAt !== null || parked === 1,
      }),
    );
    scopes.push({ ...scope, agent, sessions });
  }
  return scopes;
}

/** Puts `prefix` in the place of the scope's key, with which a chat's and a topic's keys begin. */
export async function rekeySessions(tx: Transaction, scope: OwnScope, prefix: string): Promise<void> {
  for (const { key: from } of scope.sessions.filter(({ key }) => key.startsWith(scope.key))) {
    const to = prefix + from.slice(scope.key.length);
    await updateKey(tx, { from, to });
    await updateTopics(tx, { from, to });
  }
}

/** Subagents are dropped and not stopped, since word of a stop would start a turn in their parent. */
export async function stopWork(tx: Transaction, sessions: OwnSession[], signals: Signals): Promise<void> {
  if (!sessions.some(({ isBusy }) => isBusy)) return;
  for (const { id, isBusy } of sessions.filter(({ parentId }) => parentId === null)) {
    await dropSubagents(tx, await subagentTree(tx, id), id, signals);
    await cancelApprovals(tx, id);
    if (isBusy) await sendToSession(tx, id, { type: "stop" }, signals);
  }
}

/** Their history stays in the scope, under keys that no message, job or request for approval finds. */
export async function retireChats(
  tx: Transaction,
  scope: OwnScope,
  accounts: string[],
  signals: Signals,
): Promise<void> {
  const sessions = scope.sessions.filter(({ route }) => accounts.includes(route.account));
  await stopWork(tx, sessions, signals);
  for (const { route } of sessions) await deleteUnsent(tx, { chat: chatKey(route.account, route.chat) });
  await rekeySessions(tx, { ...scope, sessions }, scope.key + JSON.stringify([RETIRED, newId()]));
}

/** A job whose chat is retired goes to another of the person's, or else is paused. */
export async function rehomeStrandedJobs(tx: Transaction, personId: string): Promise<void> {
  for (const job of await jobsOf(tx, { personId })) {
    if (job.route.chat.kind !== "direct" || (await lockChat(tx, job.chat))) continue;
    const route = (await findChat(tx, job.agent, [personId]))?.route;
    if (route) await replaceJob(tx, { ...job, route, chat: await chatSessionKey(tx, job.scopeId, route) });
    // The scheduler makes the workspace's heartbeat again once an owner has a chat.
    else if (job.slot?.startsWith("workspace:")) await deleteJob(tx, job.id);
    else if (job.state === "active")
      await replaceJob(tx, { ...job, state: "paused", nextAt: null, reason: "its chat was unlinked" });
  }
}
