import type { Config } from "@picofleet/config";
import { matchesPattern, type Role } from "@picofleet/protocol";
import type { Tool } from "../tools/tool.ts";
import type { StepScope } from "../turn/step-scope.ts";

/** The names of the servers that an agent's chats may use, from the config alone. `role` is null in a group. */
export function mcpServerNames({ mcp }: Config, agent: string, role: Role | null): string[] {
  return Object.entries(mcp.servers)
    .filter(([, { disabled, roles }]) => !disabled && (role === null || roles.includes(role)))
    .filter(([, { agents }]) => agents.some((pattern) => matchesPattern(pattern, agent)))
    .map(([name]) => name);
}

/** Those of the servers that this speaker may use, each named `mcp__<server>__<tool>`, and what kept any from being listed. */
export async function listMcpTools(scope: StepScope): Promise<{ tools: Tool[]; problems: string[] }> {
  const servers = serversOf(scope);
  if (servers.length === 0) return { tools: [], problems: [] };
  const { listPromptly } = await import("./listings.ts");
  const listed = await Promise.all(servers.map((server) => listPromptly(scope, server)));
  return { tools: listed.flatMap(({ tools }) => tools), problems: listed.flatMap(({ problem }) => problem ?? []) };
}

/** For a name that starts with `mcp__`. Undefined if this speaker has no such tool. */
export async function findMcpTool(scope: StepScope, name: string): Promise<Tool | undefined> {
  const server = serversOf(scope).find((each) => name.startsWith(`mcp__${each}__`));
  return server === undefined ? undefined : (await import("./listings.ts")).findListed(scope, server, name);
}

function serversOf({ config, session, speaker }: StepScope): string[] {
  return mcpServerNames(config, session.agent, speaker.role);
}
