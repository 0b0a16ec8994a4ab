import { randomUUID } from "node:crypto";
import { type Channel, type ChannelContext, ChannelError, type Outgoing, unsent } from "@picofleet/channel-kit";
import { type Abilities, clip, MAX_QUOTE_LENGTH, MEGABYTE, textOfParts } from "@picofleet/protocol";
import { LRUCache } from "lru-cache";
import { download, upload } from "./cdn.ts";
import { Refusal } from "./ilink.ts";
import { Poller } from "./poller.ts";
import { FROM_BOT, readMessage } from "./read-message.ts";
import { Session } from "./session.ts";
import { Typing } from "./typing.ts";

const ABILITIES: Abilities = {
  maxLength: 4000,
  lengthUnit: "utf16",
  markup: "commonmark",
  media: true,
  files: { maxBytes: 50 * MEGABYTE },
  threads: false,
  handles: true,
  discreet: true,
};
const [TEXT_ITEM, FINISHED] = [1, 2];
/** One code stands for a stale `context_token`, a burst of messages and a spent allowance. */
const NOT_NOW = -2;
const BURST_MS = 10_000;
const QUOTABLE = { max: 500, ttl: 24 * 3_600_000 };

export function createChannel(context: ChannelContext<"wechat">): Channel {
  const session = new Session(context);
  const typing = new Typing(session);
  const quotable = new LRUCache<string, string>(QUOTABLE);
  const remember = (chatId: string, messageId: string, text: string): void =>
    void quotable.set(`${chatId} ${messageId}`, clip(text, MAX_QUOTE_LENGTH));
  const recall = (chatId: string, messageId: string): string | undefined => quotable.get(`${chatId} ${messageId}`);
  let lastSentAt = Number.NEGATIVE_INFINITY;

  const poller = new Poller(context, session, (wire, login) => {
    const message = readMessage(wire, { login, cdnBaseUrl: context.account.cdn_base_url, recall });
    if (!message) return undefined;
    remember(message.chat.id, message.messageId, textOfParts(message.parts));
    typing.heard(message.chat.id, wire.context_token);
    return message;
  });

  async function post(item: object, { chat, key, handle }: Outgoing, signal: AbortSignal): Promise<string> {
    const client_id = `picofleet-${key ?? randomUUID()}`;
    const fields = { from_user_id: "", to_user_id: chat.id, message_type: FROM_BOT, message_state: FINISHED };
    const msg = { ...fields, client_id, context_token: handle, item_list: [item] };
    const sent = await session.call<{ message_id?: string }>("sendmessage", { msg }, signal).catch((error: unknown) => {
      throw error instanceof Refusal && error.code === NOT_NOW ? explain(error, handle) : error;
    });
    lastSentAt = performance.now();
    await typing.end(chat.id, signal);
    return sent.message_id ?? client_id;
  }

  /** Rules the three causes out in turn. */
  function explain({ message }: Refusal, handle: string | undefined): ChannelError {
    if (performance.now() - lastSentAt < BURST_MS) return new ChannelError("rate-limited", message, BURST_MS);
    if (handle) return new ChannelError("handle-expired", message);
    const rule = "A bot may send about 10 messages within a day of the person's last one";
    return new ChannelError("refused", `${message}. ${rule}. Once they have written again, retry this reply.`);
  }

  return {
    abilities: ABILITIES,
    async check(signal) {
      const { botId, userId } = await session.refresh();
      await session.call("getconfig", { ilink_user_id: userId }, signal).catch((error: unknown) => {
        if (!(error instanceof Refusal && error.kind === "refused")) throw error;
      });
      return botId;
    },
    receive: (inbox, signal) => poller.run(inbox, signal),
    async send(message, signal) {
      const id = await post({ type: TEXT_ITEM, text_item: { text: message.text } }, message, signal);
      remember(message.chat.id, id, message.text);
      return id;
    },
    async sendFile(file, message, signal) {
      const item = await upload(context, session, file, message.chat.id, signal).catch(unsent);
      return post(item, message, signal);
    },
    download: (handle, maxBytes, signal) => download(context, handle, maxBytes, signal),
    typing: (chat, signal) => typing.show(chat.id, signal),
  };
}
