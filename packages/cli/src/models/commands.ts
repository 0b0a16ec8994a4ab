import { entriesNamed, homeFolder, loadConfig } from "@picofleet/config";
import { OperatorError, printable } from "@picofleet/protocol";
import { describePrices } from "@picofleet/usage";
import { localKeys } from "../auth/local-keys.ts";
import { printJson, printTable } from "../print.ts";
import { withProgress } from "../terminal/progress.ts";
import { isCluster } from "../wiring/last-store.ts";
import { wholeNumber } from "../wiring/variables.ts";
import { keyStateOf, NO_MODEL, usesOf } from "./describe.ts";
import { tryModel } from "./trial.ts";
import { explainUnpriced } from "./unpriced.ts";

const MAX_TIMEOUT_SECONDS = 3600;

export async function listModels({ json }: { json?: boolean }): Promise<void> {
  const { env } = process;
  const home = homeFolder(env);
  const config = loadConfig(home, env);
  const keys = localKeys(home, env);
  const prices = await describePrices(config.model_list);
  const models = await Promise.all(
    config.model_list.map(async (entry, index) => ({
      name: entry.model_name,
      model: entry.model,
      api_base: entry.api_base,
      uses: usesOf(entry, config),
      ...(await keyStateOf(entry, keys)),
      context_window: entry.context_window,
      price: prices[index] ?? "unknown",
    })),
  );
  if (json) return printJson(models);
  if (models.length === 0) return console.log(NO_MODEL);
  const rows = models.map(({ name, model, uses, key, context_window, price }) => [
    ...[name, model, uses.join(", ") || "-"],
    ...[key, String(context_window), price],
  ]);
  printTable([["NAME", "MODEL", "USE", "KEY", "WINDOW", "PRICE"], ...rows]);
  const problems = new Set(models.flatMap(({ problem }) => problem ?? []));
  for (const problem of problems) console.error(`\n${printable(problem)}`);
  const unpriced = config.model_list.filter((_, index) => prices[index] === "unknown" && !models[index]?.problem);
  if (unpriced.length > 0) console.error(`\n${printable(explainUnpriced(unpriced, config))}`);
  if (problems.size > 0) pointToWorkers(env);
}

/** Exits with 1 if any fails. */
export async function testModels(
  name: string | undefined,
  options: { timeout: string; json?: boolean },
): Promise<void> {
  const { env } = process;
  const home = homeFolder(env);
  const seconds = wholeNumber("--timeout", options.timeout, 1, MAX_TIMEOUT_SECONDS);
  const config = loadConfig(home, env);
  const entries = name === undefined ? config.model_list : entriesNamed(config, name);
  if (config.model_list.length === 0) throw new OperatorError(NO_MODEL);
  if (entries.length === 0) {
    const names = new Set(config.model_list.map((entry) => entry.model_name));
    throw new OperatorError(printable(`No model is named "${name}". The names are ${[...names].join(", ")}.`));
  }
  const keys = localKeys(home, env);
  const trials = Promise.all(
    entries.map(async (entry) => {
      const trial = await tryModel(entry, config, keys, seconds);
      return { name: entry.model_name, model: entry.model, api_base: entry.api_base, ok: !trial.failure, ...trial };
    }),
  );
  const results = await withProgress("Calling the models", trials);
  if (results.some(({ ok }) => !ok)) process.exitCode = 1;
  if (options.json) return printJson(results);

  const rows = results.map(({ name, model, checked, ms, failure }) => [
    ...[name, model, failure ? "FAILED" : "ok"],
    ...[`${ms} ms`, failure?.kind ?? (checked.join(", ") || "scripted, so nothing to check")],
  ]);
  printTable([["NAME", "MODEL", "RESULT", "TIME", "DETAIL"], ...rows]);
  for (const { name, failure } of results) {
    if (failure) console.log(printable(`\n${name}: ${failure.message}${failure.cure ? `\n${failure.cure}` : ""}`));
  }
  if (results.some(({ failure }) => failure?.kind === "config")) pointToWorkers(env);
}

function pointToWorkers(env: NodeJS.ProcessEnv): void {
  if (isCluster(env)) console.error("\nWhere services run apart, only workers have the keys, so run this in one.");
}
