import { localSource } from "../config/local-file.ts";
import { COMMAND } from "../installation.ts";
import { UsageError } from "../usage-error.ts";
import { type Flags, onboardByFlags } from "./flags.ts";

export async function runOnboard(flags: Flags): Promise<void> {
  const { check, ...answers } = flags;
  if (Object.keys(answers).length > 0) return onboardByFlags(localSource(), flags);
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new UsageError(
      `There is no terminal to ask in. Give the answers as options, as in "${COMMAND} onboard --model anthropic ` +
        `--channel telegram", with the keys in the environment. "${COMMAND} onboard --help" lists them.`,
    );
  }
  const { runWizard } = await import("./wizard.ts");
  await runWizard(localSource(), { input: process.stdin, output: process.stderr }, { check });
}
