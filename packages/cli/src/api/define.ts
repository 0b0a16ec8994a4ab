// Which commands can manage a deployment on another machine. It is read for `--help`, so it loads nothing else.
import { type Command, Option } from "commander";

const URL_FLAGS = "--url <url>";
const URL_HELP = "manage the deployment at this address, with the token in PICOFLEET_TOKEN";
/** They run a deployment, and manage none. */
const SERVERS = ["gateway", "service", "deploy"];

/** For a command that reaches the deployment only through `withApi`. Its subcommands are included. */
export function remotely(command: Command): Command {
  return command
    .addOption(new Option(URL_FLAGS, URL_HELP).env("PICOFLEET_URL"))
    .configureHelp({ ...command.configureHelp(), showGlobalOptions: true })
    .hook("preAction", (own) => {
      const { url } = own.opts();
      if (url === undefined) return;
      // An unset variable in a script must not turn a remote command into a local one.
      if (!url.trim() && own.getOptionValueSource("url") === "cli") own.error("--url is empty. Give an address.");
      process.env.PICOFLEET_URL = url;
    });
}

/** Any other command would act on this machine's home, while its user thinks of the remote one. */
export function guardLocalCommands(program: Command): void {
  program.hook("preAction", async (_, command) => {
    if (!process.env.PICOFLEET_URL?.trim()) return;
    const path = pathTo(command);
    const isRemote = path.some(({ options }) => options.some(({ description }) => description === URL_HELP));
    if (isRemote || SERVERS.includes(path[1]?.name() ?? "")) return;
    const { OperatorError } = await import("@picofleet/protocol");
    const typed = path.map((each) => each.name()).join(" ");
    throw new OperatorError(
      `"${typed}" works only on this machine, and PICOFLEET_URL names another. Run it there, or unset PICOFLEET_URL.`,
    );
  });
}

function pathTo(command: Command): Command[] {
  return command.parent ? [...pathTo(command.parent), command] : [command];
}
