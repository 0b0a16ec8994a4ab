import type { Command } from "commander";

export function defineModels(program: Command): void {
  const models = program.command("models").description("list the configured models, and see which work");
  models
    .command("list", { isDefault: true })
    .description("show each model's use, key, window and price")
    .option("--json", "for a script")
    .action(async (options) => (await import("./commands.ts")).listModels(options));
  models
    .command("test [name]")
    .description("make a small call to each model, or to those of one name")
    .option("--timeout <seconds>", "how long each may take", "60")
    .option("--json", "for a script")
    .action(async (name, options) => (await import("./commands.ts")).testModels(name, options));
}
