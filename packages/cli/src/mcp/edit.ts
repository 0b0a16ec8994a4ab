import { mcpServerName } from "@picofleet/config";
import { fileValues, valueAt, withoutValue, withValue } from "@picofleet/config/edit";
import { OperatorError } from "@picofleet/protocol";

const SERVERS = ["mcp", "servers"];

export function withServer(text: string, name: string, entry: object): string {
  if (keyOf(text, name) !== undefined) {
    throw new OperatorError(`There is already an MCP server ${name}. Run "picofleet mcp remove ${name}" first.`);
  }
  return withValue(text, [...SERVERS, name], entry);
}

export function withoutServer(text: string, name: string): string {
  return withoutValue(text, [...SERVERS, keyOf(text, name) ?? name]);
}

/** As the file has it, which tools' names may shorten. */
function keyOf(text: string, name: string): string | undefined {
  return Object.keys(valueAt(fileValues(text), SERVERS) ?? {}).find((key) => mcpServerName(key) === name);
}
