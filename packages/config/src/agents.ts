import { join } from "node:path";
import { DEFAULT_AGENT, ROLES } from "@picofleet/protocol";
import * as z from "zod";
import { RoutingRule } from "./agents-routing.ts";
import { amount, seconds, whole } from "./amounts.ts";
import type { Config } from "./config.ts";
import type { Completing } from "./fields.ts";

export { checkAgents } from "./agents-checks.ts";
export { routedAgent } from "./agents-routing.ts";

const names = z.array(z.string());
const maxSteps = whole(1, 10_000);
const midTurn = z.enum(["steer", "queue", "interrupt"]);
const ttlHours = amount("hours", 1_000_000);

const Defaults = z.strictObject({
  model: z
    .string()
    .optional()
    .describe("A model_name. The default is the first entry of model_list that is not for sound or embeddings."),
  fallbacks: names.default([]).describe("Names to try in order after the main model has failed."),
  workspace: z
    .string()
    .default("workspace")
    .describe("The folder of the prompt files, relative to the home folder. ~ is expanded."),
  max_steps: maxSteps.default(40).describe("Model calls in one turn, before one more that sums it up."),
  tools: names.default(["*"]).describe("The tools that it has, as names or patterns with *."),
  skills: names.default(["*"]).describe("The skills that it has, as names or patterns with *."),
  mid_turn: midTurn.default("steer").describe("What a message does to a turn that is under way."),
  session_ttl_hours: ttlHours
    .default(0)
    .describe("A message after so long a silence starts a new conversation. 0 means never."),
});

const INHERITED = "In place of the one in agents.defaults.";
const Overrides = z.strictObject({
  model: z.string().optional().describe(INHERITED),
  fallbacks: names.optional().describe(INHERITED),
  workspace: z.string().optional().describe("The default is agents/<name> inside the default workspace."),
  max_steps: maxSteps.optional().describe(INHERITED),
  tools: names.optional().describe(INHERITED),
  skills: names.optional().describe(INHERITED),
  mid_turn: midTurn.optional().describe(INHERITED),
  session_ttl_hours: ttlHours.optional().describe(INHERITED),
});

const SubagentLimits = z.strictObject({
  max_depth: whole(0, 5).default(2).describe("Levels of subagents below a conversation. 0 removes spawn."),
  max_running: whole(1, 100).default(8).describe("Subagents of one conversation at once, on all levels."),
  max_per_request: whole(1, 1000).default(20).describe("Subagents started before a person writes again."),
  max_steps: maxSteps.default(25).describe("Model calls of one subagent, before one more that sums it up."),
  max_tokens: whole(1, 1_000_000_000).default(500_000).describe("Input and output tokens of one subagent."),
  timeout_seconds: seconds().default(1800).describe("How long one subagent may take, its waits included."),
});

const MessageLimits = z.strictObject({
  other_chats: z.array(z.enum(ROLES)).default(["owner", "admin"]).describe("Roles that may send to other chats."),
  per_minute: whole(1, 10_000).default(10).describe("Messages that the message tool sends for one person."),
});

export const Agents = z.strictObject({
  defaults: Defaults.prefault({}),
  list: z.record(z.string(), Overrides.prefault({})).default({}).describe("More agents, by name."),
  routing: z
    .array(RoutingRule)
    .default([])
    .describe(
      `The first rule that matches chooses. With none, "main" answers. A condition that is left out matches all.`,
    ),
  subagents: SubagentLimits.prefault({}),
  message: MessageLimits.prefault({}),
});

/** What a message does to a turn that is under way. */
export type MidTurn = "steer" | "queue" | "interrupt";

export interface AgentSettings {
  model: string;
  fallbacks: string[];
  /** The folder of the prompt files. */
  workspace: string;
  /** Model calls in one turn. */
  max_steps: number;
  tools: string[];
  skills: string[];
  mid_turn: MidTurn;
  /** 0 means never. */
  session_ttl_hours: number;
}

export interface AgentsSettings extends Omit<z.output<typeof Agents>, "defaults" | "list"> {
  defaults: AgentSettings;
  /** Only what each sets for itself, so that all the rest follows `defaults` when those are rewritten. */
  list: Record<string, Partial<AgentSettings>>;
}

export function completeAgents(
  file: z.output<typeof Agents>,
  firstModel: string,
  { asListed, absolute }: Completing,
): AgentsSettings {
  function complete({ model, fallbacks, workspace, ...rest }: z.output<typeof Overrides>): Partial<AgentSettings> {
    return {
      ...Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== undefined)),
      ...(model && { model: asListed(model) }),
      ...(fallbacks && { fallbacks: fallbacks.map(asListed) }),
      ...(workspace && { workspace: absolute(workspace) }),
    };
  }
  return {
    ...file,
    defaults: { ...file.defaults, model: firstModel, ...complete(file.defaults) },
    list: Object.fromEntries(Object.entries(file.list).map(([name, own]) => [name, complete(own)])),
  };
}

/** Every agent by name, the default one first. */
export function allAgents(config: Config): [string, AgentSettings][] {
  const all = new Set([DEFAULT_AGENT, ...Object.keys(config.agents.list)]);
  return [...all].map((name) => [name, agentSettings(config, name)]);
}

/** An agent that has left the config may still have a turn to finish, and does so on the defaults. */
export function agentSettings({ agents: { defaults, list } }: Config, name: string): AgentSettings {
  if (!Object.hasOwn(list, name)) return defaults;
  const workspace = name === DEFAULT_AGENT ? defaults.workspace : join(defaults.workspace, "agents", name);
  return { ...defaults, workspace, ...list[name] };
}
