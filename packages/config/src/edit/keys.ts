// Which key a name means, by the same rules as the reader: `apiKey` is `api_key`, but `PATH` is not `Path`.
import { OperatorError } from "@picofleet/protocol";
import * as z from "zod";
import { ACCOUNT_TYPES, AnyAccount, accountSchema } from "../accounts/index.ts";
import { isSecret, unwrap } from "../fields.ts";
import { formatPath, type Path } from "../problems.ts";
import { ConfigFile } from "../schema.ts";
import { fold, suggest } from "../spelling.ts";

/** `undefined` under a key that the config does not have. */
export type Schema = z.core.$ZodType | undefined;

const MAX_PATH_LENGTH = 1000;
const STEP = /\.?(?:\[(\d+)\]|\["([^"]*)"\]|\['([^']*)'\]|([^.[\]]+))/gy;

/** The clean spelling of a name under `parent`, and the schema of its value. */
export function childOf(parent: Schema, name: string | number): { key: string | number; schema: Schema } {
  const inner = parent && unwrap(parent);
  if (inner instanceof z.ZodArray) {
    return /^\d+$/.test(String(name)) ? { key: Number(name), schema: inner.element } : { key: name, schema: undefined };
  }
  if (inner instanceof z.ZodRecord) {
    const key = String(name).trim();
    return { key: z.globalRegistry.get(inner)?.keepsCase ? key : key.toLowerCase(), schema: inner.valueType };
  }
  const matches = keysOf(inner).filter(([key]) => fold(key) === fold(String(name)));
  const [key = name, schema] = matches.find(([, each]) => isSecret(unwrap(each))) ?? matches[0] ?? [];
  return { key, schema };
}

/** Building every platform's schema takes milliseconds, and a file asks for each of its accounts' keys. */
let accountKeys: [string, z.core.$ZodType][] | undefined;

/** An account may have any platform's keys. Whether they suit its type is for the reader to say. */
function keysOf(schema: Schema): [string, z.core.$ZodType][] {
  if (schema !== AnyAccount) return schema instanceof z.ZodObject ? Object.entries(schema.shape) : [];
  accountKeys ??= ACCOUNT_TYPES.flatMap((type) => Object.entries(accountSchema(type).shape));
  return accountKeys;
}

export function isList(schema: Schema): boolean {
  return schema !== undefined && unwrap(schema) instanceof z.ZodArray;
}

export function isPastedServers(name: string | number | undefined): boolean {
  return fold(String(name)) === "mcpservers";
}

/** Reads `model_list[0].apiKey`, `model_list.0.api_key` or `triggers["a.b"]`, and refuses a key that does not exist. */
export function parsePath(text: string, { anyKey = false } = {}): Path {
  const typed = text.trim();
  const steps = typed.length > MAX_PATH_LENGTH ? [] : [...typed.matchAll(STEP)];
  if (steps.map(([whole]) => whole).join("") !== typed) {
    throw new OperatorError("That is not the path of a key. Write it as in console.port or model_list[0].model.");
  }
  const names = steps.map(([, index, double, single, bare]) => index ?? double ?? single ?? bare ?? "");
  const path: (string | number)[] = [];
  let parent: Schema = ConfigFile;
  for (const name of isPastedServers(names[0]) ? ["mcp", "servers", ...names.slice(1)] : names) {
    const { key, schema } = childOf(parent, name);
    if (!schema && !anyKey)
      throw new OperatorError(`${formatPath([...path, name])} is not a known key. ${advise(parent, path, name)}`);
    path.push(key);
    parent = schema;
  }
  return path;
}

function advise(parent: Schema, path: Path, name: string): string {
  if (isList(parent)) return `${formatPath(path)} is a list, whose first item is ${formatPath([...path, 0])}.`;
  const keys = new Set(keysOf(parent && unwrap(parent)).map(([key]) => key));
  return keys.size > 0 ? suggest(name, [...keys]) : `${formatPath(path)} holds a single value.`;
}
