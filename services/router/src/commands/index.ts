import { type Command, type Envelope, parseCommand, textOfParts } from "@picofleet/protocol";
import type { CommandHandler } from "./context.ts";

/** Each is loaded when it is first used. The commands that are not here are in `take`. */
const HANDLERS: Partial<Record<Command, () => Promise<CommandHandler>>> = {
  memory: async () => (await import("./memory.ts")).memoryCommand,
  login: async () => (await import("./login.ts")).loginCommand,
  "forget-me": async () => (await import("./forget-me.ts")).forgetMeCommand,
  link: async () => (await import("./link.ts")).linkCommand,
  expert: async () => (await import("./expert.ts")).expertCommand,
  topic: async () => (await import("./topic.ts")).topicCommand,
  todo: async () => (await import("./todo.ts")).todoCommand,
  subagents: async () => (await import("./subagents.ts")).subagentsCommand,
  skills: async () => (await import("./skills.ts")).skillsCommand,
  cron: async () => (await import("./cron.ts")).cronCommand,
  heartbeat: async () => (await import("./cron.ts")).heartbeatCommand,
  timezone: async () => (await import("./cron.ts")).timezoneCommand,
  approve: async () => (await import("./approve.ts")).approveCommand,
  deny: async () => (await import("./approve.ts")).denyCommand,
};

export interface Asked {
  command: Command;
  rest: string;
  handler: CommandHandler | undefined;
}

/** Before the transaction, which may wait for nothing. A caption is never a command, which would lose its attachment. */
export async function commandIn({ parts }: Envelope): Promise<Asked | undefined> {
  const parsed = parts.every(({ type }) => type === "text") ? parseCommand(textOfParts(parts)) : undefined;
  return parsed && { ...parsed, handler: await HANDLERS[parsed.command]?.() };
}
