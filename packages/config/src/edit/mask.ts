// The file's text for a browser: each secret gives way to a numbered mark, and comes back from the file on saving.
import { type LocationRange, tokenize, type ValueNode } from "@humanwhocodes/momoa";
import { nameOf, withMcpServersNested } from "../read.ts";
import { ConfigFile } from "../schema.ts";
import { parseSyntax } from "../syntax.ts";
import { BEFORE_SECRET, hiddenValues, hideInAddresses, LONG_WORD } from "./hide.ts";
import { childOf, type Schema } from "./keys.ts";
import { type Json, valueAt } from "./values.ts";

/** The second form is a mark that has been typed into, which must not be saved as if it were the secret. */
const MARK = /"<hidden (\d+)>"|<hidden[ >]/g;
/** Quoted, or one word that stops short of the comment's end. */
const VALUE = /"[^"\n]+"|'[^'\n]+'|(?:Bearer |Basic )?(?!["'[{,])(?:(?!\*\/)\S)+/;
/** An old key is often only commented out: a value under a secret's or a variable's name, or a long word. */
const IN_COMMENT = [
  new RegExp(String.raw`(?:${BEFORE_SECRET.source})[ \t[]{0,9}(${VALUE.source})`, "dgi"),
  /[A-Z]{2}["']?\s{0,9}[:=]\s{0,9}("[^"\n]+"|'[^'\n]+')/dg,
  new RegExp(`(${LONG_WORD.source})`, "dg"),
];
const NO_SECRET = /^(["']?(Bearer )?\$\{\w+\}["']?|true|false|null),?$/;
const ADDRESS = /:\/\/(?:(?!\*\/)[^\s"'])+/g;

type Span = readonly [start: number, end: number];

export function maskedText(text: string): string {
  const source = withoutMark(text);
  return secretSpans(source).reduceRight(
    (masked, [start, end], index) => `${masked.slice(0, start)}"<hidden ${index + 1}>"${masked.slice(end)}`,
    source,
  );
}

/**
 * `edited` with the secrets of `original`, and with its byte order mark and line ends, which a browser drops.
 * `strayLine` has a mark that is unknown, or stands where its secret would be shown. Throws if it is not JSON5.
 */
export function unmaskedText(edited: string, original: string): { text: string; strayLine?: number } {
  const source = withoutMark(original);
  const secrets = secretSpans(source).map((span) => source.slice(...span));
  const typed = withoutMark(edited).replaceAll(/\r?\n/g, source.includes("\r\n") ? "\r\n" : "\n");
  const restored: { start: number; end: number; isKnown: boolean }[] = [];
  let growth = 0;
  const text = typed.replaceAll(MARK, (mark, number: string | undefined, offset: number) => {
    const secret = secrets[Number(number) - 1];
    const written = secret ?? mark;
    restored.push({ start: offset + growth, end: offset + growth + written.length, isKnown: secret !== undefined });
    growth += written.length - mark.length;
    return written;
  });
  const spans = secretSpans(text);
  const stray = restored.find(({ start, end, isKnown }) => !isKnown || !spans.some(([a, b]) => a <= start && end <= b));
  const whole = original.slice(0, original.length - source.length) + text;
  return { text: whole, strayLine: stray && text.slice(0, stray.start).split("\n").length };
}

function withoutMark(text: string): string {
  return text.replace(/^\uFEFF/, "");
}

function secretSpans(source: string): Span[] {
  const root = withMcpServersNested(parseSyntax(source, "The config"));
  const comments = tokenize(source, { mode: "json5" }).filter(({ type }) => type.endsWith("Comment"));
  const inComments = comments.flatMap(({ loc }) =>
    spansInComment(source.slice(...spanOf(loc))).map(([a, b]): Span => [loc.start.offset + a, loc.start.offset + b]),
  );
  return [...hiddenIn(root, ConfigFile, hiddenValues(source)), ...inComments].sort(([a], [b]) => a - b);
}

/** In order, and with those that overlap joined. */
function spansInComment(comment: string): Span[] {
  const values = IN_COMMENT.flatMap((pattern) => [...comment.matchAll(pattern)])
    .filter(([, value = ""]) => !NO_SECRET.test(value))
    .map(({ indices }) => indices?.[1] as Span);
  const addresses = [...comment.matchAll(ADDRESS)]
    .filter(([address]) => hideInAddresses(address) !== address)
    .map(({ index, 0: address }): Span => [index + "://".length, index + address.length]);
  const joined: [number, number][] = [];
  for (const [start, end] of [...values, ...addresses].sort(([a], [b]) => a - b)) {
    const last = joined.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else joined.push([start, end]);
  }
  return joined;
}

/** Whatever `shown` does not have in full. */
function hiddenIn(node: ValueNode, schema: Schema, shown: Json | undefined): Span[] {
  const item = childOf(schema, 0).schema;
  if (node.type === "Array")
    return node.elements.flatMap(({ value }, index) => hiddenIn(value, item, valueAt(shown, [index])));
  // One value stands for a list of one.
  if (Array.isArray(shown) && shown.length > 0) return hiddenIn(node, item, shown[0]);
  if (node.type === "Object") {
    return node.members.flatMap((member) => {
      const child = childOf(schema, nameOf(member));
      return hiddenIn(member.value, child.schema, valueAt(shown, [child.key]));
    });
  }
  const isText = node.type === "String" || node.type === "Number";
  return isText && node.value !== "" && node.value !== shown ? [spanOf(node.loc)] : [];
}

function spanOf({ start, end }: LocationRange): Span {
  return [start.offset, end.offset];
}
