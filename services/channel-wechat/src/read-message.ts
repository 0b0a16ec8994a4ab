import type { Incoming } from "@picofleet/channel-kit";
import { type Part, textOfParts } from "@picofleet/protocol";
import { type CdnFile, handleOf } from "./cdn.ts";
import type { Login } from "./ilink.ts";

export const FROM_BOT = 2;
/** The longest that a `context_token` is known to last. */
const HANDLE_MS = 24 * 3_600_000;
const UNKNOWN_QUOTE = "[An earlier message, whose content WeChat did not pass on.]";

interface Item {
  msg_id?: string;
  text_item?: { text?: string };
  image_item?: { media?: CdnFile; aeskey?: string };
  voice_item?: { media?: CdnFile; text?: string };
  file_item?: { media?: CdnFile; file_name?: string; len?: string };
  video_item?: { media?: CdnFile };
  /** Newer apps give only the id. */
  ref_msg?: { message_item?: Item; title?: string; svr_id?: string };
}

export interface WireMessage {
  message_id?: string;
  message_type?: number;
  from_user_id?: string;
  group_id?: string;
  create_time_ms?: number;
  item_list?: Item[];
  context_token?: string;
}

interface Surroundings {
  login: Login;
  cdnBaseUrl: string;
  recall(chatId: string, messageId: string): string | undefined;
}

/** Nothing for the bot's own message, for one from before the login, and for a group's, which cannot be answered there. */
export function readMessage(message: WireMessage, { login, cdnBaseUrl, recall }: Surroundings): Incoming | undefined {
  const {
    from_user_id: id,
    item_list: items = [],
    context_token: token,
    create_time_ms: sentAt = Date.now(),
  } = message;
  if (!id || message.message_type === FROM_BOT || message.group_id || sentAt < login.since) return undefined;
  const messageId = message.message_id ?? items.find((item) => item.msg_id)?.msg_id;
  if (!messageId) throw new Error("it has no id");
  const reference = items.find((item) => item.ref_msg)?.ref_msg;
  const quoted = reference?.message_item ? partsOf(reference.message_item, cdnBaseUrl) : [];
  const quotedFiles = quoted.flatMap((part) => (part.type === "media" && part.handle ? { ...part, quoted: true } : []));
  const quotedText = textOfParts(quoted) || recall(id, reference?.svr_id ?? reference?.message_item?.msg_id ?? "");
  const own = items.flatMap((item) => partsOf(item, cdnBaseUrl));
  return {
    chat: { kind: "direct", id },
    // iLink gives no name.
    sender: { id, name: "WeChat user" },
    receiver: login.botId,
    messageId,
    sentAt,
    parts: [...(own.length > 0 ? own : [{ type: "media", kind: "message", handle: "" } as const]), ...quotedFiles],
    quote: reference && { text: quotedText || reference.title || (quotedFiles.length > 0 ? "" : UNKNOWN_QUOTE) },
    handle: token ? { value: token, expiresAt: sentAt + HANDLE_MS } : undefined,
  };
}

function partsOf(item: Item, cdnBaseUrl: string): Part[] {
  const { text_item, image_item: image, voice_item: voice, file_item: file, video_item: video } = item;
  const media = (kind: string, source: CdnFile | undefined, hexKey?: string): Part & { type: "media" } => ({
    type: "media",
    kind,
    handle: handleOf(source, cdnBaseUrl, hexKey),
  });
  // Voice is SILK, which transcription services do not take.
  const text = text_item?.text || voice?.text;
  if (text) return [{ type: "text", text }];
  if (image) return [media("photo", image.media, image.aeskey)];
  if (voice) return [media("voice", voice.media)];
  if (video) return [media("video", video.media)];
  if (!file) return [];
  const bytes = /^\d{1,15}$/.test(file.len ?? "") ? Number(file.len) : undefined;
  return [{ ...media("file", file.media), name: file.file_name, bytes }];
}
