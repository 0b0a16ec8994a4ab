import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { Defer } from "../defer.ts";
import { BOT, type BotMessage, type ChatParams, Chats, type Writing } from "./telegram/chats.ts";
import { MAX_UPLOAD_BYTES, readForm, UPLOADS, type Upload, type UploadKind } from "./telegram/files.ts";
import { Refusal } from "./telegram/text.ts";
import { UpdateQueue } from "./telegram/updates.ts";

export interface Call {
  /** A request to a file's address is the method "download", which `fail` and `hold` take too. */
  method: string;
  params: ChatParams & {
    offset?: number;
    timeout?: number;
    url?: string;
    commands?: { command: string; description: string }[];
    file_id?: string;
    callback_query_id?: string;
  };
  upload?: Upload;
  /** The description of the error that answered it. */
  refused?: string;
  result?: unknown;
}

export type Fault =
  | { type: "rate-limit"; retryAfter: number }
  /** Without a description the body is a proxy's HTML page instead of JSON. */
  | { type: "error"; code: number; description?: string }
  /** The call takes effect, and then the socket is reset instead of answered. */
  | { type: "reset" }
  /** The call has no effect, and is never answered. */
  | { type: "silence" };

export interface FakeTelegram {
  url: string;
  token: string;
  bot: { id: number; username: string };
  calls: Call[];
  callsTo(method: string): Call[];
  /** Returns the message's id. Mentions and commands in `text` get their entities. */
  userSays(userId: number, text: string, writing?: Writing): number;
  /** Presses the chat's newest button with that label. Returns the callback query's id. */
  userPresses(userId: number, chatId: number, label: string): string;
  redeliverPress(id: string): void;
  /** Queues any update, given without its id. */
  pushUpdate(update: object): void;
  /** Queues a message of the chat again, under a new update id. */
  redeliver(chatId: number, messageId: number): void;
  restartUpdateIds(firstId: number): void;
  unconfirmed(): number;
  createTopic(group: number): number;
  migrate(group: number, supergroup: number): void;
  deleteMessage(chatId: number, messageId: number): void;
  /** The visible text of the bot's messages, with edits applied. For a file that is its caption. */
  shown(chatId: number): string[];
  botMessages(chatId: number): BotMessage[];
  sentFiles(chatId: number): (Upload & { kind: UploadKind; caption: string })[];
  /** Spoils the next `times` calls of `method`. Returns a function that ends the fault early. */
  fail(method: string, fault: Fault, times?: number): () => void;
  /** Calls of `method` wait until the returned function is called. One whose caller has hung up has no effect. */
  hold(method: string): () => void;
  /** Resets every open connection, idle or not. */
  dropConnections(): void;
}

export interface FakeTelegramOptions {
  /** Hears of each call that has taken effect. Its answer waits for this. */
  performed?(call: Call): void | Promise<void>;
  defer?: Defer;
}

async function readParams(request: IncomingMessage): Promise<Pick<Call, "params" | "upload">> {
  const body = await buffer(request);
  const type = request.headers["content-type"] ?? "";
  return type.startsWith("multipart/") ? readForm(body, type) : { params: JSON.parse(body.toString() || "{}") };
}

/** A Bot API on loopback, for the current test. */
export async function startFakeTelegram(options: FakeTelegramOptions = {}): Promise<FakeTelegram> {
  const { performed, defer = onTestFinished } = options;
  const token = `${BOT.id}:fake-token-that-only-this-server-takes`;
  const chats = new Chats();
  const updates = new UpdateQueue();
  const calls: Call[] = [];
  const faults: { method: string; fault: Fault; left: number }[] = [];
  const holds = new Map<string, Promise<void>>();

  function perform({ method, params, upload }: Call, hungUp: AbortSignal): unknown {
    switch (method) {
      case "getMe":
        return { ...BOT, can_join_groups: true, can_read_all_group_messages: true };
      case "getUpdates":
        return updates.poll(params, hungUp);
      case "setWebhook":
      case "deleteWebhook":
        return updates.setWebhook(params);
      case "getWebhookInfo":
        return updates.webhookInfo();
      case "setMyCommands":
        if (params.commands?.every(({ command, description }) => /^[a-z\d_]{1,32}$/.test(command) && description))
          return true;
        throw new Refusal(400, "Bad Request: BOT_COMMAND_INVALID");
      case "sendMessage":
      case "editMessageText":
      case "sendChatAction":
        return chats[method](params);
      case "sendPhoto":
      case "sendDocument":
      case "sendVoice":
        if (upload && upload.content.length > MAX_UPLOAD_BYTES) throw new Refusal(413, "Request Entity Too Large");
        return chats.sendFile(UPLOADS[method], params, upload);
      case "answerCallbackQuery":
        return Boolean(chats.findPress(params.callback_query_id));
      case "getFile":
        return chats.files.getFile(params.file_id);
      default:
        throw new Refusal(404, "Not Found");
    }
  }

  function takeFault(method: string): Fault | undefined {
    const planned = faults.find((candidate) => candidate.method === method && candidate.left > 0);
    if (planned) planned.left--;
    return planned?.fault;
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const hungUp = new AbortController();
    response.on("close", () => hungUp.abort());
    const [, isFile, offered, path = ""] = /^(\/file)?\/bot(\d+:[^/]+)\/(.+)$/.exec(request.url ?? "") ?? [];
    const method = isFile ? "download" : path;
    const call: Call = { method, ...(await readParams(request)) };
    calls.push(call);
    const answer = (code: number, body: object): void =>
      void response.writeHead(code, { "content-type": "application/json" }).end(JSON.stringify(body));
    try {
      if (!offered) throw new Refusal(404, "Not Found");
      if (offered !== token) throw new Refusal(401, "Unauthorized");
      await holds.get(method);
      if (hungUp.signal.aborted) return;
      const fault = takeFault(method);
      if (fault?.type === "silence") return;
      if (fault?.type === "rate-limit") {
        throw new Refusal(429, `Too Many Requests: retry after ${fault.retryAfter}`, { retry_after: fault.retryAfter });
      }
      if (fault?.type === "error") {
        if (fault.description) throw new Refusal(fault.code, fault.description);
        return void response.writeHead(fault.code, { "content-type": "text/html" }).end("<h1>Error</h1>");
      }
      if (isFile) {
        const content = chats.files.at(path);
        if (!content) throw new Refusal(404, "Not Found");
        return void (fault ? request.socket.resetAndDestroy() : response.end(content));
      }
      call.result = await perform(call, hungUp.signal);
      await performed?.(call);
      if (fault?.type === "reset") request.socket.resetAndDestroy();
      else answer(200, { ok: true, result: call.result });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      call.refused = error.message;
      answer(error.code, {
        ok: false,
        error_code: error.code,
        description: error.message,
        parameters: error.parameters,
      });
    }
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    handle(request, response).catch((error: unknown) => {
      // A caller that is killed in the middle of its request is no fault of the fake's.
      if (request.complete) throw error;
    });
  });
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 2048 }), "listening");
  defer(() => {
    updates.setWebhook({});
    server.close().closeAllConnections();
  });

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token,
    bot: BOT,
    calls,
    callsTo: (method) => calls.filter((call) => call.method === method),
    userSays(userId, text, writing = {}) {
      const message = chats.userWrites(userId, text, writing);
      updates.push({ message });
      return message.message_id;
    },
    userPresses(userId, chatId, label) {
      const press = chats.userPresses(userId, chatId, label);
      updates.push({ callback_query: press });
      return press.id;
    },
    redeliverPress: (id) => updates.push({ callback_query: chats.findPress(id) }),
    pushUpdate: (update) => updates.push(update),
    redeliver: (chatId, messageId) => updates.push({ message: chats.find(chatId, messageId) }),
    restartUpdateIds(firstId) {
      updates.nextId = firstId;
    },
    unconfirmed: () => updates.unconfirmed.length,
    createTopic: (group) => chats.createTopic(group),
    migrate: (group, supergroup) => chats.migrate(group, supergroup),
    deleteMessage: (chatId, messageId) => chats.remove(chatId, messageId),
    shown: (chatId) => chats.botMessages(chatId).map((message) => message.text),
    botMessages: (chatId) => chats.botMessages(chatId),
    sentFiles: (chatId) =>
      chats.botMessages(chatId).flatMap(({ file, text }) => (file ? { ...file, caption: text } : [])),
    fail(method, fault, times = 1) {
      const planned = { method, fault, left: times };
      faults.push(planned);
      return () => {
        planned.left = 0;
      };
    },
    hold(method) {
      const { promise, resolve } = Promise.withResolvers<void>();
      holds.set(method, promise);
      return resolve;
    },
    dropConnections: () => server.closeAllConnections(),
  };
}
