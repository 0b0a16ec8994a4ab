import type { Incoming } from "@picofleet/channel-kit";
import { type Part, textOfParts } from "@picofleet/protocol";
import { senderOf } from "./common.ts";

export interface SealedFile {
  url?: string;
  aeskey?: string;
}

interface Content {
  msgtype?: string;
  text?: { content?: string };
  /** WeCom's own transcript. The sound is not given. */
  voice?: { content?: string };
  image?: SealedFile;
  file?: SealedFile;
  video?: SealedFile;
  mixed?: { msg_item?: Content[] };
}

interface Press {
  event_key?: string;
  task_id?: string;
}

export interface BotMessage extends Content {
  msgid?: string;
  aibotid?: string;
  chatid?: string;
  chattype?: string;
  from?: { userid?: string };
  create_time?: number;
  quote?: Content;
  event?: Press & { eventtype?: string; template_card_event?: Press };
}

/** WeCom's SDK has a press in the event itself, and its plugin one level down. */
export function pressIn({ event }: BotMessage): Press | undefined {
  return event?.eventtype === "template_card_event" ? (event.template_card_event ?? event) : undefined;
}

/** Nothing for an event other than a press. */
export function readBotMessage(message: BotMessage, botName: string | undefined): Incoming | undefined {
  const command = pressIn(message)?.event_key;
  if (message.event && !command) return undefined;
  const { msgid, chatid, from, quote, create_time } = message;
  if (!msgid || !from?.userid) throw new Error("it has no id or no sender");
  const group = message.chattype === "single" ? undefined : chatid;
  const own: Part[] = command ? [{ type: "text", text: command }] : partsOf(message);
  const quoted = quote ? partsOf(quote) : [];
  const first = own.find((part) => part.type === "text");
  if (group && first) first.text = withoutMention(first.text, botName, own.length > 1);
  return {
    chat: group ? { kind: "group", id: group } : { kind: "direct", id: from.userid },
    sender: senderOf(from.userid),
    receiver: message.aibotid,
    messageId: msgid,
    sentAt: create_time ? create_time * 1000 : Date.now(),
    parts: [
      ...own,
      ...quoted.flatMap((part) => (part.type === "media" && part.handle ? { ...part, quoted: true } : [])),
    ],
    quote: { text: textOfParts(quoted) },
    // Of a group's messages, WeCom delivers only those that mention the bot.
    addressed: "always",
  };
}

function partsOf({ msgtype, text, voice, image, file, video, mixed }: Content): Part[] {
  if (mixed?.msg_item) return mixed.msg_item.flatMap(partsOf);
  const said = text?.content || voice?.content;
  if (said) return [{ type: "text", text: said }];
  const sealed = image ?? file ?? video;
  const handle = sealed?.url ? JSON.stringify({ url: sealed.url, aeskey: sealed.aeskey }) : "";
  return [{ type: "media", kind: image ? "photo" : (msgtype ?? "message").slice(0, 32), handle }];
}

/** Mentions are mere text. Without the bot's name, a leading one is known to be the bot's only if there is no other. */
function withoutMention(text: string, botName: string | undefined, mayBeEmpty: boolean): string {
  const start = text.trimStart();
  const guessed = start.match(/(?<!\w)@/g)?.length === 1 ? start.match(/^@\S+/)?.[0] : undefined;
  const mention = botName ? `@${botName}` : guessed;
  const rest = mention && start.startsWith(mention) ? start.slice(mention.length) : undefined;
  if (rest === undefined || /^\S/.test(rest)) return text;
  return rest.trimStart() || (mayBeEmpty ? "" : text);
}
