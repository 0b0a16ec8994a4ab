import { mkdir } from "node:fs/promises";
import { configPath, type Env, parseConfig } from "@picofleet/config";
import { destinationOf } from "@picofleet/models";
import { messageOf, OperatorError } from "@picofleet/protocol";
import { protocolsWithStoredKey } from "../auth/local-keys.ts";
import { createPrivateFile } from "./create-file.ts";
import { detectModel, whatToSet } from "./detect.ts";
import { consoleFromEnvironment, consolePortFrom, telegramFromEnvironment } from "./environment.ts";
import { HOW_TO_PAIR, type Plan, renderPlan, type SecretSource } from "./plan.ts";

/** Writes a first config if the environment offers a model. If not, gives the text of one without a model. */
export async function detectConfig(home: string, env: Env): Promise<string | undefined> {
  const model = await detectModel(env, await protocolsWithStoredKey(home, env), say);
  const consolePort = consolePortFrom(env);
  const plan = { model, telegram: telegramFromEnvironment(env), console: consoleFromEnvironment(env), consolePort };
  if (!model) return renderPlan(plan);
  await save(plan, home, env);
  return undefined;
}

/** Writes a first config from what the environment offers, and asks only if that is nothing. */
export async function ensureConfig(home: string, env: Env): Promise<void> {
  if (!(await detectConfig(home, env))) return;
  if (!hasTerminal()) throw new OperatorError(whatToSet(configPath(home, env)));
  const { runWizard } = await import("../onboard/wizard.ts");
  const terminal = { input: process.stdin, output: process.stderr };
  return runWizard({ file: configPath(home, env), home, env }, terminal, { isStarting: true });
}

async function save(plan: Plan, home: string, env: Env): Promise<void> {
  const file = configPath(home, env);
  const text = renderPlan(plan);
  try {
    for (const entry of parseConfig(text, { file, home, env }).model_list) destinationOf(entry);
  } catch (error) {
    const sources = "PICOFLEET_MODEL, an address such as OPENAI_BASE_URL, and the TELEGRAM_ variables";
    throw new OperatorError(`Nothing was written. Check ${sources}. ${messageOf(error)}`, { cause: error });
  }
  try {
    await mkdir(home, { recursive: true, mode: 0o700 });
    if (!(await createPrivateFile(file, text))) return say(`Kept the config that is already at ${file}.`);
  } catch (error) {
    const cure = "Make room or permission there, or set PICOFLEET_HOME to another folder.";
    throw new OperatorError(`Cannot write ${file} (${messageOf(error)}). ${cure}`, { cause: error });
  }
  report(plan, file);
}

function report({ model, telegram }: Plan, file: string): void {
  const origin = (secret: SecretSource): string => ("variable" in secret ? `from ${secret.variable}` : "in that file");
  say(`Wrote ${file}`);
  const server = model?.apiBase ? ` at ${model.apiBase}` : "";
  if (model) say(`  Model: ${model.model}${server}${model.key ? `, with the key ${origin(model.key)}` : ""}`);
  if (!telegram) return;
  say(`  Telegram: with the token ${origin(telegram.token)}`);
  if (telegram.allowFrom.length === 0) say(`  ${HOW_TO_PAIR}`);
}

/** Standard output is left to the command, whose answer may be piped. */
function say(line: string): void {
  process.stderr.write(`${line}\n`);
}

function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}
