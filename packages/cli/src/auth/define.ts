import type { Command } from "commander";

const LOGIN_USAGE =
  'Write "picofleet auth login PROVIDER [--api-base URL]". The key is asked for, or read from standard input.';

export function defineAuth(program: Command): void {
  const auth = program.command("auth").description("store, list and remove the keys of model providers");
  const apiBase = ["--api-base <url>", "the server that the key is for, if not the provider's own"] as const;
  auth
    .command("status", { isDefault: true })
    .description("list the stored keys, without showing them")
    .option("--json", "for a script")
    .action(async (options) => (await import("./commands.ts")).showKeys(options));
  auth
    .command("login")
    .description("store a key, encrypted, from a hidden prompt or standard input")
    .argument("<provider>", "such as anthropic, openai, gemini or copilot")
    .option(...apiBase)
    // Commander would quote a key that was given as an argument.
    .configureOutput({ writeErr: () => undefined, outputError: () => console.error(LOGIN_USAGE) })
    .action(async (provider, options) => (await import("./commands.ts")).logIn(provider, options));
  auth
    .command("logout [provider]")
    .description("remove a stored key")
    .option(...apiBase)
    .option("--all", "every stored key")
    .action(async (provider, options) => (await import("./commands.ts")).logOut(provider, options));
}
