import type { ToolOutcome } from "@picofleet/agent";
import type { ToolCall } from "@picofleet/protocol";
import type { Telemetry } from "@picofleet/telemetry";

/** Done here and not in the executor, whose commands could reach any collector that it can. */
export function observeTool(
  { tracer, metrics }: Telemetry,
  { id, name }: ToolCall,
  call: () => Promise<ToolOutcome>,
): Promise<ToolOutcome> {
  const attributes = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name, "gen_ai.tool.call.id": id };
  return tracer.span(`execute_tool ${name}`, { kind: "internal", attributes }, async (span) => {
    const result = await call();
    if (result.isError) span.fail("tool_error");
    metrics.record("tool_calls_total", { tool: name, outcome: result.isError ? "error" : "ok" }, 1);
    return result;
  });
}
