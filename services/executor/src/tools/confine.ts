import { Slots } from "@picofleet/protocol";
import type { Confinement } from "../sandbox/confinement.ts";
import type { SandboxPool } from "../sandbox/pool.ts";
import type { Sandbox, ScopeFolders } from "../sandbox/sandbox.ts";
import { ToolError } from "./tool.ts";

const MAX_RUNNING = 64;
const MAX_COMMANDS_PER_SCOPE = 4;

/** Runs `work` in a sandbox of the scope, once a slot is free. `waiting` ends only the wait. */
export type Confine = <Result>(
  scope: string,
  line: "command" | "file",
  waiting: AbortSignal,
  work: (sandbox: Sandbox, folders: ScopeFolders) => Promise<Result>,
) => Promise<Result>;

export function confiner(confinement: Confinement, sandboxes: SandboxPool): Confine {
  const slots = {
    command: new Slots(MAX_RUNNING, MAX_COMMANDS_PER_SCOPE),
    // One at a time in a scope, so that two edits of a file cannot undo each other. They never wait for commands.
    file: new Slots(MAX_RUNNING / 4, 1),
  };
  return async (scope, line, waiting, work) => {
    const problem = await confinement.problem();
    if (problem) throw new ToolError(problem);
    return slots[line].use(scope, waiting, () => sandboxes.use(scope, waiting, work));
  };
}
