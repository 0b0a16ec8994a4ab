import { type Command, Option } from "commander";

const EXAMPLES = `
Without options it asks. With --model or --channel it needs no terminal:
  ANTHROPIC_API_KEY=… picofleet onboard --model anthropic
  picofleet onboard --model openai/qwen3 --api-base http://gpu:8000/v1 --key-stdin < key.txt
  TELEGRAM_TOKEN=… picofleet onboard --channel telegram --set allow_from=@me`;

export function defineOnboard(program: Command): void {
  program
    .command("onboard")
    .description("set up a model and a chat app, testing each key")
    .option("--model <protocol/id>", "a model, or a provider that has a usual one")
    .option("--api-base <url>", "its server, if not the provider's own")
    .addOption(new Option("--key-env <name>", "the variable with its key, if not the provider's").conflicts("keyStdin"))
    .option("--key-stdin", "read its key from standard input")
    .addOption(
      new Option("--use <as>", "its place beside other models, by default main").choices(["main", "fallback", "spare"]),
    )
    .option("--channel <type>", "a chat app, such as telegram, slack or feishu")
    .option("--name <account>", "that account's name (default: its type)")
    .option(
      "--set <key=value>",
      "one of its keys; the value may be '${NAME}', or - for standard input",
      (pair, earlier: string[] = []) => [...earlier, pair],
    )
    .option("--no-check", "save without trying the keys")
    .addHelpText("after", EXAMPLES)
    .action(async (options) => (await import("./command.ts")).runOnboard(options));
}
