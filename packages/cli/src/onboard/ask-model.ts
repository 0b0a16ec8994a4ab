import { log, select } from "@clack/prompts";
import type { Source } from "@picofleet/config/edit";
import { protocolsWithStoredKey } from "../auth/local-keys.ts";
import { findOllama, ollamaUrl, PULL_ADVICE, planOllama } from "../first-run/ollama.ts";
import type { ModelPlan } from "../first-run/plan.ts";
import { type ProviderChoice, providerChoices } from "../first-run/providers.ts";
import { answer, askText, isBaseUrl, matching, type Terminal } from "./prompts.ts";

const MAX_SHOWN = 10;

export interface ModelAnswers {
  choice: ProviderChoice;
  plan: ModelPlan;
}

/** `earlier` are the answers that failed their check. They are offered again. */
export async function askForModel(source: Source, terminal: Terminal, earlier?: ModelAnswers): Promise<ModelAnswers> {
  const choices = providerChoices(source.env);
  const stored = await protocolsWithStoredKey(source.home, source.env);
  const keyPlace = ({ id, keyVariable }: ProviderChoice): string | undefined =>
    keyVariable ? `${keyVariable} is set` : stored.includes(id) ? "its key is stored" : undefined;
  const options = choices.map((value) => ({
    value,
    label: keyPlace(value) ? `${value.label} (${keyPlace(value)})` : value.label,
  }));
  const initialValue = choices.find((each) => (earlier ? each.id === earlier.choice.id : keyPlace(each)));
  for (;;) {
    const choice = await answer(
      select({ ...terminal, message: "Which model provider?", options, initialValue, maxItems: MAX_SHOWN }),
    );
    const again = choice.id === earlier?.choice.id ? earlier.plan : undefined;
    const plan =
      choice.id === "ollama"
        ? await askForOllama(source, terminal)
        : await askForEntry(choice, keyPlace(choice) !== undefined, again, terminal);
    if (plan) return { choice, plan };
  }
}

async function askForEntry(
  choice: ProviderChoice,
  hasKey: boolean,
  earlier: ModelPlan | undefined,
  terminal: Terminal,
): Promise<ModelPlan> {
  const { protocol, label, address, keyVariable, suggestedModel } = choice;
  let { apiBase } = choice;
  if (address !== "usual") {
    const url = await askText(
      { message: "Base URL", usual: earlier?.apiBase ?? apiBase, problemWith: isBaseUrl },
      terminal,
    );
    apiBase = url.replace(/\/chat\/completions\/?$/, "");
  }
  let key = earlier?.key ?? (keyVariable ? { variable: keyVariable } : undefined);
  if (earlier || !hasKey) {
    const onEnter = key || hasKey ? " (Enter to keep it)" : choice.key === "optional" ? " (Enter for none)" : "";
    const problemWith = matching(onEnter ? /^[\x21-\x7e]*$/ : /^[\x21-\x7e]+$/, "Paste the key alone.");
    const typed = await askText(
      { message: `${choice.key === "optional" ? "" : `${label} `}API key${onEnter}`, hidden: true, problemWith },
      terminal,
    );
    if (typed) key = { typed };
  }
  const usual = earlier?.model.slice(protocol.length + 1) ?? suggestedModel;
  const id = await askText(
    { message: "Model id", usual, problemWith: matching(/^\S/, "Give the model's id as the provider lists it.") },
    terminal,
  );
  return { model: `${protocol}/${id}`, apiBase, key };
}

/** `undefined` if it has nothing to offer. */
async function askForOllama({ env }: Source, terminal: Terminal): Promise<ModelPlan | undefined> {
  const ollama = await findOllama(env);
  if (!ollama?.chatModels.length) {
    const missing = `No Ollama answers at ${ollamaUrl(env)}. Start it and choose again.`;
    log.warn(ollama ? `Ollama has no chat model: ${PULL_ADVICE}.` : missing, terminal);
    return undefined;
  }
  const options = ollama.chatModels.map((value) => ({
    value,
    label: value.callsTools ? value.name : `${value.name} (may not call tools)`,
  }));
  const model = await answer(select({ ...terminal, message: "Which model?", options, maxItems: MAX_SHOWN }));
  return planOllama(ollama.url, model, (line) => log.info(line, terminal));
}
