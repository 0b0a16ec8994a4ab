import * as z from "zod";
import { AnyAccount } from "../accounts/index.ts";
import { isSecret, unwrap } from "../fields.ts";
import { ConfigFile } from "../schema.ts";
import { childOf, type Schema } from "./keys.ts";
import { fileValues, type Json } from "./values.ts";

/** Stands for a secret, whatever its length. The editor refuses to write it, so it never replaces the real one. */
export const HIDDEN = "<hidden>";

/** A reference with a default holds that default, so it is not among these. */
const ONLY_REFERENCES = /^((Bearer|Basic|Token) )?(\$\{\w+\})*$/i;
const SECRET_NAME = /(?:key|token(?!s)|secret|pass|pwd|auth|credential|cookie|header|dsn)[\w-]{0,40}/.source;
/** As in `--api-key `, `-H `, `"token":` and `Password=`. */
export const BEFORE_SECRET: RegExp = new RegExp(
  String.raw`(?<![\w-])-(?:[\w-]{0,40}${SECRET_NAME}|H)["',]{0,2}\s|${SECRET_NAME}["']?\s{0,9}(?:=|:(?!//))`,
  "i",
);
const BEFORE_VARIABLES_VALUE = /(?<![\w-])[A-Z][A-Z\d_]*=/;
/** Most keys look like this, and few names do. */
export const LONG_WORD: RegExp = /(?<![\w+%=:-])(?=[\w+%=:-]*\d)[\w+%=:-]{20,}/;
const LONG_RUN = /[\w=+%:-]{20,}/g;

/** `fileValues` without secrets. A key that the schema lacks may be a misspelt secret's, so its value is hidden too. */
export function hiddenValues(text: string, file?: string): Json {
  return hide(fileValues(text, file), ConfigFile);
}

function hide(value: Json, schema: Schema, key?: string): Json {
  if (value === null || typeof value === "boolean") return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => hide(item, childOf(schema, 0).schema));
    // IRC's "#team key".
    if (key === "channels")
      return items.map((item) => (typeof item === "string" ? item.replace(/(?=\S)(?<=\S\s+).*/, hideLiteral) : item));
    if (key !== "args") return items;
    return items.map((item, index) => (typeof item === "string" ? hideArgument(item, value[index - 1]) : item));
  }
  if (typeof value === "object") {
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [name, hide(item, childOf(schema, name).schema, name)]),
    );
  }
  const inner = schema && unwrap(schema);
  const isMisplaced = inner === AnyAccount || inner instanceof z.ZodObject || inner instanceof z.ZodRecord;
  if (!inner || isMisplaced || isSecret(inner)) return hideLiteral(String(value));
  if (typeof value !== "string") return value;
  return key === "command" || key === "args" ? hideInLine(hideInAddresses(value)) : hideInAddresses(value);
}

function hideLiteral(text: string): string {
  return ONLY_REFERENCES.test(text.trim()) ? text : HIDDEN;
}

export function hideInAddresses(text: string): string {
  return text.replaceAll(/(?<=:\/\/)\S+/g, hideInAddress);
}

/** What follows `://`. A password may hold a # or a ?. Hosted MCP servers put a key in the query, or as a long piece of the path. */
function hideInAddress(address: string): string {
  const [, login, host, path = "", query = ""] =
    /^(?:([^/?#:]*:(?!\d+[/?#]).*|[^?#]*)@(?<!\/@))?([^/?#]*)([^?#]*)(.*)$/.exec(address) ?? [];
  return [
    login === undefined ? "" : `${login.split(":").map(hideLiteral).join(":")}@`,
    host,
    path.replaceAll(/\$\{\w+\}|[^/]+/g, (piece) => (piece.startsWith("${") ? piece : piece.replace(LONG_RUN, HIDDEN))),
    query.replaceAll(
      /([?&#](?:[\w.-]+=(?!=|&|$))?)([^&#]*)/g,
      (_, name: string, text: string) => name + hideLiteral(text),
    ),
  ].join("");
}

function hideArgument(text: string, previous: Json | undefined): string {
  const followsFlag = typeof previous === "string" && /^-[\w-]+$/.test(previous) && BEFORE_SECRET.test(`${previous} `);
  return followsFlag && !text.startsWith("--") ? hideLiteral(text) : hideInLine(text);
}

/** An argument may be a shell's line, JSON or a connection string. Each quotes in its own way, so all the rest goes. */
function hideInLine(line: string): string {
  const leads = [BEFORE_SECRET.exec(line), BEFORE_VARIABLES_VALUE.exec(line)];
  const end = Math.min(...leads.map((lead) => (lead ? lead.index + lead[0].length : line.length)));
  return line.slice(0, end).replaceAll(/\$\{\w+\}|[^\s$]+/g, hideIfLong) + hideLiteral(line.slice(end));
}

/** References, paths and versioned packages are long too. */
function hideIfLong(word: string): string {
  return /^\$\{|[/@]/.test(word) || !LONG_WORD.test(word) ? word : HIDDEN;
}
