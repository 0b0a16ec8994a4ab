import { mcpServerName } from "@picofleet/config";
import { hiddenValues, readConfigFile, valueAt } from "@picofleet/config/edit";
import { localSource } from "../config/local-file.ts";
import { printJson, printTable } from "../print.ts";
import { localConfig, localCredentials } from "./local.ts";
import { loginId } from "./tokens.ts";

type Written = { url?: string; command?: string; args?: string[] };

/** It shows no variable or header, and the rest as `config get` does, since those hold keys. */
export async function listServers({ json }: { json?: boolean }): Promise<void> {
  const entries = Object.entries(localConfig().mcp.servers);
  const stored = entries.some(([, { url }]) => url) ? (await localCredentials()).map(({ name }) => name) : [];
  const targets = writtenTargets();
  const servers = entries.map(([name, { url, agents, roles, disabled }]) => ({
    name,
    transport: url ? "http" : "stdio",
    target: targets.get(name) ?? "",
    agents,
    roles,
    disabled,
    logged_in: url !== undefined && stored.includes(loginId(name, url).name),
  }));
  if (json) return printJson(servers);
  if (servers.length === 0) return console.log('There is no MCP server. "picofleet mcp add" adds one.');
  const rows = servers.map(({ name, transport, target, agents, roles, disabled, logged_in }) => [
    ...[name, transport, disabled ? "disabled" : logged_in ? "logged in" : "-"],
    ...[agents.join(","), roles.join(","), target],
  ]);
  printTable([["NAME", "TRANSPORT", "STATE", "AGENTS", "ROLES", "TARGET"], ...rows]);
}

function writtenTargets(): Map<string, string> {
  const { text } = readConfigFile(localSource().file);
  const servers = (valueAt(hiddenValues(text), ["mcp", "servers"]) ?? {}) as Record<string, Written>;
  return new Map(
    Object.entries(servers).map(([name, { url, command, args }]) => [
      mcpServerName(name),
      url?.replace(/\?.*/, "") ?? [command, ...(args ?? [])].join(" "),
    ]),
  );
}
