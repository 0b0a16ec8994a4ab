import { randomUUID } from "node:crypto";
import {
  type McpAction,
  type McpCallRequest,
  type McpTokens,
  OperatorError,
  type ToolResult,
  withMcpToken,
} from "@picofleet/protocol";
import { outlastOutage } from "@picofleet/store";
import { callTool } from "../tools/executor-client.ts";
import type { WorkerParts } from "../turn/step-scope.ts";

interface Asker extends WorkerParts {
  session: { scopeId: string; shard: number };
  signal: AbortSignal;
}

/** Without an action, it asks for the listing. A token goes to the executor with the request, and nowhere else. */
export async function askExecutor(scope: Asker, server: string, key: string, action?: McpAction): Promise<ToolResult> {
  const { bus, config, session, signal, log } = scope;
  const tokens: McpTokens = {
    mcpToken: (...which) => outlastOutage(async () => scope.keys.mcpToken(...which), log, signal),
  };
  function send(token: string | undefined, isRetry: boolean): Promise<ToolResult> {
    const args: Partial<McpCallRequest> = { server, token, action, ...(isRetry && { insteadOf: key }) };
    const name = action ? "mcp_call" : "mcp_list";
    // The first key's result is on record as a refusal.
    const request = { key: isRetry ? `${key}-again` : key, scope: session.scopeId, name, arguments: args };
    return callTool(bus, session.shard, request, signal);
  }
  try {
    return await withMcpToken({ server, url: config.mcp.servers[server]?.url }, tokens, send);
  } catch (error) {
    if (error instanceof OperatorError) return { output: error.message, isError: true };
    throw error;
  }
}

/** A listing comes from a session that belongs to no scope, so any name will do for one. */
export function listForConsole(parts: WorkerParts, server: string, signal: AbortSignal): Promise<ToolResult> {
  return askExecutor({ ...parts, session: { scopeId: "noscope0", shard: 0 }, signal }, server, `mcp-${randomUUID()}`);
}
