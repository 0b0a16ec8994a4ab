import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { configPath, homeFolder } from "@picofleet/config";
import { messageOf, OperatorError, printable, Refusal, TERMINAL_ACCOUNT } from "@picofleet/protocol";
import { openStore, type Store, type StoreLocation } from "@picofleet/store";
import { importedFrom } from "@picofleet/store/imports";
import { createLogger } from "@picofleet/telemetry";
import { COMMAND } from "../installation.ts";
import { printJson } from "../print.ts";
import { withProgress } from "../terminal/progress.ts";
import { CancelledError, UsageError } from "../usage-error.ts";
import { prepareHome } from "../wiring/home.ts";
import { gatewayStore, isMissing } from "../wiring/with-store.ts";
import { findSources } from "./find.ts";
import { GATEWAYS } from "./plan.ts";
import { isWithin, type Source } from "./read/source.ts";
import { oneLine, printPreview } from "./report.ts";
import { planContents, READERS } from "./steps.ts";
import { planOwner } from "./write/owner.ts";
import { planSettings } from "./write/settings.ts";
import { Ledger, type Step } from "./write/step.ts";

interface Options {
  owner?: string[];
  dryRun?: boolean;
  yes?: boolean;
  json?: boolean;
}

export async function runMigrate(
  first: string | undefined,
  second: string | undefined,
  options: Options,
): Promise<void> {
  const { env } = process;
  const home = homeFolder(env);
  const canAsk = Boolean(process.stdin.isTTY) && !options.json && !options.yes;
  const source = await chooseSource(findSources(first, second, env), canAsk);
  refuseOverlap(source, home, env);
  const { gateway, folder } = source;
  const location = gatewayStore(home, env);
  let doing = `Reading ${folder}`;
  const progress = (line: string): void => {
    doing = line;
  };
  const watched = <Result>(work: Promise<Result>): Promise<Result> => withProgress(() => oneLine(doing), work);
  const plan = await watched(READERS[gateway](source));
  const { foundation, steps } = await withPreviewStore(location, async (store) => {
    const ledger = new Ledger(gateway, await store.transaction((tx) => importedFrom(tx, gateway)));
    const move = { source, plan, home, env, ledger, store, progress };
    const { settled, steps: settings } = planSettings(move);
    const [owner, owning] = await planOwner(settled, options.owner, canAsk ? chooseOwner : undefined);
    return { foundation: [...settings, ...owning], steps: await watched(planContents(settled, owner)) };
  });
  const items = [...foundation, ...steps];
  if (!options.json) {
    console.log(printable(`From ${GATEWAYS[gateway]} in ${folder}, into ${home}`));
    printPreview(items);
  }

  const hasWork = items.some(({ write }) => write);
  const writes = hasWork && !options.dryRun && (options.yes || (canAsk && (await confirm())));
  const failed = writes ? await watched(write(home, location, foundation, steps, progress)) : [];
  if (options.json) {
    printJson({ gateway, folder, home, imported: writes, items: items.map(({ write, ...item }) => item) });
  } else console.log(`\n${closing(source, hasWork, writes, items)}`);
  if (failed.length > 0) {
    const lines = failed.map(({ what, note }) => printable(`  ${what}: ${note}`));
    throw new OperatorError(["These failed. Running it again tries only what is missing.", ...lines].join("\n"));
  }
  if (hasWork && !writes && !options.dryRun && !canAsk) {
    throw new UsageError("There is no terminal to ask in. Add --yes to import, or --dry-run to only look.");
  }
}

function closing({ gateway }: Source, hasWork: boolean, isWritten: boolean, items: Step[]): string {
  if (!isWritten) return hasWork ? "Nothing was changed." : "There is nothing new to import.";
  const hasSettings = items.some(({ area, write }) => area === "setting" && write);
  if (!hasSettings) return "Imported.";
  return `Imported. Stop ${GATEWAYS[gateway]}, since a bot can have only one gateway. Then start picofleet, or restart it: ${COMMAND} gateway`;
}

function refuseOverlap({ folder, configFile }: Source, home: string, env: NodeJS.ProcessEnv): void {
  const real = (path: string): string => (existsSync(path) ? realpathSync(path) : path);
  const file = real(configPath(home, env));
  if (file !== real(configFile) && ![real(home), file].some((path) => isWithin(path, real(folder)))) return;
  throw new OperatorError(
    `picofleet's own home or config is in ${folder}, which is never written to. Set PICOFLEET_HOME to another folder.`,
  );
}

function open(location: StoreLocation): Promise<Store> {
  return openStore({ ...location, poolSize: 1 }, createLogger({ level: "error" }), AbortSignal.abort());
}

/** Where there is no database yet, a preview reads an empty one elsewhere, and so leaves the home as it is. */
async function withPreviewStore<Result>(
  location: StoreLocation,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  const scratch = !location.url && isMissing(location.file) && mkdtempSync(join(tmpdir(), "picofleet-"));
  try {
    const store = await open(scratch ? { ...location, file: join(scratch, "empty.db") } : location);
    return await work(store).finally(() => store.close());
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}

/** All else needs the `foundation`. Any other step can fail by itself, and those that do are returned. */
async function write(
  home: string,
  location: StoreLocation,
  foundation: Step[],
  steps: Step[],
  progress: (line: string) => void,
): Promise<Step[]> {
  prepareHome(home, process.env);
  const store = await open(location);
  const failed: Step[] = [];
  try {
    for (const step of foundation) await step.write?.(store);
    for (const step of steps.filter((each) => each.write)) {
      progress(`Importing ${step.what}`);
      await step.write?.(store).catch((error: unknown) => {
        if (!(error instanceof Refusal || (error instanceof Error && "syscall" in error))) throw error;
        failed.push(Object.assign(step, { status: "left", note: messageOf(error) }));
      });
    }
    return failed;
  } finally {
    await store.close();
  }
}

async function chooseSource(sources: Source[], canAsk: boolean): Promise<Source> {
  const [first] = sources;
  if (first && sources.length === 1) return first;
  if (!canAsk) {
    const found = sources.map(({ gateway }) => gateway);
    throw new UsageError(`Found ${found.join(", ")}. Say which, as in "picofleet migrate ${found[0]}".`);
  }
  const options = sources.map(({ gateway, folder }, index) => ({
    value: index,
    label: GATEWAYS[gateway],
    hint: folder,
  }));
  return sources[
    answered(await (await import("@clack/prompts")).select({ message: "Import from which?", options }))
  ] as Source;
}

async function chooseOwner(candidates: string[]): Promise<string> {
  const options = [
    { value: TERMINAL_ACCOUNT, label: "None of these" },
    ...candidates.map((value) => ({ value, label: printable(value) })),
  ];
  const message = "Which of these is you? They become the owner, and get the old memory.";
  return answered(await (await import("@clack/prompts")).select({ message, options }));
}

async function confirm(): Promise<boolean> {
  console.log();
  return answered(await (await import("@clack/prompts")).confirm({ message: "Import this?" }));
}

function answered<Value>(answer: Value): Exclude<Value, symbol> {
  if (typeof answer === "symbol") throw new CancelledError("Nothing was changed.");
  return answer as Exclude<Value, symbol>;
}
