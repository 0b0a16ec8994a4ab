import type { Command } from "commander";

export function defineMigrate(program: Command): void {
  program
    .command("migrate")
    .description("import the settings, memory, conversations, skills and jobs of PicoClaw, OpenClaw or nanobot")
    .argument("[gateway]", "picoclaw, openclaw or nanobot, or its folder; without it, the usual folders are tried")
    .argument("[folder]", "its folder or config file, if that is not the usual one")
    .option(
      "--owner <account:id>",
      'your own chat account, such as telegram:100001, or "terminal" for none; can be repeated',
      (value: string, earlier: string[] = []) => [...earlier, value],
    )
    .option("--dry-run", "only show what would be imported")
    .option("-y, --yes", "import without asking")
    .option("--json", "for a script")
    .action(async (gateway, folder, options) => (await import("./command.ts")).runMigrate(gateway, folder, options));
}
