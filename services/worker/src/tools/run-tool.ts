// The one way from a model's call to a tool, so that filters, roles and approvals hold however it is named.
import { type PendingCall, parseArguments, type ToolOutcome } from "@picofleet/agent";
import { permissionFor } from "@picofleet/config";
import { clip, Refusal } from "@picofleet/protocol";
import { summarizeCall } from "@picofleet/tools";
import { findMcpTool, listMcpTools } from "../mcp/tools.ts";
import type { StepScope } from "../turn/step-scope.ts";
import { builtInTools, FIND_TOOLS, type Holder, isWithinReach, USE_TOOL } from "./catalog.ts";
import { callKey } from "./executor-client.ts";
import { observeTool } from "./observe-tool.ts";
import type { Tool } from "./tool.ts";

export async function runTool(
  scope: StepScope,
  pending: PendingCall,
  given: Record<string, unknown>,
  show: (name: string, summary: string) => void,
): Promise<ToolOutcome> {
  const { config, session, speaker, persona, history } = scope;
  const isIndirect = pending.call.name === USE_TOOL;
  const name = isIndirect ? String(given.name) : pending.call.name;
  const args = isIndirect ? innerArguments(given.arguments) : given;
  if (!args) return notRun("arguments has to be a JSON object.");

  const isSubagent = session.parentId !== null;
  const holder: Holder = { config, agent: session.agent, role: null, filters: persona.tools, isSubagent };
  if (name === FIND_TOOLS) {
    scope.meter.timeline.nameTool(name);
    return findTools(scope, { ...holder, role: speaker.role }, args.query);
  }
  const tool = await toolNamed(scope, holder, name);
  if (!tool) {
    const names = persona.prompt.tools.map((spec) => spec.name).join(", ");
    return notRun(`there is no tool named ${JSON.stringify(clip(name, 80))}. The tools are ${names || "none"}.`);
  }

  scope.meter.timeline.nameTool(name);
  const key = callKey(session, pending);
  const verdict = permissionFor(config.permissions, speaker.role, name).action;
  if (verdict === "deny") return notRun(`the role "${speaker.role}" may not use ${name}.`);
  const stray =
    name.startsWith("mcp__") && (await (await import("../approvals/stray-rule.ts")).strayRuleProblem(scope, name));
  if (stray) return notRun(stray);
  const response = history[pending.at];
  if (verdict === "ask" && !(response?.type === "assistant" && response.approved)) {
    return (await import("../approvals/ask.ts")).askForApproval(scope, { name, args });
  }
  show(name, summarizeCall(name, args));
  // An MCP server chooses its tools' names, and a metric's labels have to stay few.
  const label = name.startsWith("mcp__") ? name.split("__", 2).join("__") : name;
  return observeTool(scope.telemetry, { ...pending.call, name: label }, () =>
    tool.run(scope, args, key).catch(asResult),
  );
}

async function toolNamed(scope: StepScope, holder: Holder, name: string): Promise<Tool | undefined> {
  if (!name.startsWith("mcp__")) return builtInTools(holder).find(({ spec }) => spec.name === name);
  return isWithinReach(holder, name) ? findMcpTool(scope, name) : undefined;
}

async function findTools(scope: StepScope, holder: Holder, query: unknown): Promise<ToolOutcome> {
  const [{ describeTools }, mcp] = await Promise.all([import("./find-tools.ts"), listMcpTools(scope)]);
  const listed = new Set(scope.persona.prompt.tools.map(({ name }) => name));
  const specs = [...builtInTools(holder), ...mcp.tools]
    .map(({ spec }) => spec)
    .filter(({ name }) => !listed.has(name) && isWithinReach(holder, name));
  return describeTools(specs, mcp.problems, clip(String(query ?? ""), 1000), scope.persona.inputBudget);
}

/** Some models write the object as a string. */
function innerArguments(value: unknown): Record<string, unknown> | undefined {
  return parseArguments(typeof value === "string" ? value : JSON.stringify(value ?? {}));
}

function asResult(error: unknown): ToolOutcome {
  if (error instanceof Refusal) return { output: error.message, isError: true };
  throw error;
}

function notRun(why: string): ToolOutcome {
  return { output: `Not run: ${why}`, isError: true };
}
