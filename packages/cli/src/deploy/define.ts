import type { Command } from "commander";

export function defineDeploy(program: Command): void {
  const deploy = program.command("deploy", { hidden: true }).description("the helpers that docker-compose.yml runs");
  deploy
    .command("init <folder>")
    .description("generate passwords and settings, keeping those that exist")
    .option("--check", "only say whether the settings are good")
    .action(async (folder, options) => (await import("./init.ts")).runInit(folder, options));
  deploy
    .command("egress")
    .description("run the proxy through which commands reach the public internet")
    .action(async () => (await import("./egress.ts")).runEgress());
  deploy
    .command("webhooks")
    .description("pass each account's webhook on to its channel's container")
    .action(async () => (await import("./webhooks.ts")).runWebhooks());
}
