// What a fake LINE does with replies and pushes, with LINE's limits and errors.
import { randomUUID } from "node:crypto";

export const LINE = {
  bot: `U${"b".repeat(32)}`,
  ada: `U${"a".repeat(32)}`,
  bob: `U${"0".repeat(32)}`,
  group: `C${"1".repeat(32)}`,
  room: `R${"2".repeat(32)}`,
};

interface Action {
  label: string;
  data: string;
}

export interface LineMessage {
  type: string;
  text?: string;
  quoteToken?: string;
  originalContentUrl?: string;
  quickReply?: { items: { action: Action }[] };
  contents?: { body: { contents: { action: Action }[] } };
}

export interface SentRequest {
  to?: string;
  replyToken?: string;
  messages: LineMessage[];
}

export type LineAnswer = [status: number, body: object];

export function actionsOf({ quickReply, contents }: LineMessage): Action[] {
  return (quickReply?.items ?? contents?.body.contents ?? []).map(({ action }) => action);
}

export class LineChats {
  readonly sent: (LineMessage & { id: string; chat: string; by: "reply" | "push" })[] = [];
  /** Unused tokens, each with its chat. */
  readonly replyTokens = new Map<string, string>();
  readonly quoteTokens = new Map<string, string>();
  pushesLeft = 200;
  readonly #accepted = new Map<string, object>();
  #serial = 0;

  nextId(): string {
    return `5000000000000${String(++this.#serial).padStart(5, "0")}`;
  }

  issue(tokens: Map<string, string>, chat: string): string {
    const token = randomUUID();
    tokens.set(token, chat);
    return token;
  }

  reply({ replyToken = "", messages }: SentRequest): LineAnswer {
    const chat = this.replyTokens.get(replyToken);
    if (!chat) return [400, { message: "Invalid reply token" }];
    const answer = this.#show(chat, messages, "reply");
    if (answer[0] === 200) this.replyTokens.delete(replyToken);
    return answer;
  }

  push({ to = "", messages }: SentRequest, retryKey: string): LineAnswer {
    if (!/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(retryKey))
      return [400, { message: "The retry key is invalid" }];
    const earlier = this.#accepted.get(retryKey);
    if (earlier) return [409, { message: "The retry key is already accepted", ...earlier }];
    if (this.pushesLeft <= 0) return [429, { message: "You have reached your monthly limit." }];
    const answer = this.#show(to, messages, "push");
    if (answer[0] !== 200) return answer;
    this.#accepted.set(retryKey, answer[1]);
    this.pushesLeft--;
    return answer;
  }

  #show(chat: string, messages: LineMessage[], by: "reply" | "push"): LineAnswer {
    if (messages.some(({ quoteToken }) => quoteToken && this.quoteTokens.get(quoteToken) !== chat)) {
      return [400, { message: "Quote token is invalid" }];
    }
    if (messages.length < 1 || messages.length > 5 || !messages.every(isValid)) {
      return [
        400,
        { message: "The request body has 1 error(s)", details: [{ message: "Invalid", property: "messages" }] },
      ];
    }
    const shown = messages.map((message) => ({ ...message, id: this.nextId(), chat, by }));
    this.sent.push(...shown);
    return [200, { sentMessages: shown.map(({ id }) => ({ id })) }];
  }
}

function isValid(message: LineMessage): boolean {
  const { type, text = "", originalContentUrl = "" } = message;
  if (type === "text" && (text === "" || text.length > 5000 || !text.isWellFormed())) return false;
  if (type === "image" && !originalContentUrl.startsWith("https://")) return false;
  return actionsOf(message).every(({ label, data }) => label.length <= 20 && data.length <= 300);
}
