// A value as somebody types it on a command line, read by what its key holds.
import { OperatorError } from "@picofleet/protocol";
import * as z from "zod";
import { AnyAccount } from "../accounts/index.ts";
import { isSecret, unwrap } from "../fields.ts";
import { formatPath, type Path } from "../problems.ts";
import { ConfigFile } from "../schema.ts";
import { parseSyntax } from "../syntax.ts";
import { escapeReferences } from "../variables.ts";
import { childOf, type Schema } from "./keys.ts";
import { cleanValue, type Json } from "./values.ts";

export type ValueKind = "secret" | "text" | "number" | "boolean" | "choice" | "list" | "section";

export function kindOf(schema: Schema): ValueKind {
  const inner = schema && unwrap(schema);
  if (inner && isSecret(inner)) return "secret";
  if (inner instanceof z.ZodEnum) return "choice";
  if (inner instanceof z.ZodArray) return "list";
  if (inner instanceof z.ZodBoolean) return "boolean";
  if (inner instanceof z.ZodNumber || inner instanceof z.ZodLiteral) return "number";
  return inner === AnyAccount || inner instanceof z.ZodObject || inner instanceof z.ZodRecord ? "section" : "text";
}

function schemaAt(path: Path): Schema {
  return path.reduce<Schema>((parent, step) => childOf(parent, step).schema, ConfigFile);
}

export function valueKind(path: Path): ValueKind {
  return kindOf(schemaAt(path));
}

/** What does not suit the key is left as text, for the reader to refuse with its own message. */
export function typedValue(path: Path, typed: string): Json {
  return read(typed, schemaAt(path), `The value for ${formatPath(path)}`);
}

function read(typed: string, schema: Schema, subject: string): Json {
  const trimmed = typed.trim();
  const text = /^(["'])((?:(?!\1).)*)\1$/s.exec(trimmed)?.[2] ?? trimmed;
  switch (kindOf(schema)) {
    case "secret":
      // A password may hold a `${` by chance.
      return /\$\{\w+(:-[^{}]*)?\}/.test(text) ? text : escapeReferences(text);
    case "boolean":
      return /^(true|yes|on|1)$/i.test(text) || (/^(false|no|off|0)$/i.test(text) ? false : text);
    case "number":
      return /^[+-]?(\d+(_\d+)*|\d*\.\d+)$/.test(text) ? Number(text.replaceAll("_", "")) : text;
    case "choice":
      return text.includes("${") ? text : text.toLowerCase();
    case "list":
      return readList(trimmed, schema, subject);
    case "section":
      return cleanValue(parseSyntax(text, subject), schema);
    default:
      return text;
  }
}

/** JSON5, or items between commas. The shell has often taken the quotes out of `["a", "b"]`. */
function readList(text: string, schema: Schema, subject: string): Json {
  const item = childOf(schema, 0).schema;
  const holdsSections = kindOf(item) === "section";
  // As a number, a long id would lose digits.
  if (holdsSections || (text.startsWith("[") && !/[[,]\s*\d{16}/.test(text))) {
    try {
      return cleanValue(parseSyntax(text, subject), schema);
    } catch (error) {
      if (holdsSections || !(error instanceof OperatorError)) throw error;
    }
  }
  const items = text.replace(/^\[(.*)\]$/s, "$1").split(/[,，\n]/);
  return items.filter((each) => each.trim() !== "").map((each) => read(each, item, subject));
}
