import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bus } from "@picofleet/bus";
import { type ExecSettings, parseConfig } from "@picofleet/config";
import { type Service, type ToolRequest, type ToolResponse, type ToolResult, toolCalls } from "@picofleet/protocol";
import { testLogger } from "@picofleet/testkit/log";
import { startNats, type TestNats } from "@picofleet/testkit/nats";
import { tempFolder } from "@picofleet/testkit/temp";
import { onTestFinished } from "vitest";
import { type ExecutorOptions, startExecutor } from "./executor.ts";

export const SCOPE = "scopeaaaa";
export const OTHER_SCOPE = "scopebbbb";
export const EXEC: ExecSettings = { timeout_seconds: 40, memory_mb: 1024, max_processes: 256, network: "none" };

type Overrides = Partial<Omit<ExecutorOptions, "exec">> & { exec?: Partial<ExecSettings> };

/** A worker's view of one shard, over real NATS. */
export interface Shard {
  nats: TestNats;
  bus: Bus;
  folder: string;
  logLines: string[];
  start(overrides?: Overrides): Promise<Service>;
  /** One request, as it is answered. */
  ask(request: ToolRequest): Promise<ToolResponse>;
  /** Asks until the call is no longer running. */
  settle(request: ToolRequest): Promise<ToolResponse>;
  call(name: string, args: Record<string, unknown>, scope?: string): Promise<ToolResult>;
  exec(command: string, scope?: string): Promise<ToolResult>;
  /** Where a scope's file is on the host. */
  pathOf(name: string, scope?: string): string;
}

export function commandRequest(command: string, scope: string = SCOPE): ToolRequest {
  return { key: randomUUID(), scope, name: "exec", arguments: { command } };
}

export async function emptyShard(folder: string = join(tempFolder(), "executor")): Promise<Shard> {
  const nats = await startNats();
  const bus = await nats.connect();
  const { log, lines } = testLogger();
  const shard: Shard = {
    nats,
    bus,
    folder,
    logLines: lines,
    async start(overrides) {
      const exec = { ...EXEC, ...overrides?.exec };
      const text = '{ model_list: { model_name: "main", model: "demo/scripted" } }';
      const { tools, mcp } = parseConfig(text, { file: "config.json", home: folder, env: {} });
      const usual = { shard: 0, hidden: [], web: tools.web, mcp, hideInLogs: () => undefined };
      const executor = await startExecutor({ bus, log, folder, ...usual, ...overrides, exec });
      onTestFinished(() => executor.stop());
      return executor;
    },
    ask: (request) => bus.request(toolCalls(0), request, 20_000),
    async settle(request) {
      const response = await shard.ask(request);
      return response.status === "running" ? shard.settle(request) : response;
    },
    async call(name, args, scope = SCOPE) {
      const response = await shard.settle({ key: randomUUID(), scope, name, arguments: args });
      if (response.status !== "done") throw new Error(`The call was ${response.status}`);
      return response.result;
    },
    exec: (command, scope) => shard.call("exec", { command }, scope),
    pathOf: (name, scope = SCOPE) => join(folder, "scopes", scope, name),
  };
  return shard;
}

export async function servedShard(overrides?: Overrides): Promise<Shard> {
  const shard = await emptyShard();
  await shard.start(overrides);
  return shard;
}

/** A command that sleeps, and a count of the host's processes that are running it. */
export function uniqueSleep(): { sleep: string; count(): number } {
  const seconds = `300.${Math.floor(Math.random() * 1e12)}`;
  const isIt = (pid: string): boolean => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8") === `sleep\0${seconds}\0`;
    } catch {
      return false;
    }
  };
  return { sleep: `sleep ${seconds}`, count: () => readdirSync("/proc").filter(isIt).length };
}
