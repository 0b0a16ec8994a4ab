import {
  type Attachment,
  BudgetRefusal,
  type EndEntry,
  excessIn,
  type LogEntry,
  type OpenedEntry,
  Refusal,
  type ToolEntry,
  type ToolResult,
} from "@picofleet/protocol";
import { parseArguments } from "./arguments.ts";
import { type AskContext, askModel, compactNow } from "./ask-model.ts";
import { BRAKE_REFUSAL, ignoresBrake, isRepeating } from "./brake.ts";
import { type OpenTurn, type PendingCall, turnStart } from "./open-turn.ts";
import type { StepEntry } from "./settle.ts";

const MAX_CALLS_IN_A_RESPONSE = 64;
const WRAP_UP = "Call no more tools. Tell the user what you did, what you found, and what is left to do.";

export type ToolOutcome = Omit<ToolEntry, "type" | "index">;

export interface StepContext extends AskContext {
  maxModelCalls: number;
  /** Asked again for the same call after a crash, so it must not start one twice. */
  runTool(pending: PendingCall, args: Record<string, unknown>): Promise<ToolOutcome>;
  /** What memory holds for the turn's messages, if anything. */
  brief(): Promise<string | undefined>;
  /** Throws a `Refusal` if the turn may not go on. */
  check(): Promise<void>;
  openAttachment(attachment: Attachment): Promise<OpenedEntry>;
}

/** Does the next thing that the open turn needs. Rejects if the signal aborts. */
export async function takeStep(log: readonly LogEntry[], turn: OpenTurn, context: StepContext): Promise<StepEntry> {
  try {
    return await nextEntry(log, turn, context);
  } catch (error) {
    if (error instanceof BudgetRefusal) return { ...failure(error.message), overBudget: true };
    if (error instanceof Refusal) return failure(error.message);
    throw error;
  }
}

/** Ends the turn with a notice in the chat. The notice is never shown to the model as its own words. */
export function failure(notice: string): EndEntry {
  return { type: "end", reason: "failed", detail: notice };
}

async function nextEntry(log: readonly LogEntry[], turn: OpenTurn, context: StepContext): Promise<StepEntry> {
  await context.check();
  const sinceMessage = log.slice(log.lastIndexOf(turn.latest));
  if (turn.pending) {
    return { type: "tool", index: turn.pending.index, ...(await runPending(turn.pending, sinceMessage, context)) };
  }
  if (turn.latest.command === "compact") return compactNow(log, turn.latest.text, context);
  if (turn.unopened[0]) {
    const opened = await context.openAttachment(turn.unopened[0]);
    return opened.problem && !hasMoreToAnswer(log, turn) ? failure(opened.problem) : opened;
  }
  if (!turn.wrappingUp && turn.modelCalls >= context.maxModelCalls) {
    const text = `this turn has used its ${turn.modelCalls} steps. ${WRAP_UP} Add that "continue" makes you go on.`;
    return { type: "note", text, wrapUp: true };
  }
  if (!turn.wrappingUp && ignoresBrake(sinceMessage)) {
    return { type: "note", text: `you are repeating yourself. ${WRAP_UP}`, wrapUp: true };
  }
  const briefing = needsBriefing(sinceMessage) ? await context.brief() : undefined;
  return briefing ? { type: "note", text: briefing, briefing: true } : askModel(log, turn, context);
}

/** Once for each message, and again after a summary, which may have taken the last one in. */
function needsBriefing(sinceMessage: LogEntry[]): boolean {
  const since = sinceMessage.slice(sinceMessage.findLastIndex(({ type }) => type === "summary") + 1);
  return !since.some((entry) => entry.type === "assistant" || (entry.type === "note" && entry.briefing));
}

/** Besides the attachment that is being opened. */
function hasMoreToAnswer(log: readonly LogEntry[], { messages, unopened }: OpenTurn): boolean {
  const wasRead = (entry: LogEntry): boolean => entry.type === "opened" && !entry.problem;
  return unopened.length > 1 || messages.some(({ text }) => text.trim()) || log.slice(turnStart(log)).some(wasRead);
}

async function runPending(pending: PendingCall, sinceMessage: LogEntry[], context: StepContext): Promise<ToolOutcome> {
  const refuse = (why: string): ToolResult => ({ output: `Not run: ${why}`, isError: true });
  const earlier = sinceMessage.slice(sinceMessage.length - pending.index);
  if (earlier.some((entry) => entry.type === "tool" && entry.blocks)) {
    return refuse("an earlier call is waiting for approval. Make this one again afterwards, if it is still needed.");
  }
  if (isRepeating(sinceMessage, pending.call)) return { output: BRAKE_REFUSAL, isError: true };
  if (pending.index >= MAX_CALLS_IN_A_RESPONSE)
    return refuse(`at most ${MAX_CALLS_IN_A_RESPONSE} calls run at a time.`);
  const args = parseArguments(pending.call.arguments);
  if (args) return context.runTool(pending, args);
  const excess = excessIn(pending.call.arguments);
  const problem = excess ? `have ${excess}` : "were cut off or are not a JSON object";
  return refuse(`the arguments ${problem}. Send long content in smaller pieces.`);
}
