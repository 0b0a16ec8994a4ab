import { strayPattern } from "@picofleet/config";
import { listPromptly } from "../mcp/listings.ts";
import type { StepScope } from "../turn/step-scope.ts";

/**
 * Why an MCP tool may not run, if a rule that holds back some tool of its server names none that the server has.
 * The rule is misspelt or the tool was renamed, and this may be the very one that it was meant for.
 */
export async function strayRuleProblem(scope: StepScope, toolName: string): Promise<string | undefined> {
  const [, server = ""] = toolName.split("__");
  const names = (await listPromptly(scope, server)).tools.map(({ spec }) => spec.name);
  const pattern = strayPattern(scope.config.permissions, scope.speaker.role, names);
  if (!pattern) return undefined;
  const problem = `"${pattern}" in permissions.rules matches no tool of the MCP server ${server}, so its tools are off until the operator corrects that. "picofleet mcp test ${server}" lists them.`;
  scope.log.warn(problem);
  return problem;
}
