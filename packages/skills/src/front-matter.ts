// People write front matter by hand, and other programs read it with anything from a YAML library to a split at ":".
import { clip, messageOf, OperatorError } from "@picofleet/protocol";
import { type Document, parseDocument } from "yaml";

const MAX_LENGTH = 32_000;
/** The library quotes what it does not understand, however long. */
const MAX_REASON_LENGTH = 200;
const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;
/** A line that starts a top-level field. */
const FIELD = /^(?=[\w-]+[ \t]*:)/m;
/** What follows such a key is prose, in which ": " and " #" mean nothing. */
const PROSE = /^(?:description|summary)$/i;

export interface FrontMatter {
  /** Keys are in lower case. Every scalar but null and the Booleans is the text that was written. */
  fields: Record<string, unknown>;
  body: string;
}

/** Reads YAML or JSON between two lines of "---". A text without them is all body. */
export function readFrontMatter(text: string): FrontMatter {
  const clean = text.replace(/^\uFEFF/, "").replaceAll(/\r\n?/g, "\n");
  const opening = OPENING.exec(clean);
  if (!opening) return { fields: {}, body: clean.trim() };
  const rest = clean.slice(opening[0].length);
  const closing = CLOSING.exec(rest);
  if (!closing) throw new OperatorError('The front matter never ends. Put a line of "---" after it.');
  if (closing.index > MAX_LENGTH) {
    throw new OperatorError(`The front matter is longer than ${MAX_LENGTH} characters. Move the text below it.`);
  }
  const entries = Object.entries(readFields(rest.slice(0, closing.index)));
  return {
    fields: Object.fromEntries(entries.map(([key, value]) => [key.toLowerCase(), value])),
    body: rest.slice(closing.index + closing[0].length).trim(),
  };
}

function readFields(source: string): object {
  const spaced = source.replaceAll(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
  const document = parse(spaced.trimStart().startsWith("{") ? spaced : spaced.split(FIELD).map(mend).join(""));
  const [error] = document.errors;
  if (error) {
    const line = (error.linePos?.[0].line ?? 1) + 1;
    const reason = clip(error.message.replace(/ at line \d+.*/s, ""), MAX_REASON_LENGTH);
    throw new OperatorError(`The front matter is not YAML or JSON. Correct its line ${line}: ${reason}.`);
  }
  let fields: unknown;
  try {
    fields = document.toJS() ?? {};
  } catch (cause) {
    throw new OperatorError(`The front matter cannot be read: ${messageOf(cause)}.`, { cause });
  }
  if (typeof fields === "object" && fields && !Array.isArray(fields)) return fields;
  throw new OperatorError('The front matter has no fields. Write them as "key: value", one on a line.');
}

/** Quotes a field's value where YAML would refuse it or cut it short. The number of lines stays the same. */
function mend(field: string): string {
  const [, key, rest = ""] = /^([\w-]+)[ \t]*:(.*)$/s.exec(field) ?? [];
  if (!key) return field;
  const written = `${key}: ${rest}`;
  const lines = rest.split("\n").filter((line, index) => index === 0 || !line.startsWith("#"));
  const value = lines
    .map((line) => line.trim())
    .join(" ")
    .trim();
  const isProse = PROSE.test(key);
  const isNested = !isProse && (lines[0]?.trim() === "" || /^[[{]/.test(value));
  const isPlainProse = isProse && !/^["'|>]/.test(value);
  if (isNested || (!isPlainProse && parse(written).errors.length === 0)) return written;
  return `${key}: ${JSON.stringify(value)}${"\n".repeat(rest.split("\n").length - 1)}`;
}

/** Without numbers, "version: 1.10" and "name: 007" stay as they were written. */
function parse(source: string): Document {
  return parseDocument(source, { schema: "failsafe", customTags: ["null", "bool"], logLevel: "silent" });
}
