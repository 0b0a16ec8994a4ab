import type { ToolOutcome } from "@picofleet/agent";
import type { Config } from "@picofleet/config";
import type { ToolSpec } from "@picofleet/protocol";
import type { StepScope } from "../turn/step-scope.ts";
import { callTool } from "./executor-client.ts";

export interface Tool {
  /** Its bytes are part of the cached prefix if it is listed, so they are few. */
  spec: ToolSpec;
  /** `core` is in every request, `common` unless the window is small, and `rare` has to be found with `find_tools`. */
  listing: "core" | "common" | "rare";
  /** False if the config, or being a subagent, leaves it nothing to do. */
  exists?(setting: { config: Config; isSubagent: boolean }): boolean;
  /**
   * Runs again after a crash, with the same `key`. So all that it changes in the database goes into `scope.effects`,
   * and all that it changes elsewhere goes through the executor, which starts each key once.
   */
  run(scope: StepScope, args: Record<string, unknown>, key: string): Promise<ToolOutcome>;
}

/** A tool that the scope's executor runs, with the model's arguments as they are. */
export function onExecutor(spec: ToolSpec, listing: Tool["listing"]): Tool {
  return {
    spec,
    listing,
    run: ({ bus, session, signal }, args, key) =>
      callTool(bus, session.shard, { key, scope: session.scopeId, name: spec.name, arguments: args }, signal),
  };
}
