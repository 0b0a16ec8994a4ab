// What a call used: the provider's count where there is one, and otherwise an estimate.
import { estimateTokens } from "@picofleet/agent";
import { type Model, ModelError, type ModelRequest, type ModelResponse } from "@picofleet/models";
import type { Usage } from "@picofleet/protocol";
import type { Amount, Sound } from "@picofleet/usage";

/** No model takes more, and sums of this many stay exact. */
const MAX_TOKENS = 100_000_000;
const MAX_SECONDS = 86_400;
/** A recording's length may be unknown beforehand, and a call that holds nothing would pass for a free one. */
const LEAST_HELD = { seconds: 60, characters: 100 };

export const NO_TOKENS: Required<Usage> = {
  inputTokens: 0,
  cachedInputTokens: 0,
  cacheWriteTokens: 0,
  outputTokens: 0,
};

/** How a call ended. */
export type Ending<Result> = { result: Result } | { error: unknown };

export interface Counted {
  amount: Amount;
  estimated: boolean;
}

/** Whether a call that gave nothing had been taken on. One that the provider refused, or never got, is free. */
function wasBilled(error: unknown, signal: AbortSignal | undefined): boolean {
  if (error instanceof ModelError) return error.kind === "timeout" || error.kind === "empty";
  return signal?.aborted ?? false;
}

export function countChat(
  request: ModelRequest,
  ending: Ending<ModelResponse>,
  streamed: string,
  signal: AbortSignal,
): Counted | undefined {
  const failure = "error" in ending && ending.error instanceof ModelError ? ending.error : undefined;
  const reported = "result" in ending ? ending.result.usage : failure?.usage;
  const written =
    "result" in ending
      ? [ending.result.text, ...ending.result.calls.map((call) => call.name + call.arguments)]
      : [streamed];
  const estimateOutput = (): number => estimateTokens(written.join(""));

  // Some servers fill in zeros where they do not count.
  if (reported && reported.inputTokens > 0) {
    const amount = plausible(reported);
    // Output is counted at the end of a stream, which a failed call may not have reached.
    const outputTokens = failure ? Math.max(amount.outputTokens, estimateOutput()) : amount.outputTokens;
    return { amount: { ...amount, outputTokens }, estimated: outputTokens > amount.outputTokens };
  }
  if ("error" in ending && !streamed && !wasBilled(ending.error, signal)) return undefined;
  return { amount: { ...NO_TOKENS, inputTokens: inputOf(request), outputTokens: estimateOutput() }, estimated: true };
}

/** The longest answer, to input that is not cached or that is all written to the cache. */
export function mostOfChat({ entry, inputBudget }: Model, request: ModelRequest): Usage[] {
  const outputTokens = entry.max_tokens ?? entry.context_window - inputBudget;
  const usage = { ...NO_TOKENS, inputTokens: inputOf(request), outputTokens };
  return [usage, { ...usage, cacheWriteTokens: usage.inputTokens }];
}

export function countInput(
  estimate: number,
  ending: Ending<{ tokens: number | undefined }>,
  signal: AbortSignal,
): Counted | undefined {
  if ("error" in ending && !wasBilled(ending.error, signal)) return undefined;
  const reported = "result" in ending ? upTo(MAX_TOKENS, ending.result.tokens) : 0;
  return { amount: { ...NO_TOKENS, inputTokens: reported || Math.ceil(estimate) }, estimated: reported === 0 };
}

export function countSound(
  sound: Sound,
  ending: Ending<unknown>,
  signal: AbortSignal | undefined,
): Counted | undefined {
  if ("error" in ending && !wasBilled(ending.error, signal)) return undefined;
  return { amount: plausibleSound(sound), estimated: "error" in ending };
}

export function mostOfSound(sound: Sound): Sound {
  const { seconds = 0, characters } = plausibleSound(sound);
  if (characters === undefined) return { seconds: Math.max(seconds, LEAST_HELD.seconds) };
  return { characters: Math.max(characters, LEAST_HELD.characters) };
}

function inputOf({ tokens, system, messages }: ModelRequest): number {
  return Math.ceil(tokens ?? estimateTokens(system + messages.map(({ text }) => text).join("")));
}

/** Whatever a provider reports, nothing is negative, fractional, or a larger part than the whole. */
function plausible(usage: Usage): Required<Usage> {
  const inputTokens = upTo(MAX_TOKENS, usage.inputTokens);
  const cachedInputTokens = upTo(inputTokens, usage.cachedInputTokens);
  const cacheWriteTokens = upTo(inputTokens - cachedInputTokens, usage.cacheWriteTokens);
  return { inputTokens, cachedInputTokens, cacheWriteTokens, outputTokens: upTo(MAX_TOKENS, usage.outputTokens) };
}

function plausibleSound({ seconds, characters }: Sound): Sound {
  return characters === undefined ? { seconds: upTo(MAX_SECONDS, seconds) } : { characters };
}

function upTo(most: number, count = 0): number {
  return count > 0 ? Math.min(most, Math.ceil(count)) : 0;
}
