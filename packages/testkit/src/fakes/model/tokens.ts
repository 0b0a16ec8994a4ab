// Counts what a model would read, with OpenAI's o200k tokenizer standing in for every vendor's.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import type { Prompt } from "./request.ts";

const MESSAGE_TOKENS = 4;
const CALL_TOKENS = 8;
const IMAGE_TOKENS = 1600;
const MAX_REMEMBERED = 20_000;

/** Claude reads all the thinking that it is sent back. The others read it only where it led to a call. */
export type TokenCounter = (prompt: Prompt, tools: unknown, readsAllReasoning: boolean) => number;

/** A conversation repeats itself in every request, so each text is counted once. */
export function tokenCounter(): TokenCounter {
  const known = new Map<string, number>();
  function count(text = ""): number {
    if (known.size > MAX_REMEMBERED) known.clear();
    const tokens = known.get(text) ?? countTokens(text, { disallowedSpecial: new Set() });
    known.set(text, tokens);
    return tokens;
  }
  return (prompt, tools, readsAllReasoning) => {
    let tokens = count(prompt.system) + count(JSON.stringify(tools));
    for (const { text, calls, images = [], reasoning } of prompt.messages) {
      tokens += MESSAGE_TOKENS + count(text) + images.length * IMAGE_TOKENS;
      if (readsAllReasoning || calls.length > 0) tokens += count(reasoning);
      for (const call of calls) tokens += CALL_TOKENS + count(call.name) + count(call.arguments);
    }
    return tokens;
  };
}
