// LINE at the wire: the Messaging API, media, and signed webhooks with redelivery turned on.
import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { pause } from "@picofleet/protocol";
import { expect, onTestFinished } from "vitest";
import { actionsOf, LINE, type LineAnswer, LineChats, type SentRequest } from "./line/chats.ts";

const RETRY_MS = 100;
/** It stands for a proxy in front of the webhook port, and is never dialled. */
export const LINE_PUBLIC_URL = "https://bot.invalid";

interface LineEvent {
  type: string;
  message?: { id: string };
}

export class FakeLine {
  readonly secret = "0a1b2c3d4e5f60718293a4b5c6d7e8f9";
  readonly token = "fake-line-access-token";
  readonly chats = new LineChats();
  readonly calls: { method: string; path: string; body: object | undefined; answer: LineAnswer }[] = [];
  readonly events: LineEvent[] = [];
  /** What the bot's images and links led to. */
  readonly files: { chat: string; name: string; content: Buffer; caption: string; headers: Headers }[] = [];
  url = "";
  unacknowledged = 0;
  pressesAcknowledged = 0;
  downloads = 0;
  /** How many downloads are first told that the content is being prepared. */
  preparing = 0;
  usesWebhook = true;
  /** For the next reply or push. `cut` takes effect and then drops the connection. */
  fault: "cut" | "rate-limit" | undefined;
  readonly #webhookUrl: string;
  readonly #contents = new Map<string, Buffer>();
  readonly #closing = new AbortController();
  readonly #server = createServer((request, response) =>
    this.#serve(request, response).catch(() => response.destroy()),
  );
  #posting = Promise.resolve();

  static async start(webhookUrl: string): Promise<FakeLine> {
    const line = new FakeLine(webhookUrl);
    await once(line.#server.listen(0, "127.0.0.1"), "listening");
    line.url = `http://127.0.0.1:${(line.#server.address() as AddressInfo).port}`;
    onTestFinished(() => {
      line.#closing.abort();
      line.dropConnections();
      line.#server.close();
    });
    return line;
  }

  private constructor(webhookUrl: string) {
    this.#webhookUrl = webhookUrl;
  }

  /** Ada writes. `message` is text, or the fields of another kind of message. Gives its id. */
  say(chat: string, message: string | object, content?: Buffer): string {
    const id = this.chats.nextId();
    if (content) this.#contents.set(id, content);
    const fields = typeof message === "string" ? { text: message } : message;
    const quoteToken = this.chats.issue(this.chats.quoteTokens, chat);
    this.deliver(this.event(chat, LINE.ada, { type: "message", message: { id, type: "text", quoteToken, ...fields } }));
    return id;
  }

  mention(chat: string, text: string, more: object = {}): string {
    const mentionees = [{ type: "user", index: 0, length: 10, userId: LINE.bot, isSelf: true }];
    return this.say(chat, { text: `@picofleet ${text}`, mention: { mentionees }, ...more });
  }

  /** Bob presses the chat's newest button with that label. */
  press(chat: string, label: string): LineEvent {
    const actions = this.chats.sent.flatMap((message) => (message.chat === chat ? actionsOf(message) : []));
    const { data } = actions.findLast((each) => each.label === label) ?? expect.unreachable(`No button ${label}`);
    const event = this.event(chat, LINE.bob, { type: "postback", postback: { data } });
    this.deliver(event);
    return event;
  }

  event<Fields extends LineEvent>(chat: string, userId: string, fields: Fields): LineEvent {
    const sources = { C: { type: "group", groupId: chat, userId }, R: { type: "room", roomId: chat, userId } };
    const source = sources[chat[0] as "C" | "R"] ?? { type: "user", userId: chat };
    const replyToken = this.chats.issue(this.chats.replyTokens, chat);
    const ids = { webhookEventId: randomUUID(), deliveryContext: { isRedelivery: false }, replyToken };
    return Object.assign({ mode: "active", timestamp: Date.now(), source, ...ids }, fields);
  }

  deliver(event: LineEvent): void {
    this.events.push(event);
    this.unacknowledged++;
    this.#posting = this.#posting.then(async () => {
      const { signal } = this.#closing;
      while (!signal.aborted && !(await this.post([event]).catch(() => undefined))?.ok) await pause(RETRY_MS, signal);
      this.unacknowledged--;
      if (event.type === "postback") this.pressesAcknowledged++;
    });
  }

  post(events: unknown[], secret = this.secret): Promise<Response> {
    const body = JSON.stringify({ destination: LINE.bot, events });
    const headers = { "x-line-signature": createHmac("sha256", secret).update(body).digest("base64") };
    return fetch(this.#webhookUrl, { method: "POST", headers, body, signal: this.#closing.signal });
  }

  shown(chat: string): string[] {
    return this.chats.sent.flatMap((message) => (message.chat === chat ? (message.text ?? []) : []));
  }

  dropConnections(): void {
    this.#server.closeAllConnections();
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { method = "", url: path = "", headers } = request;
    const body = JSON.parse((await readText(request)) || "null") ?? undefined;
    const send = ([status, json]: LineAnswer): unknown => response.writeHead(status).end(JSON.stringify(json));
    if (headers.authorization !== `Bearer ${this.token}`) return send([401, { message: "Authentication failed." }]);
    const content = this.#contents.get(/^\/v2\/bot\/message\/(\d+)\/content$/.exec(path)?.[1] ?? "");
    if (content) {
      this.downloads++;
      return this.preparing-- > 0 ? send([202, {}]) : response.end(content);
    }
    const fault = body?.messages && this.fault;
    if (fault) this.fault = undefined;
    if (fault === "rate-limit")
      return send([429, { message: "The API rate limit has been exceeded. Try again later." }]);
    const answer = this.#answer(`${method} ${path}`, body, String(headers["x-line-retry-key"]));
    this.calls.push({ method, path, body, answer });
    if (body?.messages && answer[0] === 200) await this.#openFile(body);
    return fault === "cut" ? response.destroy() : send(answer);
  }

  #answer(route: string, body: SentRequest & { chatId?: string }, retryKey: string): LineAnswer {
    const user = /^GET \/v2\/bot\/(?:profile|group\/C\w+\/member|room\/R\w+\/member)\/(\w+)$/.exec(route)?.[1];
    if (user) return [200, { userId: user, displayName: user === LINE.ada ? "Ada" : "Bob" }];
    const bot = { userId: LINE.bot, basicId: "@123abcde", displayName: "picofleet" };
    switch (route) {
      case "GET /v2/bot/info":
        return [200, { ...bot, chatMode: "bot", markAsReadMode: "auto" }];
      case "GET /v2/bot/channel/webhook/endpoint":
        return [200, { endpoint: this.#webhookUrl, active: this.usesWebhook }];
      case "POST /v2/bot/message/reply":
        return this.chats.reply(body);
      case "POST /v2/bot/message/push":
        return this.chats.push(body, retryKey);
      case "POST /v2/bot/chat/loading/start":
        return body.chatId?.startsWith("U") ? [202, {}] : [400, { message: "Only user id is acceptable" }];
      default:
        return [404, { message: "Not found" }];
    }
  }

  async #openFile({ messages: [first, second] }: SentRequest): Promise<void> {
    const address = first?.originalContentUrl ?? first?.text?.split("\n")[1];
    if (!address?.startsWith(`${LINE_PUBLIC_URL}/`)) return;
    const chat = this.chats.sent.at(-1)?.chat ?? "";
    const response = await fetch(address.replace(LINE_PUBLIC_URL, new URL(this.#webhookUrl).origin));
    const { headers } = response;
    const name = decodeURIComponent(headers.get("content-disposition")?.split("''")[1] ?? "");
    const content = Buffer.from(await response.arrayBuffer());
    this.files.push({ chat, name, content, caption: second?.text ?? "", headers });
  }
}
