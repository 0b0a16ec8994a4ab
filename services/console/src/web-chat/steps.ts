// Tool calls are shown from the session's log, so they cost a turn no commit and outlast any reload.
import type { ChatStep } from "@picofleet/api";
import { type AssistantEntry, clip, type ToolCall, type ToolEntry } from "@picofleet/protocol";
import { approvalKey, readLogRange, type StoredEntry, type Transaction } from "@picofleet/store";
import { progressOf, readWebPreview, type WebPreview } from "@picofleet/store/console/web-chat";
import { summarizeCall } from "@picofleet/tools";

/** Of a longer stretch between two messages, only the end is shown. */
const MAX_ENTRIES = 160;
const MAX_REMARK_LENGTH = 8000;

export type CallStep = Extract<ChatStep, { type: "call" }>;

export interface Steps {
  /** They will not change any more, and lie before the position `through`. */
  ended: ChatStep[];
  through: number;
  /** The round of calls that is under way. */
  open: ChatStep[];
  preview: WebPreview | undefined;
  previewsFrom: number;
}

export async function readSteps(tx: Transaction, sessionId: string, from: number): Promise<Steps> {
  const { logLength } = await progressOf(tx, sessionId);
  const entries = await readLogRange(tx, sessionId, Math.max(from, logLength - MAX_ENTRIES), logLength - 1);
  const preview = await readWebPreview(tx, sessionId);
  const steps = { ended: [] as ChatStep[], through: logLength, open: [] as ChatStep[] };
  for (const [at, { position, entry }] of entries.entries()) {
    if (entry.type === "end" && entry.reason === "stopped") {
      if (preview?.position === position) steps.ended.push({ type: "text", text: preview.text });
      steps.ended.push({ type: "stopped" });
    }
    if (entry.type !== "assistant" || entry.calls.length === 0) continue;
    const results = resultsIn(entries.slice(at + 1));
    const isOpen = results.length < entry.calls.length && at + results.length === entries.length - 1;
    (isOpen ? steps.open : steps.ended).push(...roundOf(entry, position, results, isOpen));
    if (isOpen) steps.through = position;
  }
  // An answer's preview stays while the answer is on its way to the chat.
  const last = entries.at(-1)?.entry;
  const previewsFrom = logLength - Number(last?.type === "assistant" && last.calls.length === 0);
  return { ...steps, previewsFrom, preview: preview && preview.position >= previewsFrom ? preview : undefined };
}

/** The results at the start of what follows a response. */
export function resultsIn(following: StoredEntry[]): ToolEntry[] {
  const end = following.findIndex(({ entry }) => entry.type !== "tool");
  return following.slice(0, end < 0 ? undefined : end).map(({ entry }) => entry as ToolEntry);
}

function roundOf({ text, calls }: AssistantEntry, position: number, results: ToolEntry[], isOpen: boolean): ChatStep[] {
  const steps: ChatStep[] = text.trim() ? [{ type: "text", text: clip(text, MAX_REMARK_LENGTH) }] : [];
  for (const [index, call] of calls.entries()) {
    const result = results[index];
    // The request shows it, and once it is approved it is in the log again.
    if (result?.awaits?.some((key) => key.startsWith(approvalKey("")))) continue;
    const pending = index === results.length ? "running" : "waiting";
    const state = result ? (result.isError ? "failed" : "done") : isOpen ? pending : "stopped";
    steps.push({ type: "call", position, index, ...describeCall(call), state });
  }
  return steps;
}

/** A tool that is not listed is called through `use_tool`, and is shown under its own name. */
function describeCall(call: ToolCall): { name: string; summary: string } {
  const given = fieldsOf(call.arguments);
  const [name, args] = call.name === "use_tool" ? [String(given.name), fieldsOf(given.arguments)] : [call.name, given];
  return { name: clip(name, 100), summary: summarizeCall(name, args) };
}

function fieldsOf(written: unknown): Record<string, unknown> {
  try {
    return Object(typeof written === "string" ? JSON.parse(written) : written);
  } catch {
    return {};
  }
}
