// Which tools a chat has. Those that a request does not list are found on demand, so the list never changes.

import { type Config, permissionFor } from "@picofleet/config";
import { type Filters, passesFilters, type Role, type ToolSpec } from "@picofleet/protocol";
import { toolSpecs } from "@picofleet/tools";
import { deviceTools } from "../devices/tools.ts";
import { expertTools } from "../experts/tools.ts";
import { jobTools } from "../jobs/tools.ts";
import { mcpServerNames } from "../mcp/tools.ts";
import { memoryTools } from "../memory/tools.ts";
import { skillTools } from "../skills/tools.ts";
import { agentTools } from "../subagents/tools.ts";
import { webTools } from "../web/tools.ts";
import { recall } from "./recall.ts";
import { sendFile } from "./send-file.ts";
import { onExecutor, type Tool } from "./tool.ts";

export const FIND_TOOLS = "find_tools";
export const USE_TOOL = "use_tool";

const BUILT_IN: Tool[] = [
  ...toolSpecs.map((spec) => onExecutor(spec, "core")),
  sendFile,
  recall,
  ...memoryTools,
  ...skillTools,
  ...webTools,
  ...agentTools,
  ...expertTools,
  ...jobTools,
  ...deviceTools,
];

export interface Holder {
  config: Config;
  agent: string;
  /** Null in a group, where each call is judged by who is speaking. */
  role: Role | null;
  filters: Filters;
  isSubagent: boolean;
}

export function isWithinReach({ config, role, filters }: Holder, name: string): boolean {
  return (
    passesFilters(filters, name) && (role === null || permissionFor(config.permissions, role, name).action !== "deny")
  );
}

export function builtInTools(holder: Holder): Tool[] {
  return BUILT_IN.filter((tool) => (tool.exists?.(holder) ?? true) && isWithinReach(holder, tool.spec.name));
}

export function listedSpecs(holder: Holder, hasSmallWindow: boolean): ToolSpec[] {
  const isListed = ({ listing }: Tool): boolean => listing === "core" || (listing === "common" && !hasSmallWindow);
  const tools = builtInTools(holder);
  const servers = mcpServerNames(holder.config, holder.agent, holder.role)
    .map((server) => `mcp__${server}__`)
    .filter((prefix) => holder.filters.every((patterns) => patterns.some((each) => canStartWith(each, prefix))))
    .map((prefix) => `${prefix}*`);
  const others = [...tools.filter((tool) => !isListed(tool)).map(({ spec }) => spec.name), ...servers];
  return [...tools.filter(isListed).map(({ spec }) => spec), ...(others.length > 0 ? discoverySpecs(others) : [])];
}

/** Whether some name with that prefix matches the pattern. */
function canStartWith(pattern: string, prefix: string): boolean {
  const [start = "", ...rest] = pattern.toLowerCase().split("*");
  return start.startsWith(prefix) || (rest.length > 0 && prefix.startsWith(start));
}

function discoverySpecs(others: string[]): ToolSpec[] {
  const text = { type: "string" };
  return [
    {
      name: FIND_TOOLS,
      description: `Get the parameters of more tools, by name or keywords: ${others.join(", ")}.`,
      parameters: { type: "object", properties: { query: text }, required: ["query"] },
    },
    {
      name: USE_TOOL,
      description: `Call a tool that ${FIND_TOOLS} showed.`,
      parameters: {
        type: "object",
        properties: { name: text, arguments: { type: "object", additionalProperties: true } },
        required: ["name", "arguments"],
      },
    },
  ];
}
