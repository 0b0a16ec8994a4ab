// What a commit adds to the records of the messages that it works on. A claim adds nothing, unless it follows a crash.
import type { OpenTurn } from "@picofleet/agent";
import { closesTurn, type InboxItem, type LogEntry, type TurnOutcome, type TurnStep } from "@picofleet/protocol";
import { addRecord, type ClaimedSession, newRecordId, type RecordChange, type Transaction } from "@picofleet/store";

/** One turn's part of a commit. */
export interface TurnChange extends RecordChange {
  records: string[];
}

/** An event that comes after its turn has ended begins one of its own. Call it before the entries are stored. */
export async function recordLateEvents(
  tx: Transaction,
  { id: sessionId, route, parentId, side }: ClaimedSession,
  turn: OpenTurn | undefined,
  append: LogEntry[],
): Promise<void> {
  if (parentId || side) return;
  let isOpen = turn !== undefined;
  for (const entry of append) {
    if (entry.type === "user" && entry.event && !isOpen) {
      const id = newRecordId();
      entry.record = id;
      await addRecord(tx, route, { id, source: "event", outcome: "open", personId: entry.person.id, sessionId });
    }
    isOpen = entry.type === "user" || (isOpen && !closesTurn(entry));
  }
}

/** First for the turn that was open, if one was. `parkedAfter` is the log, if the commit leaves its turn waiting. */
export function changesOf(
  turn: OpenTurn | undefined,
  taken: TurnStep[],
  append: LogEntry[],
  parkedAfter: LogEntry[] | undefined,
): TurnChange[] {
  let change: TurnChange = { records: turn?.messages.flatMap(({ record }) => record ?? []) ?? [], steps: [...taken] };
  const changes = [change];
  for (const entry of append) {
    if (entry.type === "user") {
      if (entry.record) change.records.push(entry.record);
      if (entry.event?.key.startsWith("approval:"))
        change.steps.push({ type: "approval", at: Date.now(), failure: entry.event.approved ? undefined : "refused" });
    } else if (closesTurn(entry)) {
      change.outcome = outcomeOf(entry, taken, turn);
      if (change.outcome !== "stopped") change.delivery = "pending";
      change = { records: [], steps: [] };
      changes.push(change);
    }
  }
  const awaiting = parkedAfter?.findLast((entry) => entry.type === "tool" && entry.awaits);
  if (awaiting?.type === "tool")
    change.steps.push({ type: "wait", at: Date.now(), name: awaiting.awaits?.[0]?.split(":")[0] });
  return changes.filter(({ records, steps, outcome }) => records.length > 0 && (outcome || steps.length > 0));
}

/** Those that are answered without a turn: `/new`, and a command with nothing to work on. */
export function answeredAtOnce(items: InboxItem[], append: LogEntry[]): { messageId: string; record: string }[] {
  return items.flatMap((item) => {
    if (item.type !== "user" && item.type !== "reset") return [];
    const { messageId, record } = item;
    const hasTurn = append.some((entry) => entry.type === "user" && entry.record === record);
    return messageId && record && !hasTurn ? { messageId, record } : [];
  });
}

function outcomeOf(closing: LogEntry, taken: TurnStep[], turn: OpenTurn | undefined): TurnOutcome {
  if (closing.type !== "end") return "answered";
  if (closing.reason === "stopped") return "stopped";
  const last = taken.at(-1);
  if (last?.type === "crash") return "crashed";
  if (last?.type === "budget") return "budget";
  if (turn?.unopened.length) return "attachment";
  return last?.failure && last.type !== "tool" ? "model" : "notice";
}
