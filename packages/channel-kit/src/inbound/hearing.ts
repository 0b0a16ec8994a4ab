import type { GroupTriggers } from "@picofleet/config";
import {
  Attachment,
  clip,
  MAX_MESSAGE_LENGTH,
  MAX_QUOTE_LENGTH,
  type Part,
  parseCommand,
  textOfParts,
} from "@picofleet/protocol";
import type { Incoming } from "../channel.ts";

const MAX_NAME_LENGTH = 256;
const MAX_PARTS = 32;

/** The message as the bot hears it, within the limits of an envelope. Nothing if it is not for the bot. */
export function hear(message: Incoming, triggers: GroupTriggers): Incoming | undefined {
  const written = message.parts.filter((part) => part.type !== "text" || part.text.trim() !== "");
  const parts = message.chat.kind === "direct" ? written : inGroup(written, message.addressed, triggers);
  if (parts.length === 0) return undefined;
  const { sender, quote } = message;
  return {
    ...message,
    sender: { ...sender, name: clip(sender.name, MAX_NAME_LENGTH) },
    parts: fitted(parts),
    quote: quote?.text.trim()
      ? { sender: quote.sender && clip(quote.sender, MAX_NAME_LENGTH), text: clip(quote.text, MAX_QUOTE_LENGTH) }
      : undefined,
  };
}

function inGroup(parts: Part[], addressed: Incoming["addressed"], triggers: GroupTriggers): Part[] {
  if (addressed === "another-bot") return [];
  const first = parts.find((part) => part.type === "text");
  const text = first?.text.trimStart() ?? "";
  const prefix = triggers.group_prefixes.find((each) => startsWithPrefix(text, each));
  if (parseCommand(text)) return parts;
  if (prefix !== undefined) {
    // A prefix with nothing after it is the whole message.
    const rest = text.slice(prefix.length).replace(/^[,:，：]?\s*/, "") || text;
    return parts.map((part) => (part === first ? { ...part, text: rest } : part));
  }
  const isWanted = triggers.group_triggers.some((trigger) => trigger === "always" || trigger === addressed);
  return isWanted || addressed === "always" ? parts : [];
}

/** "bot" does not begin "bottle". */
function startsWithPrefix(text: string, prefix: string): boolean {
  const seam = text.slice(prefix.length - 1, prefix.length + 1);
  return text.slice(0, prefix.length).toLowerCase() === prefix.toLowerCase() && !/^\w\w$/.test(seam);
}

/** Text comes last, as one part, so that no number of files can crowd it out. */
function fitted(parts: Part[]): Part[] {
  const text = textOfParts(parts);
  const media = parts.flatMap((part) => (part.type === "media" ? withSoundClaims(part) : [])).slice(0, MAX_PARTS - 1);
  return text ? [...media, { type: "text", text: clip(text, MAX_MESSAGE_LENGTH) }] : media;
}

/** What a sender's app says of a file may be anything, and must not cost them the message. */
function withSoundClaims(part: Extract<Part, { type: "media" }>): Part {
  const { mediaType, bytes, seconds } = Attachment.shape;
  return {
    ...part,
    name: typeof part.name === "string" ? clip(part.name, MAX_NAME_LENGTH) : undefined,
    mediaType: mediaType.safeParse(part.mediaType).data,
    bytes: bytes.safeParse(part.bytes).data,
    seconds: seconds.safeParse(part.seconds).data,
  };
}
