// How Telegram reads the text of a message.

const MAX_RAW_BYTES = 32_768;
const MAX_VISIBLE_UNITS = 4096;
const MAX_CAPTION_UNITS = 1024;
const TAGS = new Set(
  "a b blockquote code del em i ins pre s span strike strong tg-emoji tg-spoiler tg-time u".split(" "),
);
const NAMED_CHARACTERS: Record<string, string> = { amp: "&", gt: ">", lt: "<", quot: '"' };
const TAG = /<(\/?)([\w-]+)((?:\s+[\w-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[\w.-]+))?)*)\s*>|</g;

/** An answer with `ok: false`. */
export class Refusal extends Error {
  readonly code: number;
  readonly parameters: object | undefined;

  constructor(code: number, description: string, parameters?: object) {
    super(description);
    this.code = code;
    this.parameters = parameters;
  }
}

export function badRequest(reason: string, parameters?: object): Refusal {
  return new Refusal(400, `Bad Request: ${reason}`, parameters);
}

/** What a reader sees of a bot's text. Throws what Telegram would refuse it with. */
export function visibleText(source: string, parseMode: string | undefined): string {
  const text = parse(source, parseMode);
  if (!text) throw badRequest("message text is empty");
  if (text.length > MAX_VISIBLE_UNITS) throw badRequest("message is too long");
  return text;
}

export function visibleCaption(source: string, parseMode: string | undefined): string {
  const text = parse(source, parseMode);
  if (text.length > MAX_CAPTION_UNITS) throw badRequest("message caption is too long");
  return text;
}

function parse(source: string, parseMode: string | undefined): string {
  if (!source.isWellFormed()) throw badRequest("strings must be encoded in UTF-8");
  if (Buffer.byteLength(source) > MAX_RAW_BYTES) throw badRequest("text is too long");
  if (parseMode && parseMode.toLowerCase() !== "html") throw badRequest("unsupported parse_mode");
  return (parseMode ? stripHtml(source) : source).trim();
}

function stripHtml(html: string): string {
  const invalid = (reason: string): Refusal => badRequest(`can't parse entities: ${reason}`);
  const open: string[] = [];
  let text = "";
  let position = 0;
  for (const { 0: whole, 1: closing, 2: spelling = "", 3: attributes = "", index } of html.matchAll(TAG)) {
    const name = spelling.toLowerCase();
    text += decodeCharacters(html.slice(position, index));
    position = index + whole.length;
    if (closing) {
      if (open.pop() !== name) throw invalid(`Unmatched end tag "${name}"`);
      continue;
    }
    if (!TAGS.has(name)) throw invalid(`Unsupported start tag "${name}"`);
    if (name === "span" && !attributes.includes("tg-spoiler")) throw invalid('Tag "span" must have class "tg-spoiler"');
    open.push(name);
  }
  if (open.length > 0) throw invalid(`Can't find end tag corresponding to start tag "${open.at(-1)}"`);
  return text + decodeCharacters(html.slice(position));
}

/** A reference that Telegram does not know stays as it was written. */
function decodeCharacters(text: string): string {
  return text.replace(/&(?:(amp|gt|lt|quot)|#(\d{1,7}|x[\da-fA-F]{1,6}));/g, (whole, name = "", digits = "") => {
    const codePoint = Number(`0${digits}`);
    return NAMED_CHARACTERS[name] ?? (codePoint > 0 && codePoint < 0x10ffff ? String.fromCodePoint(codePoint) : whole);
  });
}

/** The mentions and commands that Telegram marks by itself in what a user types. */
export function findEntities(text: string): { type: string; offset: number; length: number }[] {
  return Array.from(text.matchAll(/(?<![\w/@])(?:@\w{5,32}|\/\w{1,64}(?:@\w{5,32})?)(?![\w/])/g), (match) => ({
    type: match[0].startsWith("@") ? "mention" : "bot_command",
    offset: match.index,
    length: match[0].length,
  }));
}
