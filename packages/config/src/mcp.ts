import { ROLES, type Role } from "@picofleet/protocol";
import * as z from "zod";
import { seconds, whole } from "./amounts.ts";
import type { Secret } from "./config.ts";
import { type Completing, SecretText } from "./fields.ts";
import { mcpServerName } from "./mcp-name.ts";
import type { Path, Problems } from "./problems.ts";
import type { Draft } from "./read.ts";
import type { ConfigFile } from "./schema.ts";

export { mcpServerName };

const MAX_SERVERS = 64;
const VARIABLE_NAME = /^[A-Za-z_]\w*$/;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

const ServerUrl = z.string().refine((text) => /^https?:\/\/[^\s/@]+([/?][^\s#]*)?$/i.test(text) && URL.canParse(text), {
  error: "must be a URL that starts with http:// or https://, without a user, password or #.",
});

const Server = z.strictObject({
  type: z
    .enum(["stdio", "http", "streamable-http", "streamable_http", "streamablehttp", "sse"])
    .optional()
    .describe("Not needed: command means stdio, and url means streamable HTTP."),
  command: z.string().optional().describe("The program of a stdio server, which runs in a sandbox."),
  args: z.array(z.string().default("")).default([]).describe("Its arguments. /workspace is the scope's folder."),
  env: z
    .record(z.string(), SecretText.default(""))
    .meta({ keepsCase: true })
    .default({})
    .describe("The only variables that it gets, besides those of any command."),
  folders: z.array(z.string()).default([]).describe("Folders of the host that it may read, such as its own code."),
  url: ServerUrl.optional().describe("The address of an HTTP server."),
  headers: z.record(z.string(), SecretText).default({}).describe("Sent with each request to that address."),
  agents: z.array(z.string()).default(["*"]).describe("The agents that have it, as names or patterns with *."),
  roles: z.array(z.enum(ROLES)).default(["owner", "admin", "member"]).describe("The roles that may use it."),
  timeout_seconds: seconds().default(120).describe("For starting it, and again for each call."),
  disabled: z.boolean().default(false).describe("Keeps the entry without offering its tools."),
  auto_approve: z.array(z.string()).optional().describe("Other clients' setting, which is ignored: see permissions."),
});

export const Mcp = z.strictObject({
  servers: z.record(z.string(), Server).default({}).describe("MCP servers by name."),
  max_running: whole(1, 1000).default(16).describe("Stdio servers that run at once on an executor, for all scopes."),
  idle_seconds: seconds().default(300).describe("A server or session that is unused for so long is ended."),
});

/** It has either `command` or `url`. */
export interface McpServer {
  command?: string;
  args: string[];
  env: Record<string, Secret | "">;
  folders: string[];
  url?: string;
  headers: Record<string, Secret>;
  agents: string[];
  roles: Role[];
  timeout_seconds: number;
  disabled: boolean;
}

export interface McpSettings {
  /** By `mcpServerName`. */
  servers: Record<string, McpServer>;
  max_running: number;
  idle_seconds: number;
}

export function completeMcp(file: z.output<typeof Mcp>, { secret, secretText, absolute }: Completing): McpSettings {
  const servers = Object.entries(file.servers).map(([name, { type, auto_approve, ...server }]): [string, McpServer] => {
    const each = <Value>(key: "env" | "headers", make: (text: string, ...path: Path) => Value): Record<string, Value> =>
      Object.fromEntries(
        Object.entries(server[key]).map(([field, text]) => [field, make(text, "mcp", "servers", name, key, field)]),
      );
    return [
      mcpServerName(name),
      {
        ...server,
        ...(server.command?.includes("/") && { command: absolute(server.command) }),
        folders: server.folders.map(absolute),
        env: each("env", (text, ...path) => (text === "" ? "" : secretText(text, ...path))),
        headers: each("headers", secret),
      },
    ];
  });
  return { ...file, servers: Object.fromEntries(servers) };
}

export function checkMcp(draft: Draft<ConfigFile>, problems: Problems): void {
  const servers = Object.entries(draft.mcp?.servers ?? {});
  if (servers.length > MAX_SERVERS) problems.add(["mcp", "servers"], `has more than the limit of ${MAX_SERVERS}.`);
  const names = new Set<string>();
  for (const [typed, server] of servers) {
    const add = (predicate: string, ...keys: string[]): void =>
      problems.add(["mcp", "servers", typed, ...keys], predicate);
    const has = (key: string): boolean => problems.isWritten(["mcp", "servers", typed, key]);
    const name = mcpServerName(typed);
    if (name === "") add("needs a name with ASCII letters or digits, since its tools are named after it.");
    else if (names.has(name)) add(`would give its tools the same names as another, mcp__${name}__*. Rename one.`);
    names.add(name);
    if (!server) continue;

    if (has("command") === has("url") || (!server.command && !has("url"))) {
      add("needs either command, for a program to start, or url, for a server to connect to.");
    }
    if (server.type === "sse") add("names the old SSE transport. Use the server's streamable HTTP address.", "type");
    for (const key of server.url ? (["args", "env", "folders"] as const) : (["headers"] as const)) {
      const isUsed = Object.keys(server[key] ?? {}).length > 0;
      if (isUsed && (server.url || server.command)) add(`does nothing with ${server.url ? "url" : "command"}.`, key);
    }
    for (const variable of Object.keys(server.env ?? {}).filter((each) => !VARIABLE_NAME.test(each))) {
      add("is not a variable's name, which has only letters, digits and _.", "env", variable);
    }
    for (const header of Object.keys(server.headers ?? {}).filter((each) => !HEADER_NAME.test(each))) {
      add("is not a header's name, which has no space or colon.", "headers", header);
    }
  }
}
