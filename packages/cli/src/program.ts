import { Argument, Command, CommanderError, Help } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { guardLocalCommands, remotely } from "./api/define.ts";
import { defineAuth } from "./auth/define.ts";
import { defineBackup } from "./backup/define.ts";
import { defineChannels } from "./channels/define.ts";
import { defineConfig } from "./config/define.ts";
import { defineCron } from "./cron/define.ts";
import { defineDeploy } from "./deploy/define.ts";
import { exit } from "./exit.ts";
import { EXIT, exitCodeOf } from "./exit-codes.ts";
import { defineMcp } from "./mcp/define.ts";
import { defineMemory } from "./memory/define.ts";
import { defineMigrate } from "./migrate/define.ts";
import { defineModels } from "./models/define.ts";
import { defineOnboard } from "./onboard/define.ts";
import { defineOutbox } from "./outbox/define.ts";
import { definePeople } from "./people/define.ts";
import { defineSessions } from "./sessions/define.ts";
import { defineSkills } from "./skills/define.ts";
import { SERVICE_NAMES } from "./wiring/service-names.ts";

/** As `--help` shows them. */
const GROUPS: Record<string, ((program: Command) => void)[]> = {
  "Start:": [defineOnboard, defineRunning],
  "Check:": [defineChecks],
  "Settings:": [defineConfig, defineModels, defineAuth, defineChannels, defineSkills, defineMcp],
  "People and their data:": [definePeople, defineSessions, defineMemory, defineCron, defineOutbox],
  "Moving data:": [defineBackup, defineMigrate],
};

/** Each command loads its code only when it runs, which keeps `--help` quick. */
function defineProgram(): Command {
  const program = new Command("picofleet")
    .description("One AI assistant for a whole team, in the chat apps they already use.")
    .version(manifest.version)
    .exitOverride()
    .configureHelp({
      subcommandTerm: (command) => (command.parent?.parent ? termWithArguments(command) : command.name()),
    })
    .showHelpAfterError("--help lists the commands and their options.")
    .addHelpText("after", '\n"picofleet COMMAND --help" has more. Listings take --json.');
  for (const [heading, defines] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const define of defines) define(program);
  }
  defineDeploy(program);
  program.commandsGroup("Help:").helpCommand("help [command]", "show a command's options");
  guardLocalCommands(program);
  program.hook("preAction", async () => {
    if (process.env.PICOFLEET_SECRETS) (await import("./wiring/secret-files.ts")).readSecretFiles(process.env);
  });
  return program;
}

function termWithArguments(command: Command): string {
  return new Help().subcommandTerm(command).replace(" [options]", "");
}

function defineRunning(program: Command): void {
  program
    .command("gateway")
    .description("run every service in one process")
    .action(async () => (await import("./run/gateway.ts")).runGateway());
  remotely(program.command("agent"))
    .description("chat in the terminal")
    .option("-m, --message <text>", "answer once and exit")
    .option("-s, --session <name>", "which conversation to continue", "default")
    .option("--demo", "use a scripted model that needs no key")
    .action(async (options) => (await import("./terminal/command.ts")).runAgent(options));
  program
    .command("service")
    .description("run one service, on NATS_URL and DATABASE_URL")
    .addArgument(new Argument("<name>").choices(SERVICE_NAMES))
    .option("--shard <number>", "which shard an executor serves", "0")
    .action(async (name, options) => (await import("./run/service.ts")).runService(name, options));
}

function defineChecks(program: Command): void {
  remotely(program.command("status"))
    .description("show each part's health, and the backlog")
    .option("--json", "for a script")
    .action(async (options) => (await import("./status/command.ts")).showStatus(options));
  program
    .command("doctor")
    .description("try all that picofleet needs, with a cure for each failure")
    .argument("[checks...]", "only these, such as models, channels, sandbox, nats, store or disk")
    .option("--fix", "install nats-server if it is missing")
    .option("--json", "for a script")
    .action(async (checks, options) => (await import("./doctor/command.ts")).runDoctor(checks, options));
}

/** Gives the exit code. Commander has printed its own errors, and ends `--help` with one too. */
function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.usage;
  const expected = error instanceof Error && ["OperatorError", "StoreUnavailableError"].includes(error.name);
  console.error(expected ? error.message : error instanceof Error ? error.stack : error);
  return expected ? exitCodeOf(error) : EXIT.failed;
}

export async function main(): Promise<never> {
  // A reader that has gone, as in `picofleet outbox | head`, is no reason to crash.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);
  try {
    await defineProgram().parseAsync();
  } catch (error) {
    process.exitCode = report(error);
  }
  // Services have stopped by now, and a socket that a library keeps open must not hold the process.
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))),
  );
  exit();
}
