import * as z from "zod";
import { AnyAccount } from "../accounts/index.ts";
import { isSecret, unwrap } from "../fields.ts";
import { ConfigFile } from "../schema.ts";
import { childOf, type Schema } from "./keys.ts";
import { fileValues, type Json } from "./values.ts";

/** Stands for a secret, whatever its length. The editor refuses to write it, so it never replaces the real one. */
export const HIDDEN = "<hidden>";

/** A reference with a default holds that default, so it is not among these. */
const ONLY_REFERENCES = /^\s*((Bearer|Basic|Token) )?(\$\{\w+\})*\s*$/i;
const SECRET_NAME = /key|token|secret|pass|auth|credential|cookie|header|^-H$/i;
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
      return items.map((item) => (typeof item === "string" ? item.replace(/(?<=\S\s+)\S.*/, hideLiteral) : item));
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
  return (key === "command" ? hideInLine(value) : value).replaceAll(/(?<=:\/\/)\S+/g, hideInAddress);
}

function hideLiteral(text: string): string {
  return ONLY_REFERENCES.test(text) ? text : HIDDEN;
}

/** What follows `://`. Hosted MCP servers put a key in the query, or as a long piece of the path. */
function hideInAddress(address: string): string {
  const [, login, host, path = "", query = ""] = /^(?:([^?#]*)@(?<!\/@))?([^/?#]*)([^?#]*)(.*)$/.exec(address) ?? [];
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

/** A command's `--api-key VALUE`, `--token=VALUE` and `PASSWORD=VALUE`. */
function hideArgument(text: string, previous: Json | undefined): string {
  const followsFlag = typeof previous === "string" && /^-[\w-]+$/.test(previous) && SECRET_NAME.test(previous);
  if (followsFlag && !text.startsWith("--")) return hideLiteral(text);
  const [, name = "", value = ""] = /^([\w-]+)=(.*)$/s.exec(text) ?? [];
  return SECRET_NAME.test(name) ? `${name}=${hideLiteral(value)}` : hideInLine(text);
}

/** The same within a whole command line, as after `sh -c`. */
function hideInLine(line: string): string {
  const words = line.split(/(\s+)/);
  if (words.length === 1) return line;
  return words.map((word, index) => (index % 2 === 0 ? hideArgument(word, words[index - 2]) : word)).join("");
}
