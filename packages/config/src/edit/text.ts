// Finds the place in the syntax tree that a path means, however the file spells it.
import type { ArrayNode, ObjectNode, ValueNode } from "@humanwhocodes/momoa";
import { OperatorError } from "@picofleet/protocol";
import { formatPath, type Path } from "../problems.ts";
import { nameOf } from "../read.ts";
import { ConfigFile } from "../schema.ts";
import { parseSyntax } from "../syntax.ts";
import { HIDDEN } from "./hide.ts";
import { childOf, isList, isPastedServers, type Schema } from "./keys.ts";
import { append, bracket, remove, replace } from "./splice.ts";
import { isBlank } from "./values.ts";

interface Place {
  /** The deepest value on the path that the file has. */
  node: ValueNode;
  schema: Schema;
  parent?: { node: ObjectNode | ArrayNode; index: number };
  /** The steps below `node`, which the file lacks. */
  rest: Path;
}

/**
 * The text with `value` at `path`. Missing parents are added, and a list's length is the index that appends to it.
 * Everything outside the replaced value stays as it was typed.
 */
export function withValue(text: string, path: Path, value: unknown): string {
  if (value === undefined) return withoutValue(text, path);
  if (JSON.stringify(value).includes(HIDDEN)) {
    throw new OperatorError(
      `${formatPath(path)} would hold ${HIDDEN}, which only stands for a secret. Give the real one.`,
    );
  }
  return keepingMark(text, (source) => {
    const { node, schema, rest } = find(source, path);
    const [step, ...below] = rest;
    const nested = (steps: Path): unknown =>
      steps.reduceRight((inner, key) => (typeof key === "string" ? { [key]: inner } : listOf(inner, key)), value);
    const listOf = (item: unknown, index: number, length = 0): unknown[] => {
      if (index === length) return [item];
      throw new OperatorError(`${formatPath(path)} would leave a gap in its list. The next free index is ${length}.`);
    };
    if (step === undefined || isBlank(node)) return replace(source, node, nested(rest));
    // One value stands for a list of one.
    if (isList(schema) && node.type !== "Array") return withValue(bracket(source, node), path, value);
    if (node.type === "Object" && typeof step === "string") return append(source, node, step, nested(below));
    if (node.type === "Array" && typeof step === "number") {
      return append(source, node, undefined, listOf(nested(below), step, node.elements.length)[0]);
    }
    return replace(source, node, nested(rest));
  });
}

/** The text without `path`, and unchanged if it has none. Comments beside the value stay. */
export function withoutValue(text: string, path: Path): string {
  return keepingMark(text, (source) => {
    const { node, schema, parent, rest } = find(source, path);
    if (rest[0] === 0 && isList(schema) && node.type !== "Array" && !isBlank(node)) {
      const listed = bracket(source, node);
      const edited = withoutValue(listed, path);
      return edited === listed ? source : edited;
    }
    if (!parent || rest.length > 0) return source;
    const edited = remove(source, parent.node, parent.index);
    // A repeated key, or servers under both of their names.
    return parent.node.type === "Object" ? withoutValue(edited, path) : edited;
  });
}

function keepingMark(text: string, edit: (source: string) => string): string {
  const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  return mark + edit(text.slice(mark.length));
}

function find(source: string, path: Path): Place {
  const root = parseSyntax(source, "The config");
  const index = root.type === "Object" ? root.members.findIndex((member) => isPastedServers(nameOf(member))) : -1;
  const pasted = root.type === "Object" && root.members[index]?.value;
  if (pasted && path[0] === "mcp" && path[1] === "servers") {
    const { schema } = childOf(ConfigFile.shape.mcp, "servers");
    return descend({ node: pasted, schema, parent: { node: root, index }, rest: path.slice(2) });
  }
  return descend({ node: root, schema: ConfigFile, rest: path });
}

function descend(place: Place): Place {
  const { node } = place;
  const [step, ...rest] = place.rest;
  if (step === undefined) return place;
  const { key, schema } = childOf(place.schema, step);
  if (node.type === "Object" || node.type === "Array") {
    const items = node.type === "Object" ? node.members : node.elements;
    const index = items.findIndex(
      (item, at) => (item.type === "Member" ? childOf(place.schema, nameOf(item)).key : at) === key,
    );
    const item = items[index];
    if (item) return descend({ node: item.value, schema, parent: { node, index }, rest });
  }
  return { ...place, rest: [key, ...rest] };
}
