import type { Model } from "@picofleet/models";
import { type AssistantEntry, type LogEntry, Refusal, type StoredImage, type SummaryEntry } from "@picofleet/protocol";
import { buildRequest, imagesToShow, PROMPT_SHARE, type Prompt, roomFor, type SizedRequest } from "./build-request.ts";
import { withUniqueIds } from "./call-ids.ts";
import { callModel, type ModelCall, type ModelOutcome } from "./call-model.ts";
import { NO_MODEL } from "./failures.ts";
import type { OpenTurn } from "./open-turn.ts";
import { planCompaction } from "./plan-compaction.ts";
import { type Compaction, excerpt, summarise } from "./summarise.ts";
import { viewOf } from "./view.ts";

const CUT_OFF_MARK = "\n\n(The model's output limit cut this answer short.)";

export interface AskContext extends ModelCall {
  prompt: Prompt;
  cacheKey: string;
  /** The position in the whole session of the log's first entry. */
  offset: number;
  /** As Base64, by blob. One that is gone is left out. */
  loadImages(images: StoredImage[]): Promise<ReadonlyMap<string, string>>;
}

/** The model's response, or first a summary if the conversation has outgrown it. Throws a `Refusal` if all fail. */
export async function askModel(
  log: readonly LogEntry[],
  turn: OpenTurn,
  context: AskContext,
): Promise<AssistantEntry | SummaryEntry> {
  const { prompt, cacheKey } = context;
  const view = viewOf(log, context.offset);
  const compactionAt = (budget: number): Compaction => {
    const room = roomFor(prompt, budget);
    return { log, view, old: planCompaction(view, room), budget, room };
  };
  const build = async (model: Model, budget: number): Promise<SizedRequest> => {
    const images = await context.loadImages(imagesToShow(view, model.maxImages));
    return { ...buildRequest(prompt, view, { budget, images }), cacheKey, withoutCalls: turn.wrappingUp };
  };

  let compaction = compactionAt(budgetOf(context));
  const canCompact = (budget: number): boolean => compactionAt(budget).old.length > 0;
  let outcome = compaction.old.length > 0 ? undefined : await callModel(build, context, canCompact);
  if (outcome?.type === "too-long") compaction = compactionAt(outcome.budget);
  if (!outcome || outcome.type === "too-long") {
    const { entry } = await summarise(compaction, context);
    if (entry) return entry;
    // An outage must cost no context, so excerpts wait until the model has answered and still will not summarise.
    if (log.findLast((each) => each.type === "assistant")?.unsummarised) return excerpt(compaction);
    outcome = await callModel(build, context);
  }
  if (outcome.type !== "response") throw new Refusal(noticeFor(outcome, context));

  const { text, calls, cutOff, declined, replay, usage } = outcome.response;
  if (declined) throw new Refusal(text);
  const unsummarised = compaction.old.length > 0 || undefined;
  const entry = { type: "assistant", model: outcome.model.id, usage, unsummarised } as const;
  // Some servers ignore the request for words only.
  if (turn.wrappingUp && calls.length > 0) {
    const paused = `I paused after ${turn.modelCalls} steps without finishing. Say "continue" and I will go on.`;
    if (!text) throw new Refusal(paused);
    return { ...entry, text: `${text}\n\n${paused}`, calls: [] };
  }
  const marked = cutOff && calls.length === 0 ? text + CUT_OFF_MARK : text;
  // No arguments would pass for `{}`, and the call would run with its defaults. Half an object is refused.
  const last = calls.at(-1);
  const written = cutOff && last && !last.arguments.trim() ? calls.with(-1, { ...last, arguments: "{" }) : calls;
  return { ...entry, text: marked, calls: withUniqueIds(written, log), replay };
}

/** For `/compact`, which leaves nothing but the summary. */
export async function compactNow(log: readonly LogEntry[], focus: string, context: AskContext): Promise<SummaryEntry> {
  const view = viewOf(log, context.offset);
  const budget = budgetOf(context);
  const room = roomFor(context.prompt, budget);
  const { entry, failure } = await summarise({ log, view, old: view.rounds, budget, room, focus }, context);
  if (!entry || failure) throw new Refusal(failure);
  const saved = entry.facts.length > 0 ? ` Facts saved to memory: ${entry.facts.length}.` : "";
  return { ...entry, reply: `I have condensed this conversation, and can still search all of it.${saved}` };
}

/** Where the prompt is what does not fit, no new conversation would help. */
function noticeFor(outcome: Exclude<ModelOutcome, { type: "response" }>, context: AskContext): string {
  const isPromptsFault = context.prompt.tokens > budgetOf(context) * PROMPT_SHARE;
  if (outcome.type === "failure" && !(outcome.overflowed && isPromptsFault)) return outcome.notice;
  return (
    `I could not answer: my instructions and tools take about ${context.prompt.tokens} tokens, too many for this model. ` +
    "The operator needs to shorten the prompt files, or choose a model with a larger context_window."
  );
}

/** A fallback's smaller window says nothing about what the chat's own model can still see. */
function budgetOf({ models: [first] }: ModelCall): number {
  if (!first) throw new Refusal(NO_MODEL);
  return first.inputBudget;
}
