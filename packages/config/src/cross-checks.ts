// Rules that span keys. They run on a draft, so that one message lists these problems with all the others.

import { checkAccounts } from "./accounts/section.ts";
import { checkAgents } from "./agents.ts";
import { checkBudgets } from "./budget-checks.ts";
import { checkDevices } from "./devices.ts";
import { checkMcp } from "./mcp.ts";
import { MEDIA_MODELS } from "./model-names.ts";
import { checkPermissions } from "./permissions.ts";
import type { Path, Problems } from "./problems.ts";
import type { Draft } from "./read.ts";
import { checkScheduler } from "./scheduler.ts";
import { type ConfigFile, defaultsFor } from "./schema.ts";
import { checkSkills } from "./skills.ts";
import { suggest } from "./spelling.ts";
import { checkTriggers } from "./triggers.ts";
import { checkWeb } from "./web.ts";

export function crossCheck(draft: Draft<ConfigFile>, problems: Problems): void {
  checkModels(draft, problems);
  checkModelReferences(draft, problems);
  checkAccounts(draft, problems);
  checkAgents(draft, problems);
  checkBudgets(draft, problems);
  checkPermissions(draft, problems);
  checkSkills(draft, problems);
  checkMcp(draft, problems);
  checkScheduler(draft, problems);
  checkTriggers(draft, problems);
  checkDevices(draft, problems);
  checkWeb(draft, problems);
}

function checkModels({ model_list: entries }: Draft<ConfigFile>, problems: Problems): void {
  for (const [index, entry] of (entries ?? []).entries()) {
    const path = ["model_list", index];
    const window = entry?.context_window ?? defaultsFor(entry?.model).contextWindow;
    if (entry?.max_tokens && entry.max_tokens >= window) {
      const limit = `context_window (${window})`;
      problems.add([...path, "max_tokens"], `must be below ${limit}, which has to hold the prompt too.`);
    }
  }
}

function checkModelReferences(draft: Draft<ConfigFile>, problems: Problems): void {
  const { model_list: entries = [], agents, media, memory } = draft;
  const names = entries.flatMap((entry) => entry?.model_name ?? []);
  // An entry whose name is unreadable may be the very one that is meant.
  if (names.length === 0 || names.length < entries.length) return;
  const known = new Set(names.map((name) => name.toLowerCase()));
  const check = (name: string | undefined, ...path: Path): void => {
    if (name === undefined || known.has(name.toLowerCase())) return;
    const meant = entries.find((entry) => entry?.model === name)?.model_name ?? name;
    problems.add(path, `is not a model_name in model_list. ${suggest(meant, [...new Set(names)])}`);
  };
  const listed = Object.entries(agents?.list ?? {}).map(([name, agent]) => ({ agent, path: ["agents", "list", name] }));
  for (const { agent, path } of [{ agent: agents?.defaults, path: ["agents", "defaults"] }, ...listed]) {
    check(agent?.model, ...path, "model");
    for (const [index, name] of (agent?.fallbacks ?? []).entries()) check(name, ...path, "fallbacks", index);
  }
  for (const [role, allowed] of Object.entries(draft.permissions?.models ?? {})) {
    for (const [index, name] of (allowed ?? []).entries()) check(name, "permissions", "models", role, index);
  }
  for (const key of MEDIA_MODELS) check(media?.[key], "media", key);
  check(memory?.embedding_model, "memory", "embedding_model");
}
