import { once } from "node:events";
import { Readable } from "node:stream";
import {
  deleteChatFile,
  followChat,
  getChat,
  getChatCall,
  getChatFile,
  getChatOptions,
  listChatMessages,
  runChatCommand,
  sendChatMessage,
  uploadChatFile,
} from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import { COMMAND_MENU, clip, MAX_MESSAGE_LENGTH, MEGABYTE } from "@picofleet/protocol";
import { readLogRange, type Transaction } from "@picofleet/store";
import { readWebMessages } from "@picofleet/store/console/web-chat";
import { deleteWebFile, findWebFile, type WebFile } from "@picofleet/store/console/web-chat-files";
import { findChat, sessionFor, toMessage } from "../web-chat/chat.ts";
import { eventsOf } from "../web-chat/events.ts";
import { piecesOf } from "../web-chat/files.ts";
import { MAX_FILES, runCommand, saveUpload, sendMessage } from "../web-chat/sending.ts";
import { resultsIn } from "../web-chat/steps.ts";
import { viewOf } from "../web-chat/view.ts";
import { type Route, route } from "./route.ts";

/** On one replica. A browser has six connections to a server, and needs one for everything else. */
const MAX_STREAMS_OF_A_PERSON = 5;
const MAX_SHOWN_LENGTH = 20_000;

async function ownFile(tx: Transaction, personId: string, id: string): Promise<WebFile> {
  const found = await findWebFile(tx, personId, id);
  if (!found) throw new ApiError(404, "The chat no longer has this file.");
  return found.file;
}

export function chatRoutes(): Route[] {
  const streams = new Set<{ personId: string }>();
  return [
    route(getChat, (wanted, { store, config, caller }) =>
      store.transaction((tx) => viewOf(tx, config, caller, wanted)),
    ),

    route(getChatOptions, async (_, { config }) => ({
      commands: COMMAND_MENU,
      ...{ maxLength: MAX_MESSAGE_LENGTH, maxFiles: MAX_FILES, maxFileBytes: config.media.max_mb * MEGABYTE },
    })),

    route(listChatMessages, ({ topic, cursor: before, limit }, { store, config, caller }) =>
      store.transaction(async (tx) => {
        const chat = await findChat(tx, config, caller);
        if (!chat && !topic) return { items: [] };
        const rows = await readWebMessages(tx, sessionFor(chat, topic), { before, limit: limit + 1 });
        const next = rows.length > limit ? String(rows[limit - 1]?.id) : undefined;
        return { items: rows.slice(0, limit).map(toMessage), next };
      }),
    ),

    route(sendChatMessage, async (message, context) => ({ topic: await sendMessage(context, message) })),

    route(runChatCommand, ({ topic, command, text }, context) => runCommand(context, topic, `/${command} ${text}`)),

    route(getChatCall, ({ topic, position, index }, { store, config, caller }) =>
      store.transaction(async (tx) => {
        const sessionId = sessionFor(await findChat(tx, config, caller), topic);
        const [first, ...following] = await readLogRange(tx, sessionId, position, position + Math.min(index, 1000) + 1);
        const call = first?.position === position && first.entry.type === "assistant" && first.entry.calls[index];
        if (!call) throw new ApiError(404, "This call is no longer stored.");
        const output = resultsIn(following)[index]?.output;
        return { arguments: clip(call.arguments, MAX_SHOWN_LENGTH), output: output && clip(output, MAX_SHOWN_LENGTH) };
      }),
    ),

    route(followChat, async (_, context) => {
      const { whileLoggedIn } = await import("../http/identify.ts");
      const { caller, live } = context;
      if ([...streams].filter(({ personId }) => personId === caller.id).length >= MAX_STREAMS_OF_A_PERSON) {
        throw new ApiError(429, `You have the chat open ${MAX_STREAMS_OF_A_PERSON} times already. Close one.`, 5);
      }
      const stream = { personId: caller.id };
      const ended = whileLoggedIn(context);
      if (!ended.aborted) streams.add(stream);
      void once(ended, "abort").then(() => streams.delete(stream));
      return { type: "text/event-stream", body: eventsOf(live().bus, caller.id, ended) };
    }),

    route(uploadChatFile, (input, context) => {
      const { body } = context.http().request;
      return saveUpload(context, { ...input, content: Buffer.isBuffer(body) ? body : Buffer.alloc(0) });
    }),

    route(getChatFile, async ({ id }, { store, caller }) => {
      const { name, bytes, imageType } = await store.transaction((tx) => ownFile(tx, caller.id, id));
      const body = Readable.from(piecesOf(store, id, bytes), { highWaterMark: 1 }).map(({ base64 }) =>
        Buffer.from(base64, "base64"),
      );
      return imageType ? { type: imageType, body } : { type: "application/octet-stream", body, fileName: name };
    }),

    route(deleteChatFile, async ({ id }, { store, caller }) => {
      await store.transaction(async (tx) => deleteWebFile(tx, (await ownFile(tx, caller.id, id)).id));
      return {};
    }),
  ];
}
