import type { Signals } from "@picofleet/protocol";
import {
  addNote,
  cancelApprovals,
  dropSubagents,
  type LockedSession,
  sendToSession,
  subagentHandle,
  subagentTree,
  type Transaction,
} from "@picofleet/store";
import type { Routing } from "../inbound/routing.ts";

/** False if nothing was under way. */
export async function stop(
  { tx, envelope, signals }: Routing,
  session: LockedSession,
  personId: string,
): Promise<boolean> {
  const others = (await stopSubagents(tx, session.id, signals)) + (await cancelApprovals(tx, session.id, personId));
  if (session.busy) await sendToSession(tx, session.id, { type: "stop" }, signals);
  if (session.busy || others > 0) return true;
  // Somebody who stops their own turn does not mean a job that happens to be running too.
  const { stopSideTurns } = await import("@picofleet/store/jobs");
  return (await stopSideTurns(tx, session.scopeId, envelope.route, signals)) > 0;
}

/** For a locked session: stops all its descendants, and cancels their approvals. Says how many were at work. */
export async function stopSubagents(tx: Transaction, sessionId: string, signals: Signals): Promise<number> {
  const stopped = await dropSubagents(tx, await subagentTree(tx, sessionId), sessionId, signals);
  if (stopped.length === 0) return 0;
  const handles = stopped.map(({ id }) => subagentHandle(id)).join(", ");
  await addNote(tx, sessionId, `the user stopped these subagents, so no answer will come from them: ${handles}.`);
  return stopped.length;
}
