import { basename } from "node:path";
import { listMcpServers, testMcpServer } from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import { type McpListing, mcpListings } from "@picofleet/protocol";
import { type Route, route } from "./route.ts";

/** Within the web app's own deadline. A server that takes longer to start goes on starting. */
const TEST_MS = 100_000;

export function mcpRoutes(): Route[] {
  return [
    route(listMcpServers, async (_, { config }) => ({
      servers: Object.entries(config.mcp.servers).map(([name, { url, command = "", agents, roles, disabled }]) => ({
        ...{ name, agents, roles, disabled },
        transport: url ? ("http" as const) : ("stdio" as const),
        target: url ? new URL(url).host : basename(command),
      })),
    })),

    route(testMcpServer, async ({ name }, { config, live }) => {
      if (!Object.hasOwn(config.mcp.servers, name)) throw new ApiError(404, `There is no MCP server "${name}".`);
      if (config.mcp.servers[name]?.disabled) throw new ApiError(409, `${name} is switched off. Switch it on first.`);
      const { output, isError } = await live().bus.request(mcpListings, { server: name }, TEST_MS);
      return isError ? { tools: [], problem: output } : (JSON.parse(output) as McpListing);
    }),
  ];
}
