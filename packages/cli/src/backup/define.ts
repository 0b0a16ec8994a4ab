import type { Command } from "commander";

export function defineBackup(program: Command): void {
  program
    .command("backup")
    .description("write all conversations, files and settings to one archive")
    .argument("[file]", 'where to write it, or "-" for standard output')
    .action(async (file) => (await import("./backup.ts")).runBackup(file));

  program
    .command("restore")
    .description("load an archive that backup wrote, into either kind of database")
    .argument("<file>", 'the archive, or "-" for standard input')
    .option("--replace", "discard the conversations and files that are here now")
    .action(async (file, options) => (await import("./restore.ts")).runRestore(file, options));
}
