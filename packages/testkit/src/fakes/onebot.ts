import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Chat, pause } from "@picofleet/protocol";
import { onTestFinished } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { freePorts } from "../ports.ts";

export const SELF = 10001;
export const TOKEN = "onebot-token";

interface Segment {
  type: string;
  data: Record<string, string>;
}

interface Call {
  action: string;
  params: {
    user_id?: number;
    group_id?: number;
    message_id?: number;
    file?: string;
    file_id?: string;
    message?: Segment[];
  };
  echo: unknown;
}

type Answer = { retcode: number; data?: object; wording?: string };
type Event = { message_id: number; time: number; [field: string]: unknown };

const ok = (data: object): Answer => ({ retcode: 0, data });
const failed = (wording: string, retcode = 100): Answer => ({ retcode, wording });

/** An implementation of OneBot v11, with NapCat's extensions for files. */
export class FakeOneBot {
  /** An account's keys for it. */
  keys: Record<string, unknown> = {};
  origin = "";
  readonly calls: Call[] = [];
  readonly messages = new Map<number, Event>();
  readonly sockets = new Set<WebSocket>();
  readonly files = new Map<string, Buffer>();
  downloads = 0;
  isOnline = true;
  /** Leaves `get_status` unanswered. */
  isStarting = false;
  refusesWith: "status" | "frame" = "status";
  /** A send that is cut takes effect. One that is held does not, and waits for `held` to be given its answer. */
  nextSend: "cut" | "hold" | undefined;
  held: ((answer: Answer) => void) | undefined;
  readonly #sent: { chat: Chat; message: Segment[] }[] = [];

  emit(frame: unknown): void {
    for (const socket of this.sockets) socket.send(JSON.stringify(frame));
  }

  says(user_id: number, message: unknown, group_id?: number): Event {
    const event = this.#record(user_id, message, group_id);
    this.emit(event);
    return event;
  }

  store(content: Buffer): string {
    const id = `file-${this.files.size}`;
    this.files.set(id, content);
    return id;
  }

  /** The data of the bot's segments of that type. */
  shown({ kind, id }: Chat, type: string): Segment["data"][] {
    const here = this.#sent.filter(({ chat }) => chat.kind === kind && chat.id === id);
    return here.flatMap(({ message }) => message.filter((each) => each.type === type).map(({ data }) => data));
  }

  dropConnections(): void {
    for (const socket of this.sockets) socket.terminate();
  }

  serve(socket: WebSocket): void {
    this.sockets.add(socket);
    socket.on("close", () => this.sockets.delete(socket));
    socket.on("message", (data) => {
      const call: Call = JSON.parse(String(data));
      this.calls.push(call);
      if (this.isStarting && call.action === "get_status") return;
      const respond = (answer: Answer): void =>
        socket.send(
          JSON.stringify({ status: answer.retcode ? "failed" : "ok", data: null, ...answer, echo: call.echo }),
        );
      const next = call.action.startsWith("send_") ? this.nextSend : undefined;
      if (next) this.nextSend = undefined;
      if (next === "hold") this.held = respond;
      else if (next === "cut") this.#answer(call) && socket.terminate();
      else respond(this.#answer(call));
    });
    socket.send(
      JSON.stringify({ post_type: "meta_event", meta_event_type: "lifecycle", sub_type: "connect", self_id: SELF }),
    );
  }

  #record(user_id: number, message: unknown, group_id: number | undefined): Event {
    const message_id = -1 - this.messages.size;
    const place = { message_type: group_id ? "group" : "private", group_id };
    const from = { self_id: SELF, user_id, sender: { user_id, nickname: `member ${user_id}` } };
    const event = { post_type: "message", time: Math.floor(Date.now() / 1000), message_id, ...place, ...from, message };
    this.messages.set(message_id, event);
    return event;
  }

  #answer({ action, params }: Call): Answer {
    const message = this.messages.get(params.message_id ?? 0);
    const file = this.files.get(params.file ?? params.file_id ?? "");
    switch (action) {
      case "get_login_info":
        return ok({ user_id: SELF, nickname: "Bot" });
      case "get_status":
        return ok({ online: this.isOnline, good: true });
      case "get_group_member_info":
        return ok({ nickname: `member ${params.user_id}`, card: "" });
      case "get_msg":
        return message ? ok(message) : failed("消息不存在");
      case "get_private_file_url":
        return file ? ok({ url: `${this.origin}/${params.file_id}` }) : failed("file not found");
      case "get_record":
      case "get_image":
        return file
          ? ok({ file: "/app/cache/a", url: "/app/cache/a", base64: file.toString("base64") })
          : failed("file not found");
      case "send_private_msg":
        return this.#send("direct", params.user_id, params.message);
      case "send_group_msg":
        return this.#send("group", params.group_id, params.message);
      default:
        return failed("不支持的Api", 1404);
    }
  }

  #send(kind: Chat["kind"], id: unknown, message: Segment[] | undefined): Answer {
    if (typeof id !== "number" || !Array.isArray(message)) return failed("bad parameters", 1400);
    for (const { type, data } of message) {
      if (type === "text" && Buffer.byteLength(data.text ?? "") > 4500) return failed("too long");
      if (type === "reply" && !this.messages.has(Number(data.id))) return failed("回复消息不存在");
      if (type === "image" && !data.file?.startsWith("base64://iVBO")) return failed("rich media transfer failed");
    }
    this.#sent.push({ chat: { kind, id: String(id) }, message });
    return ok({ message_id: this.#record(SELF, message, kind === "group" ? id : undefined).message_id });
  }
}

/** For the current test. In reverse it keeps dialling, as implementations do. */
export async function startFakeOneBot(mode: "forward" | "reverse"): Promise<FakeOneBot> {
  const fake = new FakeOneBot();
  const ended = new AbortController();
  const authorization = `Bearer ${TOKEN}`;
  const server = createServer(({ url = "" }, response) => {
    fake.downloads++;
    const file = fake.files.get(url.slice(1));
    response.writeHead(file ? 200 : 400).end(file);
  });
  new WebSocketServer({
    server,
    verifyClient: ({ req }, done) =>
      done(fake.refusesWith === "frame" || req.headers.authorization === authorization, 403),
  }).on("connection", (socket, { headers }) => {
    if (headers.authorization === authorization) fake.serve(socket);
    else socket.send(JSON.stringify({ status: "failed", retcode: 1403, echo: null }), () => socket.close());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    ended.abort();
    fake.dropConnections();
    server.close().closeAllConnections();
  });

  async function keepDialling(port: number | undefined): Promise<void> {
    const headers = { authorization, "x-self-id": String(SELF), "x-client-role": "Universal" };
    for (; !ended.signal.aborted; await pause(20, ended.signal)) {
      const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`, { headers });
      socket.on("error", () => undefined).on("open", () => fake.serve(socket));
      await new Promise((resolve) => socket.on("close", resolve));
    }
  }

  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const [listen_port] = mode === "reverse" ? await freePorts(1) : [];
  fake.origin = `http://${host}`;
  fake.keys = {
    access_token: TOKEN,
    media_hosts: [host],
    ...(listen_port ? { listen_port } : { ws_url: `ws://${host}` }),
  };
  if (listen_port) void keepDialling(listen_port);
  return fake;
}
