// Walks the syntax tree beside the schema, so that a file as people type it reads as its clean form would.

import type { MemberNode, ObjectNode, ValueNode } from "@humanwhocodes/momoa";
import * as z from "zod";
import { ACCOUNT_TYPES, type AccountType, AnyAccount, accountSchema } from "./accounts/index.ts";
import { isSecret, unwrap } from "./fields.ts";
import { formatPath, type Path, type Problems } from "./problems.ts";
import { CONFIG_VERSION, ConfigFile } from "./schema.ts";
import { fold, suggest } from "./spelling.ts";
import { adviseOnKey } from "./unknown-key.ts";
import { describeUnset, type Env, expand } from "./variables.ts";

/** Whatever was wrong is `undefined`, and has been reported. With no problem reported, a draft is the whole. */
export type Draft<T> = T extends object ? { [K in keyof T]: Draft<T[K]> | undefined } : T;

type Schema = z.core.$ZodType;

interface Context {
  env: Env;
  problems: Problems;
}

export function readDraft(root: ValueNode, context: Context): Draft<ConfigFile> | undefined {
  if (isNewer(root)) {
    // Its other keys are not ours to judge.
    const advice = `This one reads version ${CONFIG_VERSION}. Upgrade picofleet.`;
    context.problems.add(["version"], `says that the file is for a newer picofleet. ${advice}`);
    return undefined;
  }
  return read(withMcpServersNested(root), ConfigFile, [], context) as Draft<ConfigFile> | undefined;
}

/** Servers' own instructions give `"mcpServers": { … }` to paste, which is `mcp.servers` here. */
export function withMcpServersNested(root: ValueNode): ValueNode {
  if (root.type !== "Object") return root;
  const named = (name: string) => root.members.find((member) => fold(nameOf(member)) === fold(name));
  const [pasted, section] = [named("mcpServers"), named("mcp")];
  if (pasted?.value.type !== "Object") return root;
  const renamed = (name: string): MemberNode => ({
    ...pasted,
    name: { type: "String", value: name, loc: pasted.name.loc },
  });
  const others = section?.value.type === "Object" ? section.value.members : [];
  const mcp: MemberNode = { ...renamed("mcp"), value: { ...pasted.value, members: [...others, renamed("servers")] } };
  return { ...root, members: [...root.members.filter((member) => member !== pasted && member !== section), mcp] };
}

function isNewer(root: ValueNode): boolean {
  const version = root.type === "Object" && root.members.find((member) => fold(nameOf(member)) === "version")?.value;
  return !!version && "value" in version && Number(version.value) >= CONFIG_VERSION + 1;
}

function read(node: ValueNode, schema: Schema, path: Path, context: Context): unknown {
  if (schema === AnyAccount) return readAccount(node, path, context);
  if (node.type === "Null") return readAbsent(schema, path, context);
  const inner = unwrap(schema);
  if (inner instanceof z.ZodObject || inner instanceof z.ZodRecord) {
    if (node.type !== "Object") return context.problems.add(path, "must be an object: { key: value, … }.");
    return inner instanceof z.ZodObject
      ? readObject(node, inner.shape, path, context)
      : readRecord(node, inner, path, context);
  }
  if (inner instanceof z.ZodArray) return readList(node, inner.element, path, context);
  if (node.type === "String") return readText(node.value, schema, path, context);
  if (node.type === "Number" && inner instanceof z.ZodString) {
    if (Number.isSafeInteger(node.value)) return validate(String(node.value), inner, path, context);
    return context.problems.add(path, "would lose digits as a number. Put it in quotes.");
  }
  if (node.type === "Boolean" && inner instanceof z.ZodBoolean) return node.value;
  return validate(node.type === "Number" ? node.value : null, inner, path, context);
}

/** Its type decides which keys it has. */
function readAccount(node: ValueNode, path: Path, context: Context): unknown {
  const { problems } = context;
  if (node.type !== "Object") return problems.add(path, "must be an object: { key: value, … }.");
  const name = String(path.at(-1));
  const member = node.members.find((each) => fold(nameOf(each)) === "type");
  const typePath = [...path, "type"];
  if (member) problems.locate(typePath, member.loc.start.line);
  const written = member && read(member.value, z.enum(ACCOUNT_TYPES).optional(), typePath, context);
  if (problems.hasAnyUnder(typePath)) return undefined;
  const type = (written as AccountType | undefined) ?? ACCOUNT_TYPES.find((each) => each === name);
  if (type) return read(node, accountSchema(type), path, context);
  return problems.add(path, `needs a type, or a type as its name. ${suggest(name, ACCOUNT_TYPES)}`);
}

function readAbsent(schema: Schema, path: Path, { problems }: Context): unknown {
  const result = z.safeParse(schema, undefined, { jitless: true });
  if (result.success) return result.data;
  if (typeof path.at(-1) === "number") return problems.add(path, "is empty. Fill it in or remove it.");
  return problems.add(path, `needs a value. ${z.globalRegistry.get(schema)?.description ?? "Fill it in."}`);
}

function readObject(node: ObjectNode, shape: z.core.$ZodShape, path: Path, context: Context): unknown {
  const keys = Object.keys(shape);
  const members = membersOf(node, (name) => keys.find((key) => fold(key) === fold(name)) ?? name, path, context);
  const misspelt = new Set<string | undefined>();
  for (const name of members.keys()) {
    if (keys.includes(name)) continue;
    const { advice, meant } = adviseOnKey(name, keys);
    context.problems.add([...path, name], `is not a known key. ${advice}`);
    misspelt.add(meant);
  }
  const result: Record<string, unknown> = {};
  for (const [key, schema] of Object.entries(shape)) {
    const member = members.get(key);
    if (member) result[key] = read(member.value, schema, [...path, key], context);
    else if (!misspelt.has(key)) result[key] = readAbsent(schema, [...path, key], context);
  }
  return result;
}

/** Names are lower-cased, unless they are another program's, such as those of environment variables. */
function readRecord(node: ObjectNode, record: z.ZodRecord, path: Path, context: Context): unknown {
  const keepsCase = z.globalRegistry.get(record)?.keepsCase === true;
  const members = membersOf(node, (name) => (keepsCase ? name.trim() : name.trim().toLowerCase()), path, context);
  return Object.fromEntries(
    [...members].map(([key, { value }]) => [key, read(value, record.valueType, [...path, key], context)]),
  );
}

function readList(node: ValueNode, schema: Schema, path: Path, context: Context): unknown[] {
  if (node.type === "String" && node.value.trim() === "") return [];
  const items = node.type === "Array" ? node.elements.map((element) => element.value) : [node];
  return items.map((item, index) => {
    context.problems.locate([...path, index], item.loc.start.line);
    return read(item, schema, [...path, index], context);
  });
}

function readText(template: string, schema: Schema, path: Path, context: Context): unknown {
  const { problems, env } = context;
  const inner = unwrap(schema);
  const written = template.trim();
  const { text, unset, malformed } = expand(written, env);
  if (malformed) return problems.add(path, "has a broken reference. Write ${NAME}, or $${ for a literal ${.");
  if (/^(\$[A-Z_][A-Z\d_]*|%[A-Z_][A-Z\d_]*%)$/.test(written)) {
    return problems.add(path, 'looks like the name of a variable. Write it as "${NAME}".');
  }
  if (isSecret(inner)) return written || readAbsent(schema, path, context);
  if (unset.length > 0) return problems.add(path, describeUnset(unset));
  if (text === "") return readAbsent(schema, path, context);
  const controls = z.globalRegistry.get(inner)?.isProse ? /[^\P{Cc}\n\r\t]/u : /\p{Cc}/u;
  if (controls.test(text)) return problems.add(path, "holds a control character. Write a backslash as \\\\.");
  if (inner instanceof z.ZodEnum) return validate(text.toLowerCase(), inner, path, context);
  if (inner instanceof z.ZodBoolean && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const isNumber = !(inner instanceof z.ZodString) && /^[+-]?\d+(\.\d+)?$/.test(text);
  return validate(isNumber ? Number(text) : text, inner, path, context);
}

function validate(value: string | number | null, schema: Schema, path: Path, { problems }: Context): unknown {
  const result = z.safeParse(schema, value);
  if (result.success) return result.data;
  if (schema instanceof z.ZodEnum) {
    return problems.add(path, `has an unknown value. ${suggest(String(value ?? ""), schema.options.map(String))}`);
  }
  if (schema instanceof z.ZodString && value === null) return problems.add(path, "must be text in quotes.");
  return problems.add(path, result.error.issues[0]?.message ?? result.error.message);
}

/** The members by their clean names. Of two with one name, neither is known to be the intended one. */
function membersOf(
  node: ObjectNode,
  cleanName: (name: string) => string,
  path: Path,
  { problems }: Context,
): Map<string, MemberNode> {
  const members = new Map<string, MemberNode>();
  for (const member of node.members) {
    const name = nameOf(member);
    const key = cleanName(name);
    const first = members.get(key);
    if (first) {
      const spellings = nameOf(first) === name ? "" : `, as ${formatPath([nameOf(first)])} and ${formatPath([name])}`;
      problems.add([...path, key], `is set again on line ${member.loc.start.line}${spellings}. Keep only one.`);
      continue;
    }
    members.set(key, member);
    problems.locate([...path, key], member.loc.start.line);
  }
  return members;
}

export function nameOf({ name }: MemberNode): string {
  return name.type === "String" ? name.value : name.name;
}
