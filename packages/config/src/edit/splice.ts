// Edits JSON5 as text, at the places that its syntax tree gives. Plain JSON stays plain.
import { type ArrayNode, type ObjectNode, type Token, tokenize, type ValueNode } from "@humanwhocodes/momoa";

const INDENT = "  ";
const MAX_INLINE_LENGTH = 72;

type Container = ObjectNode | ArrayNode;

export function replace(text: string, { loc }: ValueNode, value: unknown): string {
  const written = indented(text, print(text, value), indentAt(text, loc.start.offset));
  return text.slice(0, loc.start.offset) + written + text.slice(loc.end.offset);
}

export function bracket(text: string, { loc: { start, end } }: ValueNode): string {
  return `${text.slice(0, start.offset)}[${text.slice(start.offset, end.offset)}]${text.slice(end.offset)}`;
}

/** As the last item, after whatever comments end the container. An element has no `key`. */
export function append(text: string, container: Container, key: string | undefined, value: unknown): string {
  const { start, end } = container.loc;
  const last = itemsOf(container).at(-1)?.loc;
  const close = end.offset - 1;
  const item = `${key === undefined ? "" : `${printKey(text, key)}: `}${print(text, value)}`;
  const hasComma = last !== undefined && commaAfter(text, last.end.offset) !== undefined;
  const before =
    last && !hasComma
      ? `${text.slice(0, last.end.offset)},${text.slice(last.end.offset, close)}`
      : text.slice(0, close);
  const ending = hasComma || (!last && start.line < end.line && isRelaxed(text)) ? "," : "";
  if (start.line === end.line && !item.includes("\n")) {
    const padding = key === undefined ? "" : " ";
    return `${before.trimEnd()}${last ? " " : padding}${item}${ending}${padding}${text.slice(close)}`;
  }
  const outer = indentAt(text, start.offset);
  const inner = last && last.start.line > start.line ? indentAt(text, last.start.offset) : outer + INDENT;
  return (
    before.trimEnd() + indented(text, `\n${item}${ending}`, inner) + indented(text, "\n", outer) + text.slice(close)
  );
}

export function remove(text: string, container: Container, index: number): string {
  const items = itemsOf(container);
  const { start, end } = (items[index] as (typeof items)[number]).loc;
  const comma = commaAfter(text, end.offset);
  let before = text.slice(0, start.offset);
  const after = without(text, comma).slice(end.offset);
  if (/^[ \t]*\r?\n/.test(after)) before = before.replace(/\r?\n[ \t]*$/, "");
  if (!/\n[ \t]*$/.test(before)) before = before.replace(/(?<=,) $/, "");
  const previous = comma === undefined ? items[index - 1] : undefined;
  return without(before, previous && commaAfter(text, previous.loc.end.offset)) + after;
}

function itemsOf(container: Container): Pick<ValueNode, "loc">[] {
  return container.type === "Object" ? container.members : container.elements.map(({ value }) => value);
}

function without(text: string, offset: number | undefined): string {
  return offset === undefined ? text : text.slice(0, offset) + text.slice(offset + 1);
}

function tokensOf(text: string): Token[] {
  return tokenize(text, { mode: "json5" }).filter(({ type }) => !type.endsWith("Comment"));
}

function commaAfter(text: string, offset: number): number | undefined {
  const next = tokensOf(text).find(({ loc }) => loc.start.offset >= offset);
  return next?.type === "Comma" ? next.loc.start.offset : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

function indented(text: string, lines: string, indent: string): string {
  return lines.replaceAll("\n", (text.includes("\r\n") ? "\r\n" : "\n") + indent);
}

/** Whether the file is written as JSON5, going by its first key. */
function isRelaxed(text: string): boolean {
  return tokensOf(text)[1]?.type === "Identifier";
}

function printKey(text: string, key: string): string {
  const isBare = /^[a-z_]\w*$/i.test(key) && !/^(null|true|false|NaN|Infinity)/.test(key);
  return isBare && isRelaxed(text) ? key : JSON.stringify(key);
}

/** On one line if it is short and flat. */
function print(text: string, value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isArray = Array.isArray(value);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const items = entries.map(([key, item]) => (isArray ? "" : `${printKey(text, key)}: `) + print(text, item));
  const line = items.join(", ");
  const isFlat = entries.every(([, item]) => typeof item !== "object" || Array.isArray(item));
  if (isFlat && line.length <= MAX_INLINE_LENGTH && !line.includes("\n")) {
    return isArray ? `[${line}]` : line ? `{ ${line} }` : "{}";
  }
  const lines = `\n${items.join(",\n")}${isRelaxed(text) ? "," : ""}`.replaceAll("\n", `\n${INDENT}`);
  return isArray ? `[${lines}\n]` : `{${lines}\n}`;
}
