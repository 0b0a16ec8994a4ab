// WeCom's smart bot at the wire: one subscriber at a time, and requests that die with their socket.
import { hash, randomBytes, randomUUID } from "node:crypto";
import { onTestFinished } from "vitest";
import { type WebSocket, WebSocketServer } from "ws";
import { isImage, serveFake } from "../wechat/http.ts";
import { type Content, encrypt, Screens, WECOM_USER } from "../wecom.ts";

export const WECOM_GROUP = "wrGroup1";
const MAX_TEXT_BYTES = 20_480;
const MAX_CHUNK_BYTES = 512 * 1024;

interface Body extends Content {
  chatid?: string;
  markdown?: { content: string };
  stream?: { id: string; content: string; finish: boolean };
  [field: string]: unknown;
}

export type FakeWeComBot = Awaited<ReturnType<typeof startFakeWeComBot>>;

export async function startFakeWeComBot() {
  const credentials = { bot_id: "aibTest", secret: `bot-secret-${randomUUID()}` };
  const screens = new Screens();
  const stored = new Map<string, Buffer>();
  const delivered = new Map<string, Body>();
  /** By `req_id`. */
  const requests = new Map<string, { chat: string; isEvent: boolean; socket: WebSocket | undefined }>();
  const streams = new Map<string, { chat: string; text: string; isOpen: boolean }>();
  const uploads = new Map<unknown, Body & { chunks: Buffer[] }>();
  const acquainted = new Set<string>();
  let subscriber: WebSocket | undefined;
  const state = {
    subscriptions: 0,
    downloads: 0,
    cardUpdates: [] as Body[],
    /** Of the frames that showed something. */
    commands: [] as string[],
    nextSend: undefined as "cut" | number | undefined,
  };

  const { url, server } = await serveFake(async ({ url: { pathname }, body, response }) => {
    if (pathname === "/cgi-bin/aibot/cli/get_cli_config") return trySignature(JSON.parse(String(body)));
    state.downloads++;
    return stored.get(pathname) ?? void response.writeHead(403).end();
  });
  const sockets = new WebSocketServer({ server });
  function dropConnections(): void {
    for (const socket of sockets.clients) socket.terminate();
  }
  onTestFinished(dropConnections);
  sockets.on("connection", (socket) => {
    socket.on("error", () => undefined);
    socket.on("message", (data) => {
      const { cmd, headers, body } = JSON.parse(String(data));
      const shows = /^aibot_(send|respond)_msg$/.test(cmd);
      const fault = shows ? state.nextSend : undefined;
      if (shows) state.nextSend = undefined;
      const result = typeof fault === "number" ? fault : perform(socket, cmd, headers.req_id, body);
      if (shows && result === 0) state.commands.push(cmd);
      const answer = typeof result === "number" ? { errcode: result } : { errcode: 0, body: result };
      if (fault === "cut") socket.terminate();
      else socket.send(JSON.stringify({ headers, ...answer, errmsg: answer.errcode ? "refused" : "ok" }));
    });
  });

  function trySignature({ bot_id, time, nonce, signature, bind_source }: Body): object {
    if (typeof time !== "number" || !nonce || !bind_source) return { errcode: 40_058 };
    if (bot_id !== credentials.bot_id) return { errcode: 93_019, errmsg: "invalid bot_id" };
    const isRight = signature === hash("sha256", [credentials.secret, bot_id, time, nonce].join(""));
    return isRight ? { errcode: 0, token: randomUUID() } : { errcode: 853_000, errmsg: "signature is incorrect" };
  }

  /** Gives a code, or the body of a success. */
  function perform(socket: WebSocket, cmd: string, requestId: string, body: Body): number | object {
    if (cmd === "aibot_subscribe") {
      if (body.bot_id !== credentials.bot_id || body.secret !== credentials.secret) return 853_000;
      evict();
      subscriber = socket;
      state.subscriptions++;
      return 0;
    }
    if (socket !== subscriber) return 846_609;
    if (cmd === "ping") return 0;
    if (cmd.startsWith("aibot_upload_media_")) return upload(cmd, body);
    if (Buffer.byteLength(body.markdown?.content ?? body.stream?.content ?? "") > MAX_TEXT_BYTES) return 40_058;
    if (cmd === "aibot_send_msg") {
      const { chatid: chat = "", markdown } = body;
      if (!acquainted.has(chat)) return 846_607;
      if (body.msgtype !== "markdown" || !markdown) return screens.attach(chat, body);
      screens.texts.push({ chat, text: markdown.content });
      return 0;
    }
    const request = requests.get(requestId);
    if (request?.socket !== socket || request.isEvent !== (cmd === "aibot_respond_update_msg")) return 846_605;
    if (request.isEvent) state.cardUpdates.push(body);
    return request.isEvent ? 0 : stream(request.chat, body);
  }

  function stream(chat: string, { msgtype, stream: part }: Body): number {
    if (msgtype !== "stream" || !part) return 40_008;
    const shown = streams.get(part.id) ?? { chat, text: "", isOpen: true };
    if (!shown.isOpen) return 846_608;
    if (!streams.has(part.id)) screens.texts.push(shown);
    streams.set(part.id, Object.assign(shown, { text: part.content, isOpen: !part.finish }));
    return 0;
  }

  function upload(cmd: string, body: Body): number | object {
    const id = randomUUID();
    if (cmd.endsWith("init")) {
      uploads.set(id, { ...body, chunks: [] });
      return { upload_id: id };
    }
    const begun = uploads.get(body.upload_id);
    if (!begun) return 40_058;
    if (cmd.endsWith("chunk")) {
      const chunk = Buffer.from(String(body.base64_data), "base64");
      if (chunk.length > MAX_CHUNK_BYTES || body.chunk_index !== begun.chunks.length) return 40_058;
      begun.chunks.push(chunk);
      return 0;
    }
    const content = Buffer.concat(begun.chunks);
    if (begun.chunks.length !== begun.total_chunks || hash("md5", content) !== begun.md5) return 40_058;
    if (begun.type === "image" && !isImage(content)) return 40_123;
    screens.uploads.set(id, { name: String(begun.filename), content });
    return { media_id: id };
  }

  function deliver(body: Body): void {
    const [req_id, isEvent, chat] = [randomUUID(), body.msgtype === "event", body.chatid ?? WECOM_USER];
    acquainted.add(chat);
    requests.set(req_id, { chat, isEvent, socket: subscriber });
    const cmd = isEvent ? "aibot_event_callback" : "aibot_msg_callback";
    subscriber?.send(JSON.stringify({ cmd, headers: { req_id }, body }));
  }

  function evict(): void {
    deliver({ msgtype: "event", event: { eventtype: "disconnected_event" } });
    subscriber?.close();
  }

  /** `content` is text or a message's fields. Gives the message's id. */
  function userSays(content: string | object, chat: string = WECOM_USER): string {
    const msgid = randomUUID();
    const place = chat === WECOM_USER ? { chattype: "single" } : { chattype: "group", chatid: chat };
    const fields = typeof content === "string" ? { msgtype: "text", text: { content } } : content;
    const body = { msgid, aibotid: credentials.bot_id, from: { userid: WECOM_USER }, ...place, ...fields };
    delivered.set(msgid, body);
    deliver(body);
    return msgid;
  }

  return Object.assign(state, {
    keys: { ...credentials, websocket_url: url.replace("http", "ws"), api_root: url },
    screens,
    userSays,
    evict,
    dropConnections,
    connections: () => sockets.clients.size,
    userPresses(chat: string, label: string): string {
      const { task_id, key } = screens.button(chat, label);
      const event = { eventtype: "template_card_event", template_card_event: { event_key: key, task_id } };
      return userSays({ msgtype: "event", event }, chat);
    },
    /** A person's file, as a message names it. */
    store(content: Buffer): { url: string; aeskey: string } {
      const [path, aeskey] = [`/${randomUUID()}`, randomBytes(32).toString("base64").slice(0, 43)];
      stored.set(path, encrypt(content, aeskey));
      return { url: url + path, aeskey };
    },
    redeliver: (id: string) => deliver(delivered.get(id) ?? {}),
    sendRaw: (frame: string) => subscriber?.send(frame),
    expireRequests: () => requests.clear(),
    expireStreams(): void {
      for (const each of streams.values()) each.isOpen = false;
    },
    openStreams: () => [...streams.values()].filter(({ isOpen }) => isOpen).length,
    /** The socket stays open. */
    forgetSubscriber(): void {
      subscriber = undefined;
    },
  });
}
