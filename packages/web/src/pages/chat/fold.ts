import type { ChatMessage } from "@picofleet/api";

/** As the router confirms an answer to a request. One with a reason stays a message of its own. */
const DECISION = /^`([^`]+)` (approved|denied) `[^`]+` \((\d+)\)\.$/;

export interface Folded extends ChatMessage {
  decision?: { by: string; isApproved: boolean };
}

/** The code of the request for approval that a message is. */
export function requestIn({ buttons }: ChatMessage): string | undefined {
  return /^\/approve (\d+)$/.exec(buttons?.[0]?.command ?? "")?.[1];
}

/** Shows the parts of a long reply as one, and a request with the decision that follows it. */
export function fold(messages: ChatMessage[]): Folded[] {
  const folded: Folded[] = [];
  for (const message of messages) {
    const before = folded.at(-1);
    const joined = before?.from === "assistant" && message.from === "assistant" && join(before, message);
    if (joined) folded.splice(-1, 1, joined);
    else folded.push(message);
  }
  return folded;
}

function join(before: Folded, { text, buttons, continues, steps }: ChatMessage): Folded | undefined {
  if (continues) return { ...before, text: `${before.text}\n\n${text}`, buttons, steps: [...before.steps, ...steps] };
  const [, by, verb, code] = DECISION.exec(text) ?? [];
  if (!by || code !== requestIn(before) || before.decision || steps.length > 0) return undefined;
  return { ...before, decision: { by, isApproved: verb === "approved" } };
}
