import { join } from "node:path";
import type { ExecSettings } from "@picofleet/config";
import { clip, LONGEST_TIMER_MS, type ToolRequest, type ToolResult } from "@picofleet/protocol";
import { toolArguments } from "@picofleet/tools";
import type { RunTool } from "../calls.ts";
import { readArguments } from "./arguments.ts";
import type { Confine } from "./confine.ts";
import { checkCommand, runCommand } from "./exec.ts";
import { editFile, listDir, readFile, writeFile } from "./files.ts";
import { type ToolContext, ToolError } from "./tool.ts";

const MAX_WAIT_MS = 300_000;

interface Task {
  /** A task that only reads may run again after a crash, so it needs no record. */
  kind: "read" | "write" | "command";
  run(context: ToolContext): Promise<ToolResult>;
}

export function toolRunner(exec: ExecSettings, confine: Confine): RunTool {
  return async (request, signal, aboutToChange) => {
    const { scope, key } = request;
    const task = await plan(request, exec);
    signal.throwIfAborted();

    const waiting = new AbortController();
    const busy = (): void => waiting.abort(new ToolError("Not started: too many other calls are running. Try later."));
    const deadline = setTimeout(busy, MAX_WAIT_MS);
    signal.addEventListener("abort", () => waiting.abort(signal.reason));
    try {
      return await confine(
        scope,
        task.kind === "command" ? "command" : "file",
        waiting.signal,
        (sandbox, { outputs }) => {
          signal.throwIfAborted();
          if (task.kind !== "read") aboutToChange();
          return task.run({ sandbox, signal, outputFile: join(outputs, `${key}.txt`) });
        },
      );
    } finally {
      clearTimeout(deadline);
    }
  };
}

async function plan(request: ToolRequest, exec: ExecSettings): Promise<Task> {
  switch (request.name) {
    case "read_file":
      return task("read", readFile, readArguments(toolArguments.read_file, request));
    case "list_dir":
      return task("read", listDir, readArguments(toolArguments.list_dir, request));
    case "edit_file":
      return task("write", editFile, readArguments(toolArguments.edit_file, request));
    case "write_file":
    case "append_file": {
      const args = readArguments(toolArguments[request.name], request);
      const mode = request.name === "append_file" ? "append" : "replace";
      return { kind: "write", run: (context) => writeFile(context, args, mode) };
    }
    case "exec": {
      const { command, timeout_seconds = exec.timeout_seconds } = readArguments(toolArguments.exec, request);
      await checkCommand(command);
      const timeoutMs = Math.min(timeout_seconds * 1000, exec.timeout_seconds * 1000, LONGEST_TIMER_MS);
      return { kind: "command", run: (context) => runCommand(context, command, timeoutMs) };
    }
    default: {
      const names = Object.keys(toolArguments).join(", ");
      throw new ToolError(`There is no tool named ${JSON.stringify(clip(request.name, 80))}. The tools are ${names}.`);
    }
  }
}

function task<Args>(
  kind: Task["kind"],
  tool: (context: ToolContext, args: Args) => Promise<ToolResult>,
  args: Args,
): Task {
  return { kind, run: (context) => tool(context, args) };
}
