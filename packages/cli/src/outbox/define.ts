import type { Command } from "commander";
import { remotely } from "../api/define.ts";

export function defineOutbox(program: Command): void {
  const outbox = remotely(
    program.command("outbox").description("list, retry and drop replies that were not delivered"),
  );
  outbox
    .command("list", { isDefault: true })
    .description("list replies that are waiting, and dead letters")
    .option("--text", "show what each says, which needs an owner and is audited")
    .option("--json", "for a script")
    .action(async (options) => (await import("./commands.ts")).showOutbox(options));
  for (const [action, description] of [
    ["retry", "send dead letters again"],
    ["drop", "remove dead letters"],
  ] as const) {
    outbox
      .command(`${action} [ids...]`)
      .description(description)
      .option("--all", "every dead letter", false)
      .option("--waiting", "replies that are still being tried, in place of dead letters")
      .option("--json", "for a script")
      .action(async (ids, options) => (await import("./commands.ts")).settleReplies(action, ids, options));
  }
}
