// An old conversation as a session's log. Tool calls are left out: the model would copy tools that it no longer has.
import { clip, type LogEntry, type Speaker } from "@picofleet/protocol";
import type { Said } from "../plan.ts";

/** The model starts with at most so much, or its first turn would pay for summarising years. `recall` finds the rest. */
const LIVE_ENTRIES = 100;
const LIVE_CHARACTERS = 40_000;
const MAX_SUMMARY_LENGTH = 8000;

export interface Logged {
  entry: LogEntry;
  at: number;
}

export interface Voice {
  gateway: string;
  sender: string;
  person: Speaker;
  /** For messages without a time. */
  at: number;
}

/** Ends in a summary that keeps the newest turns in view. No turn is left open, so none is taken up again. */
export async function* transcribe(messages: AsyncIterable<Said>, voice: Voice): AsyncGenerator<Logged> {
  const { gateway, sender, person } = voice;
  let live: { entry: LogEntry; length: number; id?: string }[] = [];
  let [summary, at, count, isOpen] = ["", voice.at, 0, false];
  for await (const said of messages) {
    if (said.type === "summary") {
      summary = said.text;
      const from = live.findIndex(({ id }) => id !== undefined && id === said.keepsFrom);
      // A first message to keep that is not among these is a tool's, or older than all of them.
      live = said.keepsFrom === undefined ? [] : live.slice(Math.max(from, 0));
    }
    if (said.type !== "user" && said.type !== "assistant") continue;
    const { type, text, id } = said;
    at = Math.round(said.at ?? at);
    isOpen = type === "user";
    const entry: LogEntry = isOpen
      ? { type: "user", messageId: `imported-${count++}`, sender, person, sentAt: at, text }
      : { type: "assistant", text, calls: [], model: gateway };
    yield { entry, at };
    live.push({ entry, length: text.length, id });
    if (live.length > LIVE_ENTRIES) live.shift();
  }
  let characters = live.reduce((sum, { length }) => sum + length, 0);
  while (characters > LIVE_CHARACTERS) characters -= live.shift()?.length ?? 0;
  if (isOpen) yield { entry: { type: "end", reason: "stopped" }, at };
  const keeps = live.length + Number(isOpen && live.length > 0);
  const moved = `This conversation was moved here from ${gateway}, without its tool calls.`;
  const text = [moved, clip(summary, MAX_SUMMARY_LENGTH)].join("\n\n").trim();
  yield { entry: { type: "summary", text, keeps, facts: [] }, at };
}
