// Mistakes that would leave a limit or a price without effect, and which no single key shows.
import { BUILT_IN_ACCOUNTS } from "@picofleet/protocol";
import type { Price } from "./budgets.ts";
import type { Problems } from "./problems.ts";
import type { Draft } from "./read.ts";
import type { ConfigFile } from "./schema.ts";
import { suggest } from "./spelling.ts";

export function checkBudgets(
  { budgets, channels, model_list: entries = [] }: Draft<ConfigFile>,
  problems: Problems,
): void {
  const accounts = [...Object.keys(channels ?? {}), ...BUILT_IN_ACCOUNTS];
  const named = new Set<string>();
  for (const [index, person] of (budgets?.people ?? []).entries()) {
    if (!person?.account || !person.id) continue;
    const path = ["budgets", "people", index];
    const key = `${person.account} ${person.id.toLowerCase()}`;
    if (channels && !accounts.includes(person.account)) {
      problems.add([...path, "account"], `is not an account under channels. ${suggest(person.account, accounts)}`);
    } else if (named.has(key)) problems.add(path, "names the same person as an earlier entry. Keep only one.");
    named.add(key);
  }

  for (const [index, entry] of entries.entries()) {
    const path = ["model_list", index, "price"];
    const has = (key: keyof Price): boolean => entry?.price?.[key] !== undefined;
    if (entry?.price && !(has("input") && has("output")) && !has("minute") && !has("characters")) {
      problems.add(path, "needs both input and output, or for sound, minute or characters.");
    }
  }
}
