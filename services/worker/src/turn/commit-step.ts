import { obsoleteEntries, openTurn, type Said, settle } from "@picofleet/agent";
import {
  asCodeSpan,
  type Commit,
  closesTurn,
  type LogEntry,
  noSignals,
  passesFilters,
  type Reply,
  type Signals,
  type TurnStep,
  WEB_ACCOUNT,
} from "@picofleet/protocol";
import {
  addReply,
  appendToLog,
  type ClaimedSession,
  changeRecords,
  ownBudgetOf,
  readInbox,
  removeFromInbox,
  saveFacts,
  saveProgress,
  type Transaction,
} from "@picofleet/store";
import { reportToParent } from "../subagents/ending.ts";
import { callKey } from "../tools/executor-client.ts";
import type { Persona } from "./personas.ts";
import { answeredAtOnce, changesOf, recordLateEvents } from "./record-commit.ts";
import type { Step } from "./run-step.ts";

/** A session as it stands in the database. */
export interface SessionState {
  session: ClaimedSession;
  /** The entries from `session.contextFrom` on. */
  log: readonly LogEntry[];
  persona: Persona;
  /** The id of the last inbox item taken. A stop at or below it has been obeyed. */
  takenThrough: number;
  /** True if the preview shows only a sign of work, which a stopped turn must not leave behind. */
  showsSign?: boolean;
  /** Whether the open turn's latest speaker has limits that are not in the config. */
  hasOwnBudget?: boolean;
}

export interface Committed extends SessionState {
  signals: Signals;
  /** True if the session has been released, since it has nothing to do for now. */
  idle: boolean;
  /** How the turn ended, if it did. The next may already have begun. */
  outcome: "answered" | "stopped" | "failed" | undefined;
  /** Whether a worker has died during that turn. */
  takenOver: boolean;
  /** The key of a tool call that may still be running, although nothing waits for it any more. */
  abandoned: string | undefined;
}

/** A step that was cut short counts as an answer, since it mostly ends its turn. */
export function commitOf(step: Step | undefined): Commit {
  if (!step || closesTurn(step.entry)) return "answer";
  return step.entry.type === "assistant" ? "response" : "result";
}

/**
 * For a locked session. The step, the messages that arrived meanwhile, the reply and the release of the
 * lease are written together, so a crash leaves all of them or none.
 */
export async function commitStep(
  tx: Transaction,
  { session, log, persona, takenThrough, showsSign }: SessionState,
  step: Step | undefined,
  owner: string,
  timeline: TurnStep[] = [],
): Promise<Committed> {
  const inbox = await readInbox(tx, session.id);
  const items = inbox.map(({ item }) => item);
  const { append, taken, replies, turnEnded, idle } = settle(log, step?.entry, items, persona.settings);

  const lastTaken = inbox[taken - 1]?.id;
  if (lastTaken !== undefined) await removeFromInbox(tx, session.id, lastTaken);
  const turn = openTurn(log);
  await recordLateEvents(tx, session, turn, append);
  await appendToLog(tx, session.id, session.logLength, append);

  const kept = step?.entry === append[0] ? step : undefined;
  // An outsider's payload would otherwise reach the memory through a summary, with no mark on it.
  if (kept?.entry.type === "summary" && passesFilters(session.restrictions.tools, "memory"))
    await saveFacts(tx, session.scopeId, kept.entry.facts);
  const signals = noSignals();
  for (const write of kept?.effects?.writes ?? []) await write(tx, signals);

  const grown = [...log, ...append];
  const outcome = outcomeOf(append);
  const open = openTurn(grown);
  const parked = idle && open !== undefined;
  const ending = turn && replies.find(({ endsTurn }) => endsTurn);
  const changes = changesOf(turn, timeline, append, parked ? grown : undefined);
  const closed = changes.find((change) => change.outcome);
  if (ending) ending.records = closed?.records;
  for (const { messageId, record } of answeredAtOnce(items.slice(0, taken), append)) {
    const reply = replies.find(({ answers }) => answers.includes(messageId));
    if (reply) reply.records = [record];
    changes.push({ records: [record], steps: [], outcome: "answered", delivery: "pending" });
  }
  const previewId = session.previewId ?? undefined;
  const toChat: Omit<Reply, "route">[] = [];
  // The model's words in a preview stay as they are, but a sign of work would be untrue from now on.
  if (showsSign && previewId && (outcome === "stopped" || (parked && !outcome))) {
    toChat.push({ markdown: outcome ? "(stopped)" : "(waiting)", answers: [], previewId });
  }
  if (!session.parentId && !session.side)
    toChat.push(
      ...replies.map((said) => asReply(said, said === ending && outcome !== "stopped" ? previewId : undefined)),
    );
  else if (outcome && session.parentId)
    await reportToParent(tx, session, { outcome, markdown: ending?.markdown ?? "" }, signals);
  for (const reply of kept?.effects?.replies ?? []) toChat.push({ ...reply, answers: [], trace: turn?.latest.trace });
  // The web chat shows each topic apart.
  const leftTopic = session.route.account !== WEB_ACCOUNT && session.leftTopic;
  const label = leftTopic ? `From the topic ${asCodeSpan(leftTopic)}:\n\n` : "";
  for (const reply of toChat) {
    const markdown = reply.markdown && label + reply.markdown;
    signals.chats.push(await addReply(tx, { ...reply, markdown, route: session.route }, session.id));
  }

  if (session.side) {
    const said = kept?.effects?.replies ?? [];
    const end = outcome && { outcome, markdown: ending?.markdown ?? "", records: closed?.records };
    const { reportSideStep } = await import("../jobs/ending.ts");
    const hasSpoken = await reportSideStep(tx, { ...session, side: session.side }, said, end, signals);
    // The API's answer is stored for its client, and passes through no outbox.
    if (closed?.delivery && session.side.completion) closed.delivery = "sent";
    else if (closed && !hasSpoken) {
      closed.delivery = undefined;
      if (closed.outcome === "answered") closed.outcome = "silent";
    }
  }
  for (const change of changes) await changeRecords(tx, change.records, change);

  const dropped = append.some(({ type }) => type === "reset" || type === "summary") ? obsoleteEntries(grown) : 0;
  const progress = {
    logLength: session.logLength + append.length,
    contextFrom: session.contextFrom + dropped,
    crashes: turnEnded || idle ? 0 : session.crashes,
    previewId: turnEnded || parked ? null : session.previewId,
    parked: Number(parked),
  };
  await saveProgress(tx, session.id, progress, idle ? null : owner);

  const unfinished = append.length > 0 && step?.entry.type !== "tool" ? turn?.pending : undefined;
  return {
    session: { ...session, ...progress },
    log: grown.slice(dropped),
    persona,
    takenThrough: lastTaken ?? takenThrough,
    signals,
    // A side turn's session is deleted at its end, with any turn that a late event has opened in it.
    idle: idle || (session.side !== undefined && outcome !== undefined),
    outcome,
    hasOwnBudget: open && !idle && (await ownBudgetOf(tx, open.latest.person.id)) !== undefined,
    takenOver: session.crashes > 0,
    abandoned: unfinished && callKey(session, unfinished),
  };
}

function asReply({ endsTurn, ...reply }: Said, previewId: string | undefined): Omit<Reply, "route"> {
  return { ...reply, previewId };
}

/** A reset on its own closes no turn. */
function outcomeOf(appended: LogEntry[]): Committed["outcome"] {
  const closing = appended.find(closesTurn);
  if (closing?.type === "end") return closing.reason;
  return closing && closing.type !== "reset" ? "answered" : undefined;
}
