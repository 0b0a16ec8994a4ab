import * as z from "zod";
import { endpoint, Id, Nothing, RoleName } from "./endpoint.ts";

export const listMcpServers = endpoint({
  route: "GET /api/mcp",
  summary: "The configured MCP servers",
  access: "admin",
  input: Nothing,
  output: z.object({
    servers: z.array(
      z.object({
        name: z.string(),
        transport: z.enum(["stdio", "http"]),
        /** The program or the host. Arguments and paths often hold keys. */
        target: z.string(),
        agents: z.array(z.string()),
        roles: z.array(RoleName),
        disabled: z.boolean(),
      }),
    ),
  }),
});

export const testMcpServer = endpoint({
  route: "POST /api/mcp/:name/test",
  summary: "Ask a server for its tools, the way a turn does",
  access: "admin",
  input: z.object({ name: Id }),
  output: z.object({
    tools: z.array(z.object({ name: z.string(), description: z.string() })),
    problem: z.string().optional(),
  }),
});
