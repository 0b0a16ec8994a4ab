// DingTalk's Stream mode, at the wire. A message is pushed once, and is lost if no connection is open.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import type { Chat } from "@picofleet/protocol";
import { onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { DINGTALK_ALICE, DINGTALK_CLIENT, DINGTALK_TOPIC, DingTalkCalls } from "./dingtalk/api.ts";

const SESSION_MS = 90 * 60_000;

export class FakeDingTalk extends DingTalkCalls {
  url = "";
  readonly sockets = new WebSocketServer({ noServer: true });
  /** What people wrote, by its id. */
  readonly written = new Map<string, object>();
  /** The ids of frames. */
  readonly unacknowledged = new Set<string>();
  /** The data of each acknowledgement. */
  readonly answers: string[] = [];
  cutsNextSend = false;

  /** `fields` add to the message, or replace its own. Gives its id. */
  write(chat: Chat, fields: object): string {
    const [msgId, session] = [`msg${randomUUID()}==`, randomUUID()];
    this.sessions.set(session, chat);
    const message = {
      msgId,
      createAt: Date.now(),
      conversationType: chat.kind === "direct" ? "1" : "2",
      conversationId: chat.kind === "direct" ? "cidDirect==" : chat.id,
      chatbotUserId: "$:LWCP_v1:$robot",
      chatbotCorpId: "dingcorp",
      robotCode: DINGTALK_CLIENT,
      senderId: "$:LWCP_v1:$alice",
      senderStaffId: DINGTALK_ALICE,
      senderCorpId: "dingcorp",
      senderNick: "Alice",
      sessionWebhook: `${this.url}/robot/sendBySession?session=${session}`,
      sessionWebhookExpiredTime: Date.now() + SESSION_MS,
      ...fields,
    };
    this.written.set(msgId, message);
    this.push("CALLBACK", DINGTALK_TOPIC, JSON.stringify(message));
    return msgId;
  }

  /** In a group, a space is left where the mention was. */
  say(chat: Chat, text: string): string {
    return this.write(chat, { msgtype: "text", text: { content: chat.kind === "group" ? ` ${text}` : text } });
  }

  push(type: string, topic: string, data: string): void {
    const messageId = randomUUID();
    this.unacknowledged.add(messageId);
    const headers = { topic, messageId, contentType: "application/json", time: String(Date.now()) };
    [...this.sockets.clients].at(-1)?.send(JSON.stringify({ specVersion: "1.0", type, headers, data }));
  }

  shown(chat: Chat): string[] {
    return this.sent.flatMap(({ chat: id, fields }) => (id === chat.id ? (fields.text ?? fields.content ?? []) : []));
  }

  dropConnections(): void {
    for (const socket of this.sockets.clients) socket.terminate();
  }

  async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url, headers } = incoming;
    const body = method === "GET" ? null : await buffer(incoming);
    const before = this.sent.length;
    const answer = await this.answer(
      new Request(this.url + url, { method, headers: headers as Record<string, string>, body }),
    );
    if (this.cutsNextSend && this.sent.length > before) {
      this.cutsNextSend = false;
      response.destroy();
    } else response.writeHead(answer.status).end(Buffer.from(await answer.arrayBuffer()));
  }
}

export async function startFakeDingTalk(): Promise<FakeDingTalk> {
  const fake = new FakeDingTalk();
  const server = createServer((request, response) => {
    fake.serve(request, response).catch(() => response.writeHead(400).end());
  });
  server.on("upgrade", (request, stream, head) => {
    const ticket = new URL(request.url ?? "", fake.url).searchParams.get("ticket");
    if (!fake.tickets.delete(ticket ?? "")) return void stream.end("HTTP/1.1 401 Unauthorized\r\n\r\n");
    fake.sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on("error", () => undefined);
      socket.on("message", (bytes) => {
        const { code, headers, data } = JSON.parse(String(bytes));
        if (code === 200 && fake.unacknowledged.delete(headers.messageId)) fake.answers.push(data);
      });
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  fake.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  fake.root = fake.url;
  onTestFinished(() => {
    fake.dropConnections();
    server.close().closeAllConnections();
  });
  return fake;
}
