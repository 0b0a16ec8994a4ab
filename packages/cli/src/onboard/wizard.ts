// Each step is tried and saved before the next begins, so leaving loses only the one at hand.
import { intro, log, outro, select, updateSettings } from "@clack/prompts";
import { ACCOUNT_TYPES, type AccountType, loadConfig } from "@picofleet/config";
import type { Source } from "@picofleet/config/edit";
import { messageOf, printable } from "@picofleet/protocol";
import { COMMAND } from "../installation.ts";
import { withProgress } from "../terminal/progress.ts";
import { type AccountPlan, accountAddition, logsInByQr, nextStep } from "./add-account.ts";
import { type ModelUse, modelAddition } from "./add-model.ts";
import { type Addition, configWith, currentText, save } from "./addition.ts";
import { askForAccount } from "./ask-account.ts";
import { askForModel, type ModelAnswers } from "./ask-model.ts";
import { answer, type Terminal } from "./prompts.ts";

const MAX_SHOWN = 10;

interface Wizard {
  source: Source;
  terminal: Terminal;
  check: boolean;
}

/** `isStarting` is for a first run, which goes on to start picofleet by itself. */
export async function runWizard(
  source: Source,
  terminal: Terminal,
  { check = true, isStarting = false } = {},
): Promise<void> {
  const wizard = { source, terminal, check };
  const config = currentText(source) === undefined ? undefined : loadConfig(source.home, source.env);
  // Ctrl-D closes the input, which would leave a prompt waiting for ever.
  updateSettings({ aliases: { "\x04": "cancel" } });
  intro("Set up picofleet", terminal);
  if (!config?.model_list.length) {
    await addModel(wizard, true);
    await addAccount(wizard);
    return outro(
      isStarting ? "That is all." : `"${COMMAND} gateway" starts it, and "${COMMAND} agent" chats here.`,
      terminal,
    );
  }
  const accounts = Object.keys(config.channels).join(", ") || "none";
  log.info(
    printable(
      `${source.file}\nModels: ${config.model_list.map(({ model }) => model).join(", ")}\nChat apps: ${accounts}`,
    ),
    terminal,
  );
  for (let hasAdded = false; ; hasAdded = true) {
    const labels = { account: "Connect a chat app", model: "Add a model, or give one a new key", done: "Nothing" };
    const step = await choose(
      hasAdded ? "Anything else?" : "What would you like to do?",
      labels,
      terminal,
      hasAdded ? "done" : "account",
    );
    if (step === "done")
      return outro(hasAdded ? "Restart picofleet if it is running." : "Nothing was changed.", terminal);
    await (step === "model" ? addModel(wizard, false) : addAccount(wizard));
  }
}

async function addModel(wizard: Wizard, isFirst: boolean): Promise<void> {
  const { source, terminal } = wizard;
  const uses: Record<ModelUse, string> = {
    main: "As the main model",
    fallback: "When the main model fails",
    spare: "Only when somebody picks it with /model",
  };
  const use = isFirst ? "main" : await choose("How is it to be used?", uses, terminal);
  let answers: ModelAnswers | undefined;
  do answers = await askForModel(source, terminal, answers);
  while ((await tryAndSave(modelAddition(answers.plan, use, source), wizard, !isFirst)) === "change");
}

async function addAccount(wizard: Wizard): Promise<void> {
  const { source, terminal } = wizard;
  const types = Object.fromEntries(ACCOUNT_TYPES.map((type) => [type, type])) as Record<AccountType, string>;
  const type = await choose("Which chat app?", { none: "None for now", ...types }, terminal);
  if (type === "none") return;
  const step = { ...wizard, check: wizard.check && !logsInByQr(type) };
  for (let plan: AccountPlan | undefined; ; ) {
    plan = await askForAccount(type, source, terminal, plan);
    const outcome = await tryAndSave(accountAddition(plan, source), step, true);
    if (outcome === "skip") return;
    if (outcome === "save") return finishAccount(plan, wizard);
  }
}

async function finishAccount(plan: AccountPlan, { terminal, check }: Wizard): Promise<void> {
  if (check && logsInByQr(plan.type)) {
    try {
      return await (await import("../channels/login.ts")).logIn(plan.name);
    } catch (error) {
      log.error(printable(messageOf(error)), terminal);
    }
  }
  const next = nextStep(plan);
  if (next) log.info(next, terminal);
}

async function tryAndSave(
  addition: Addition,
  { source, terminal, check }: Wizard,
  maySkip: boolean,
): Promise<"save" | "change" | "skip"> {
  for (;;) {
    let loads = false;
    try {
      const config = configWith(source, [addition]);
      loads = true;
      if (!check) break;
      const { detail, warning } = await withProgress(`Trying ${addition.title}`, addition.check(config));
      log.success(printable(`It works: ${detail}`), terminal);
      if (warning) log.warn(printable(warning), terminal);
      break;
    } catch (error) {
      log.error(printable(messageOf(error)), terminal);
    }
    const ways = {
      change: "Change the answers",
      ...(loads && { again: "Try again", save: "Save it anyway" }),
      ...(maySkip && { skip: "Leave it out" }),
    };
    const way = await choose("What now?", ways, terminal);
    if (way === "save") break;
    if (way !== "again") return way;
  }
  await save(source, [addition]);
  log.step(printable(`Saved ${addition.title} in ${source.file}`), terminal);
  return "save";
}

async function choose<Key extends string>(
  message: string,
  labels: Partial<Record<Key, string>>,
  terminal: Terminal,
  initialValue?: NoInfer<Key>,
): Promise<Key> {
  const options = Object.entries<string | undefined>(labels).map(([value, label]) => ({ value, label }));
  return (await answer(select<string>({ ...terminal, message, options, initialValue, maxItems: MAX_SHOWN }))) as Key;
}
