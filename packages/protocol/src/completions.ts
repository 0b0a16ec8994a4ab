// A request to the OpenAI-compatible API. It brings its whole conversation, which can be larger than a message on
// the bus, so a console stores it and the envelope only names it. These shapes are on disk.
import * as z from "zod";
import type { Attachment } from "./chat.ts";
import type { Usage } from "./session-log.ts";
import type { Topic } from "./subjects.ts";

export interface CompletionRequest {
  agent: string;
  history: { role: "user" | "assistant"; text: string }[];
  /** The client's system messages, and what it wants of the answer's form. */
  instructions: string[];
  text: string;
  /** Each handle is the id of a blob of the turn's session. */
  attachments: Attachment[];
  withoutTools: boolean;
}

export interface CompletionResult {
  outcome: "answered" | "failed" | "over-budget" | "rate-limited" | "stopped";
  /** The answer, or why there is none. */
  text: string;
  /** A turn that called no tool can be run again without harm. */
  usedTools: boolean;
  /** Where the answer stood in the turn's log. */
  position?: number;
  usage?: Usage;
}

export const CompletionProgress = z.discriminatedUnion("type", [
  /** More of the text that will stand at `position`. It begins at 0 again when a model or a worker starts afresh. */
  z.object({ type: z.literal("text"), position: z.int(), from: z.int(), text: z.string() }),
  /** The result may have been stored. */
  z.object({ type: z.literal("ended") }),
]);
export type CompletionProgress = z.infer<typeof CompletionProgress>;

export function completionProgress(id: string): Topic<CompletionProgress> {
  return { subject: `picofleet.console.completion.${id}`, message: CompletionProgress };
}
