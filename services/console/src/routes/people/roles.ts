import { listRoles } from "@picofleet/api";
import { BUILT_IN_TOOLS, isAtLeast, mcpServerName, modelNamesFor, permissionFor } from "@picofleet/config";
import { ROLES } from "@picofleet/protocol";
import { asLimit, roleCaps } from "@picofleet/usage";
import { type Route, route } from "../route.ts";

export function roleRoutes(): Route[] {
  return [
    route(listRoles, async (_, { config }) => {
      const { permissions, budgets, mcp } = config;
      // Only a server knows its tools, so each is shown as a whole, with those of them that a rule names.
      const servers = Object.keys(mcp.servers).map((name) => `mcp__${mcpServerName(name)}__*`);
      const named = permissions.rules.flatMap(({ tools }) => tools.filter((name) => /^mcp__[^*]+__./.test(name)));
      const tools = [...new Set([...BUILT_IN_TOOLS, ...servers, ...named])];
      const items = ROLES.map((role) => {
        const {
          allow = [],
          ask = [],
          deny = [],
        } = Object.groupBy(tools, (tool) => permissionFor(permissions, role, tool).action);
        return {
          role,
          tools: { allow, ask, deny },
          models: permissions.models[role] ? modelNamesFor(config, role) : null,
          budget: asLimit(roleCaps(budgets, role)),
          approves: isAtLeast(role, permissions.approver),
        };
      });
      return { items };
    }),
  ];
}
