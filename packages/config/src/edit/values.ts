import type { ValueNode } from "@humanwhocodes/momoa";
import type { Path } from "../problems.ts";
import { nameOf, withMcpServersNested } from "../read.ts";
import { ConfigFile } from "../schema.ts";
import { parseSyntax } from "../syntax.ts";
import { childOf, isList, type Schema } from "./keys.ts";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/**
 * What the file itself says, secrets included: keys in their clean spelling and lists as lists, but no defaults and no
 * `${VAR}` expanded. The text has only to be JSON5. `file` is named if it is not.
 */
export function fileValues(text: string, file = "The config"): Json {
  return cleanValue(withMcpServersNested(parseSyntax(text, file)), ConfigFile);
}

export function cleanValue(node: ValueNode, schema: Schema): Json {
  if (node.type === "Array") return node.elements.map(({ value }) => cleanValue(value, childOf(schema, 0).schema));
  if (isList(schema)) return isBlank(node) ? [] : [cleanValue(node, childOf(schema, 0).schema)];
  if (node.type !== "Object") return "value" in node ? node.value : null;
  return Object.fromEntries(
    node.members.map((member) => {
      const child = childOf(schema, nameOf(member));
      return [child.key, cleanValue(member.value, child.schema)];
    }),
  );
}

export function isBlank(node: ValueNode): boolean {
  return node.type === "Null" || (node.type === "String" && node.value.trim() === "");
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce<Json | undefined>(
    (value, step) =>
      typeof value === "object" && value !== null && Object.hasOwn(value, step)
        ? (value as Record<string, Json>)[step]
        : undefined,
    root,
  );
}
