import type { ToolOutcome } from "@picofleet/agent";
import type { DeviceKind } from "@picofleet/config";
import { askForApproval } from "../approvals/ask.ts";
import { callTool } from "../tools/executor-client.ts";
import type { StepScope } from "../turn/step-scope.ts";
import { planCall } from "./plan.ts";

/** Rules see only a tool's name, so a write is held back here, whatever they allow. */
export async function runDeviceTool(
  kind: DeviceKind,
  scope: StepScope,
  args: Record<string, unknown>,
  key: string,
): Promise<ToolOutcome> {
  const { bus, config, session, history, turn, signal } = scope;
  const plan = planCall(kind, config.devices, args);
  if (plan.type === "list") {
    const devices = Object.entries(config.devices[kind]);
    const lines = devices.map(([name, { description }]) => `- ${name}${description ? `: ${description}` : ""}`);
    return { output: lines.join("\n"), isError: false };
  }
  const response = turn.pending && history[turn.pending.at];
  if (plan.type === "write" && !(response?.type === "assistant" && response.approved)) {
    return askForApproval(scope, { name: kind, args });
  }
  return callTool(bus, config.devices.shard, { key, scope: session.scopeId, name: kind, arguments: plan.call }, signal);
}
