import { type Command, Option } from "commander";
import { remotely } from "../api/define.ts";

const REASON = ["--reason <text>", "why you read another person's or a group's, for the audit log"] as const;

export function defineSessions(program: Command): void {
  const sessions = remotely(program.command("sessions").description("list, show and export conversations"));
  sessions
    .command("list", { isDefault: true })
    .description("list conversations, the latest first: everybody's for an admin, and otherwise your own")
    .option("--mine", "only your own")
    .option("--limit <number>", "how many", "50")
    .option("--json", "for a script")
    .action(async (options) => (await import("./commands.ts")).listSessions(options));
  sessions
    .command("show <id>")
    .description("print the end of a conversation")
    .option("--limit <number>", "how many entries", "50")
    .option(...REASON)
    .option("--json", "for a script")
    .action(async (id, options) => (await import("./commands.ts")).showSession(id, options));
  sessions
    .command("export <id>")
    .description("write a whole conversation to standard output")
    .addOption(new Option("--format <format>", "of the file").choices(["markdown", "json"]).default("markdown"))
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
    .option(...REASON)
    .action(async (id, options) => (await import("./commands.ts")).exportSession(id, options));
}
