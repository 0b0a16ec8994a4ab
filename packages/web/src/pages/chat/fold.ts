import type { ChatMessage } from "@picofleet/api";

/** The code of the request for approval that a message is. */
export function requestIn({ approval, buttons }: ChatMessage): string | undefined {
  return buttons && approval?.code;
}

/** Shows the parts of a long reply as one, and a request with its decision. */
export function fold(messages: ChatMessage[]): ChatMessage[] {
  const folded: ChatMessage[] = [];
  for (const message of messages) {
    const { text, steps, buttons, approval, failed, continues } = message;
    const before = folded.at(-1);
    if (continues && before?.from === "assistant") {
      const joined = { text: `${before.text}\n\n${text}`, steps: [...before.steps, ...steps] };
      folded.splice(-1, 1, { ...before, ...joined, buttons, failed });
      continue;
    }
    const at = approval?.decision ? folded.findLastIndex((each) => requestIn(each) === approval.code) : -1;
    const request = folded[at];
    if (request) folded[at] = { ...request, approval };
    // It stays a message of its own if it tells more than the request's badge does.
    if (!request || approval?.decision?.reason || steps.length > 0) folded.push(message);
  }
  return folded;
}
