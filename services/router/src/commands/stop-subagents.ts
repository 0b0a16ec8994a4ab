import type { Signals } from "@picofleet/protocol";
import { addNote, dropSubagents, subagentHandle, subagentTree, type Transaction } from "@picofleet/store";

/** For a locked session: stops all its descendants, and cancels their approvals. Says how many were at work. */
export async function stopSubagents(tx: Transaction, sessionId: string, signals: Signals): Promise<number> {
  const stopped = await dropSubagents(tx, await subagentTree(tx, sessionId), sessionId, signals);
  if (stopped.length === 0) return 0;
  const handles = stopped.map(({ id }) => subagentHandle(id)).join(", ");
  await addNote(tx, sessionId, `the user stopped these subagents, so no answer will come from them: ${handles}.`);
  return stopped.length;
}
