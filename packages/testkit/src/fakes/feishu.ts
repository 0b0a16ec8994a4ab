// Feishu's open platform, at the wire, for one custom app.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { type Chat, messageOf } from "@picofleet/protocol";
import { onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { answerCall, FEISHU_ALICE, FEISHU_BOT } from "./feishu/api.ts";
import { FEISHU_APP, FeishuChats, type FeishuMessage, newId, Refusal } from "./feishu/chats.ts";
import { FeishuEvents } from "./feishu/events.ts";

export const FEISHU_SECRET = "fake-app-secret-0123456789";
export const FEISHU_DIRECT: Chat = { kind: "direct", id: "oc_d12ec7" };
export const FEISHU_GROUP: Chat = { kind: "group", id: "oc_9209" };
export const BOT_MENTION = { key: "@_user_1", name: "Pico", id: { open_id: FEISHU_BOT } };

export class FakeFeishu {
  url = "";
  /** Where long connections are sent. */
  socketRoot = "";
  readonly chats = new FeishuChats();
  readonly events: FeishuEvents;
  readonly tokens = new Set<string>();
  /** Each call's method and path. */
  readonly calls: string[] = [];
  /** The app lacks the permission for paths that match. */
  forbidden: RegExp | undefined;
  /** Paths that match are never answered. */
  stalled: RegExp | undefined;
  /** Paths that match are answered 503. */
  failing: RegExp | undefined;
  /** A number is a rate limit of so many seconds. */
  nextSend: "cut" | number | undefined;
  readonly #tickets = new Set<string>();

  constructor(webhook: string | undefined) {
    this.events = new FeishuEvents(webhook);
  }

  /** Somebody writes. `extra` adds to the event's message. Gives its id. */
  write(chat: Chat, type: string, content: object, extra: { parent_id?: string; mentions?: object[] } = {}): string {
    const { id, thread } = chat;
    const parent = extra.parent_id ?? thread;
    const message = this.chats.add({ chat: id, thread, parent, from: FEISHU_ALICE, type, content: { ...content } });
    this.events.push(this.eventOf(message, extra));
    return message.id;
  }

  /** With a mention of the bot, in a group. */
  say(chat: Chat, text: string): string {
    if (chat.kind === "direct") return this.write(chat, "text", { text });
    return this.write(chat, "text", { text: `@_user_1 ${text}` }, { mentions: [BOT_MENTION] });
  }

  eventOf({ id, chat, thread, parent, from, type, content }: FeishuMessage, extra: object = {}): object {
    return this.envelope("im.message.receive_v1", {
      sender: { sender_type: from === FEISHU_APP ? "bot" : "user", sender_id: { open_id: from } },
      message: {
        message_id: id,
        root_id: thread ?? parent,
        parent_id: parent,
        thread_id: thread?.replace("om_", "omt_"),
        create_time: String(Date.now()),
        chat_id: chat,
        chat_type: chat === FEISHU_DIRECT.id ? "p2p" : "group",
        message_type: type,
        content: JSON.stringify(content),
        ...extra,
      },
    });
  }

  /** The event of a press on the chat's newest button with that label. */
  pressOf(chat: Chat, label: string, pressedIn = chat.id): object {
    const rows = this.chats.own(chat).flatMap(({ card }) => card?.json.body.elements ?? []);
    const buttons = rows.flatMap(({ columns = [] }) => columns.flatMap(({ elements }) => elements));
    const value = buttons.findLast(({ text }) => text?.content === label)?.behaviors?.[0]?.value;
    const event = { operator: { open_id: FEISHU_ALICE }, action: { tag: "button", value } };
    return this.envelope("card.action.trigger", { ...event, context: { open_chat_id: pressedIn } });
  }

  envelope(event_type: string, event: object): object {
    return { schema: "2.0", header: { event_id: newId(""), event_type, app_id: FEISHU_APP }, event };
  }

  takesTicket({ url = "" }: IncomingMessage): boolean {
    return this.#tickets.delete(new URL(url, this.url).searchParams.get("ticket") ?? "");
  }

  async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "", url = "" } = incoming;
    const body = await buffer(incoming);
    this.calls.push(`${method} ${url}`);
    if (this.stalled?.test(url)) return;
    if (this.failing?.test(url)) return void response.writeHead(503).end();
    const json = (status: number, answer: object, headers = {}): void =>
      void response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(answer));
    const fault = method === "POST" && url.includes("/im/v1/messages") ? this.nextSend : undefined;
    if (fault) this.nextSend = undefined;
    if (typeof fault === "number") {
      return json(429, { code: 99991400, msg: "request trigger frequency limit" }, { "x-ogw-ratelimit-reset": fault });
    }
    try {
      const headers = incoming.headers as Record<string, string>;
      const answer = await this.#answer(
        new Request(this.url + url, { method, headers, body: method === "GET" ? null : body }),
      );
      if (fault) response.destroy();
      else if (Buffer.isBuffer(answer)) response.end(answer);
      else json(200, { code: 0, msg: "success", ...answer });
    } catch (error) {
      json(400, { code: error instanceof Refusal ? error.code : 9499, msg: messageOf(error) });
    }
  }

  async #answer(request: Request): Promise<object> {
    if (request.url.endsWith("/open-apis/auth/v3/tenant_access_token/internal")) {
      const { app_id, app_secret } = (await request.json()) as Record<string, string>;
      if (app_id !== FEISHU_APP || app_secret !== FEISHU_SECRET) return { code: 10014, msg: "app secret invalid" };
      const token = newId("t-");
      this.tokens.add(token);
      return { tenant_access_token: token, expire: 7200 };
    }
    if (request.url.endsWith("/callback/ws/endpoint")) {
      const { AppID, AppSecret } = (await request.json()) as Record<string, string>;
      if (AppID !== FEISHU_APP || AppSecret !== FEISHU_SECRET) return { code: 514, msg: "auth failed" };
      const ticket = newId("");
      this.#tickets.add(ticket);
      const URL = `${this.socketRoot}/ws/v2?fpid=1&device_id=1&service_id=7&ticket=${ticket}`;
      return { data: { URL, ClientConfig: { PingInterval: 120, ReconnectCount: -1, ReconnectInterval: 120 } } };
    }
    if (!this.tokens.has(request.headers.get("authorization")?.replace("Bearer ", "") ?? "")) {
      throw new Refusal(99991663, "Invalid access token for authorization.");
    }
    if (this.forbidden?.test(request.url)) throw new Refusal(99991672, "Access denied. A scope is required.");
    return answerCall(this.chats, request);
  }
}

/** Events go to `webhook` if that is given, and otherwise to a long connection. */
export async function startFakeFeishu(webhook?: string): Promise<FakeFeishu> {
  const fake = new FakeFeishu(webhook);
  const server = createServer(
    (request, response) => void fake.serve(request, response).catch(() => response.destroy()),
  );
  const verifyClient = ({ req }: { req: IncomingMessage }): boolean => fake.takesTicket(req);
  const sockets = new WebSocketServer({ server, verifyClient }).on("connection", (socket) => fake.events.adopt(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  fake.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  fake.socketRoot = fake.url.replace("http", "ws");
  onTestFinished(() => {
    fake.events.stop();
    for (const socket of sockets.clients) socket.terminate();
    server.close().closeAllConnections();
  });
  return fake;
}
