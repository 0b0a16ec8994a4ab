import { escapeReferences } from "@picofleet/config";
import { fileValues, type Source, valueAt, withValue } from "@picofleet/config/edit";
import { localKeys } from "../auth/local-keys.ts";
import { consoleFromEnvironment, consolePortFrom } from "../first-run/environment.ts";
import { type ModelPlan, renderPlan } from "../first-run/plan.ts";
import { checkEntry } from "../models/check-entry.ts";
import type { Addition } from "./addition.ts";

/** A spare is there for `/model` to choose. */
export type ModelUse = "main" | "fallback" | "spare";

type Entry = { model_name?: string; model?: string; api_base?: string };

/** An entry for the same model at the same server is updated, so that running it again, as with a new key, adds none. */
export function modelAddition(plan: ModelPlan, use: ModelUse, { home, env }: Source): Addition {
  const { model, apiBase, key, contextWindow } = plan;
  const fields = {
    model: escapeReferences(model),
    api_base: apiBase && escapeReferences(apiBase),
    api_key: key && ("variable" in key ? `\${${key.variable}}` : escapeReferences(key.typed)),
    context_window: contextWindow,
  };
  const isSame = (entry: Entry): boolean =>
    entry.model === model && entry.api_base?.replace(/\/+$/, "") === apiBase?.replace(/\/+$/, "");

  function edit(text: string | undefined): string {
    if (text === undefined) {
      return renderPlan({ model: plan, console: consoleFromEnvironment(env), consolePort: consolePortFrom(env) });
    }
    const entries = (valueAt(fileValues(text), ["model_list"]) ?? []) as Entry[];
    const index = entries.findIndex(isSame);
    const name = entries[index]?.model_name ?? freeName(model, entries);
    const listed =
      index < 0
        ? withValue(text, ["model_list", entries.length], { model_name: name, ...fields })
        : Object.entries(fields).reduce(
            (edited, [field, value]) => (value ? withValue(edited, ["model_list", index, field], value) : edited),
            text,
          );
    return withUse(listed, name, entries.length === 0 ? "main" : use);
  }

  return {
    title: `the model ${model}`,
    edit,
    fragment: { model_list: [{ model_name: freeName(model, [{ model_name: "main" }]), ...fields }] },
    async check(config) {
      const entry = config.model_list.find(isSame) ?? config.model_list.at(-1);
      if (!entry) throw new Error("The model is not in the edited config");
      return checkEntry(entry, config, localKeys(home, env));
    },
  };
}

/** Entries that share a name share its calls, so a new one needs its own. */
function freeName(model: string, entries: Entry[]): string {
  const taken = entries.map(({ model_name }) => String(model_name).toLowerCase());
  const usual = entries.length === 0 ? "main" : (model.split("/").at(-1) ?? model).toLowerCase();
  let name = usual;
  for (let count = 2; taken.includes(name); count++) name = `${usual}-${count}`;
  return name;
}

function withUse(text: string, name: string, use: ModelUse): string {
  if (use === "spare") return text;
  const path = ["agents", "defaults", "fallbacks"];
  const fallbacks = (valueAt(fileValues(text), path) ?? []) as string[];
  if (use === "fallback") return fallbacks.includes(name) ? text : withValue(text, [...path, fallbacks.length], name);
  const promoted = fallbacks.includes(name) ? withValue(text, [...path, fallbacks.indexOf(name)], undefined) : text;
  return withValue(promoted, ["agents", "defaults", "model"], name);
}
