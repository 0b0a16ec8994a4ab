import type { Command } from "commander";

const load = (): Promise<typeof import("./commands.ts")> => import("./commands.ts");

const KEY = "such as console.port or model_list[0].api_key";
const SET_USAGE =
  'Write "picofleet config set KEY VALUE", with quotes around a value that has spaces, and -- before one that starts with a dash.';
const SET_EXAMPLES = `
Examples:
  picofleet config set log.level debug
  picofleet config set channels.telegram.allow_from 100001,@somebody
  picofleet config set --add channels.telegram.allow_from 100002
  picofleet config set channels.discord '{ token: "\${DISCORD_TOKEN}" }'
  picofleet config set channels.telegram.token < token.txt`;

export function defineConfig(program: Command): void {
  const config = program.command("config").description("show, change and check the settings");
  config
    .command("get", { isDefault: true })
    .description("show the file's settings, or one with its default, without secrets")
    .argument("[key]", KEY)
    .option("--json", "print JSON even for text")
    .action(async (key, options) => (await load()).get(key, options));
  config
    .command("set")
    .description("change a setting, keeping the file's comments")
    .argument("<key>", KEY)
    .argument("[value]", "without it, or with -, it comes from a hidden prompt or standard input")
    .option("--add", "add to a list, and keep what is in it")
    // Commander would quote the value, which may be a secret.
    .configureOutput({ outputError: () => console.error(SET_USAGE) })
    .addHelpText("after", SET_EXAMPLES)
    .action(async (key, value, options) => (await load()).set(key, value, options));
  config
    .command("unset")
    .description("remove a setting, so that its default counts")
    .argument("<key>", KEY)
    .action(async (key) => (await load()).unset(key));
  config
    .command("validate")
    .description("check the config, or another file, without calling any server")
    .argument("[file]")
    .option("--json", "for a script")
    .action(async (file, options) => (await import("./validate.ts")).validate(file, options));
  config
    .command("schema")
    .description("print the JSON Schema, for an editor")
    .option("--json", "which it is anyway")
    .action(async () => (await load()).printSchema());
  config
    .command("path")
    .description("print where the file is")
    .action(async () => (await load()).printPath());
}
