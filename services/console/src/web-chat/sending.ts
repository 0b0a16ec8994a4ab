// What a person sends. It goes to a router as any channel's message does.
import { randomUUID } from "node:crypto";
import { ApiError } from "@picofleet/api/calls";
import {
  clip,
  deliveries,
  describeSize,
  inbound,
  MEGABYTE,
  type Part,
  PIECE_BYTES,
  parseCommand,
  pieceAt,
  WEB_ACCOUNT,
  waitAtMost,
  webChanges,
  webRoute,
  withoutLoginCodes,
} from "@picofleet/protocol";
import { draftBlobPiece, type Transaction } from "@picofleet/store";
import { countWebMessagesInMinute, hasWebMessage } from "@picofleet/store/console/web-chat";
import { addWebFile, findWebFile, type WebFile } from "@picofleet/store/console/web-chat-files";
import type { Context } from "../routes/route.ts";
import { addMessage, findChat, lockChat, QUIET, sessionFor } from "./chat.ts";
import { imageTypeOf } from "./files.ts";

export const MAX_FILES = 10;
const MAX_UNSENT_FILES = 3 * MAX_FILES;
const ROUTER_DEADLINE_MS = 20_000;
const REPLY_DEADLINE_MS = 10_000;
/** With these, whoever has a token could give themselves access that outlasts it. */
const BROWSER_COMMANDS: (string | undefined)[] = ["login", "link"];

interface Message {
  id: string;
  topic?: string;
  text: string;
  files: string[];
  pressed: boolean;
}

/** Gives the topic that the chat is in afterwards. If it breaks off after the commit, sending again completes it. */
export async function sendMessage(context: Context, message: Message): Promise<string> {
  const { store, config, caller, live } = context;
  const { id: key, text, pressed } = message;
  if (!text.trim() && message.files.length === 0) throw new ApiError(400, "The message is empty.");
  if (message.files.length > MAX_FILES) throw new ApiError(400, `A message can have up to ${MAX_FILES} files.`);
  if (caller.via === "token" && BROWSER_COMMANDS.includes(parseCommand(text)?.command)) {
    throw new ApiError(403, "An API token cannot use this command. Send it in the web app or a chat app.");
  }
  const { bus } = live();
  const { sessionId, files } = await store.transaction(async (tx) => {
    const sessionId = sessionFor(await lockChat(tx, config, caller), message.topic);
    const files: WebFile[] = [];
    for (const id of new Set(message.files)) {
      const found = await findWebFile(tx, caller.id, id);
      if (found?.sessionId !== sessionId) throw new ApiError(404, "A file has expired. Attach it again.");
      files.push(found.file);
    }
    if (!pressed && !(await hasWebMessage(tx, caller.id, key))) {
      await checkRate(tx, context);
      const place = { personId: caller.id, sessionId, key };
      await addMessage(tx, place, { from: "person", text: withoutLoginCodes(text), files });
    }
    return { sessionId, files };
  });
  bus.publish(webChanges(caller.id), {});
  return submit(context, key, sessionId, [
    ...(text.trim() ? [{ type: "text" as const, text }] : []),
    ...files.map(toPart),
  ]);
}

export async function runCommand(
  context: Context,
  topic: string | undefined,
  text: string,
): Promise<{ topic: string; reply: string }> {
  const { store, config, caller, live } = context;
  const id = QUIET + randomUUID();
  const answered = Promise.withResolvers<void>();
  let reply: string | undefined;
  const listening = live().bus.subscribe(deliveries(WEB_ACCOUNT, caller.id), ({ settles, chunk }) => {
    if (!settles?.messageIds.includes(id)) return;
    reply = chunk.text;
    answered.resolve();
  });
  try {
    const sessionId = await store.transaction(async (tx) => sessionFor(await lockChat(tx, config, caller), topic));
    const current = await submit(context, id, sessionId, [{ type: "text", text }]);
    await waitAtMost(REPLY_DEADLINE_MS, answered.promise);
    if (reply === undefined) throw new ApiError(503, "The command got no reply. Try again in a minute.");
    return { topic: current, reply };
  } finally {
    void listening.stop();
  }
}

export function checkUploadSize(bytes: number, { media }: Context["config"]): void {
  const maxBytes = media.max_mb * MEGABYTE;
  if (bytes > maxBytes) {
    throw new ApiError(413, `A file can have up to ${describeSize(maxBytes)}. The setting is media.max_mb.`);
  }
}

export async function saveUpload(
  { store, config, caller }: Context,
  { topic, name, content }: { topic?: string; name: string; content: Buffer },
): Promise<WebFile> {
  if (content.length === 0) throw new ApiError(400, "The file is empty.");
  checkUploadSize(content.length, config);
  const file = { id: randomUUID(), name, bytes: content.length, imageType: imageTypeOf(content) };
  const sessionId = await store.transaction(async (tx) => {
    const sessionId = sessionFor(await lockChat(tx, config, caller), topic);
    if ((await addWebFile(tx, caller.id, sessionId, file)) <= MAX_UNSENT_FILES) return sessionId;
    throw new ApiError(429, `${MAX_UNSENT_FILES} files are waiting to be sent. Send or remove some first.`);
  });
  for (let offset = 0; offset < content.length; offset += PIECE_BYTES) {
    const piece = { sessionId, id: file.id, offset, base64: pieceAt(content, offset) };
    await store.transaction((tx) => draftBlobPiece(tx, piece));
  }
  return file;
}

/** The router would skip it, but only after it had been stored here. */
async function checkRate(tx: Transaction, { config, caller }: Context): Promise<void> {
  const limit = config.limits.messages_per_minute;
  if (limit === 0 || (await countWebMessagesInMinute(tx, caller.id)) < limit) return;
  throw new ApiError(429, `That is over ${limit} messages in a minute. Wait a little, and send it again.`, 60);
}

function toPart({ id: handle, name, bytes, imageType }: WebFile): Part {
  return {
    type: "media",
    kind: imageType ? "photo" : "document",
    handle,
    name: clip(name, 256),
    mediaType: imageType,
    bytes,
  };
}

async function submit(context: Context, messageId: string, topic: string, parts: Part[]): Promise<string> {
  const { store, config, caller, live } = context;
  const { bus } = live();
  const sender = { id: caller.id, name: clip(caller.name, 256) };
  const deadline = AbortSignal.timeout(ROUTER_DEADLINE_MS);
  await bus
    .submit(inbound, { route: webRoute(caller.id), sender, messageId, sentAt: Date.now(), parts, topic }, deadline)
    .catch((error: unknown) => {
      throw deadline.aborted ? new ApiError(503, "No router has taken the message yet. Send it again.", 5) : error;
    });
  bus.publish(webChanges(caller.id), {});
  return store.transaction(async (tx) => (await findChat(tx, config, caller))?.current.sessionId ?? topic);
}
