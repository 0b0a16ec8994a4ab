// What the model sees of a log. An entry always gives the same bytes, which keeps a request's prefix cacheable.
import type { Message } from "@picofleet/models";
import { type AssistantEntry, closesTurn, type LogEntry, type StoredImage, type UserEntry } from "@picofleet/protocol";
import { parseArguments } from "./arguments.ts";
import { turnStart } from "./open-turn.ts";
import { messageTokens } from "./tokens.ts";

export const OUTCOME_UNKNOWN =
  "Interrupted, outcome unknown: this call may or may not have taken effect. Check before repeating it.";
/** What the providers charge for an image of the largest size that they look at. */
export const IMAGE_TOKENS = 1600;

/** Messages that are kept or dropped together: one entry, or a response with the results of its calls. */
export interface Round {
  /** Where in the log it begins. Its later messages are the entries that follow. */
  at: number;
  messages: Message[];
  image?: StoredImage;
  /** Its image included. */
  tokens: number;
  /** True for the last round of a turn. */
  closes: boolean;
}

export interface View {
  /** Stands for all that came before the rounds. */
  summary: (Round & { text: string }) | undefined;
  /** The open turn's messages, if the summary has taken them in. They are shown until the turn ends. */
  task: Round[];
  rounds: Round[];
  /** The position in the whole session of the log's first entry. */
  offset: number;
}

/** By a round's last entry, which never changes. A long chat is thus not counted again for every request. */
const sizes = new WeakMap<LogEntry, number>();

export function viewOf(log: readonly LogEntry[], offset = 0): View {
  const { summaryAt, from } = boundsOf(log);
  const rounds = roundsFrom(log, from);
  const entry = log[summaryAt];
  if (entry?.type !== "summary") return { summary: undefined, task: [], rounds, offset };

  const text = `[System note: a summary of the conversation so far. The recall tool searches all of it.]\n${entry.text}`;
  const summary = { ...roundOf(log, summaryAt, entry, [{ role: "user", text }]), text: entry.text };
  const start = taskStart(log);
  const task = log.slice(start, from).flatMap((said, index) => {
    const messages = said.type === "user" ? messagesOf(said, start + index, log) : [];
    return messages.length > 0 ? roundOf(log, start + index, said, messages) : [];
  });
  return { summary, task, rounds, offset };
}

/** How many entries at the start of the log will never be needed again. */
export function obsoleteEntries(log: readonly LogEntry[]): number {
  const { summaryAt, from } = boundsOf(log);
  return summaryAt < 0 ? from : Math.min(from, taskStart(log.slice(0, summaryAt)));
}

function roundsFrom(log: readonly LogEntry[], from: number): Round[] {
  const rounds: Round[] = [];
  /** While a command's turn is open and no message has joined it: what is shown if it comes to nothing. */
  let instead: Round[] | undefined;
  for (let at = from, entry = log[at]; entry; entry = log[++at]) {
    if (entry.type === "user") instead = entry.command === "retry" ? takeLastEnding(rounds) : entry.command && [];
    const messages = messagesOf(entry, at, log);
    if (entry.type === "end" && instead) rounds.push(...instead.map((round) => ({ ...round, at })));
    else if (messages.length > 0) rounds.push(roundOf(log, at, entry, messages));
    if (closesTurn(entry)) instead = undefined;
  }
  return rounds;
}

/** At a retry the model takes the last turn up again from just before its answer, or its failure. */
function takeLastEnding(rounds: Round[]): Round[] | undefined {
  const last = rounds.findLastIndex((round) => round.closes);
  return last < 0 ? undefined : rounds.splice(last, 1);
}

/** Where the open turn began, or the turn that it retries. */
export function taskStart(log: readonly LogEntry[]): number {
  for (let start = turnStart(log); ; start = turnStart(log.slice(0, start - 1))) {
    const isRetry = log.slice(start).find((entry) => entry.type === "user")?.command === "retry";
    const ending = log[start - 1]?.type;
    if (!isRetry || (ending !== "assistant" && ending !== "end")) return start;
  }
}

export function tokensIn(rounds: readonly Round[]): number {
  return rounds.reduce((tokens, round) => tokens + round.tokens, 0);
}

export function systemNote(text: string): Message {
  return { role: "user", text: `[System note: ${text}]` };
}

function boundsOf(log: readonly LogEntry[]): { summaryAt: number; from: number } {
  const at = log.findLastIndex(({ type }) => type === "reset" || type === "summary");
  const entry = log[at];
  return entry?.type === "summary"
    ? { summaryAt: at, from: Math.max(0, at - entry.keeps) }
    : { summaryAt: -1, from: at + 1 };
}

function roundOf(log: readonly LogEntry[], at: number, entry: LogEntry, messages: Message[]): Round {
  const image = entry.type === "opened" ? entry.image : undefined;
  let end = at;
  while (entry.type === "assistant" && log[end + 1]?.type === "tool") end++;
  const key = log[end] ?? entry;
  let tokens = sizes.get(key);
  if (tokens === undefined) {
    tokens = messages.reduce((sum, message) => sum + messageTokens(message), image ? IMAGE_TOKENS : 0);
    sizes.set(key, tokens);
  }
  return { at, messages, image, tokens, closes: closesTurn(entry) };
}

function messagesOf(entry: LogEntry, at: number, log: readonly LogEntry[]): Message[] {
  switch (entry.type) {
    case "user":
      if (entry.event) return [{ role: "user", text: `[System note: no person wrote this message.]\n${entry.text}` }];
      if (entry.command === "compact" || (entry.command && !entry.text)) return [];
      return [{ role: "user", text: entry.resent ? entry.text : `${header(entry)}\n${entry.text}` }];
    case "opened":
      return [{ role: "user", text: entry.text }];
    case "assistant":
      return withResults(entry, at, log);
    case "note":
      return [systemNote(entry.text)];
    case "end": {
      const how = entry.reason === "stopped" ? "was stopped by the user; do not resume it unasked" : "failed";
      return [systemNote(`the turn above ${how}.`)];
    }
    case "tool":
    case "summary":
    case "reset":
      return [];
  }
}

/** Time and sender travel with the message. In the system prompt they would change it every turn. */
function header({ sentAt, zone, sender, attachments, quote }: UserEntry): string {
  const time = new Date(sentAt).toUTCString().replace(/:\d\d GMT$/, " UTC");
  const attached = attachments ? `, with ${attachments.map(({ kind }) => kind).join(", ")}` : "";
  const author = quote?.sender ? ` by ${JSON.stringify(quote.sender)}` : "";
  const quoted = quote ? `, replying to these words${author}: ${JSON.stringify(quote.text)}` : "";
  return `[${time}, from ${JSON.stringify(sender)}${zone ? ` in time zone ${zone}` : ""}${attached}${quoted}]`;
}

function withResults({ text, calls, replay }: AssistantEntry, at: number, log: readonly LogEntry[]): Message[] {
  const results = calls.map(({ id }): Message => ({ role: "tool", callId: id, text: OUTCOME_UNKNOWN, isError: true }));
  for (let next = at + 1, entry = log[next]; entry?.type === "tool"; entry = log[++next]) {
    const call = calls[entry.index];
    if (call) results[entry.index] = { role: "tool", callId: call.id, text: entry.output, isError: entry.isError };
  }
  const validCalls = calls.map((call) =>
    call.arguments.trim() && parseArguments(call.arguments) ? call : { ...call, arguments: "{}" },
  );
  return [{ role: "assistant", text, calls: validCalls, replay }, ...results];
}
