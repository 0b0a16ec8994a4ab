import { join } from "node:path";
import { providers as known } from "@picofleet/models";
import type { OldAgent, OldModel } from "../plan.ts";
import type { Fields } from "./fields.ts";
import { modelOf, protocolOf, splitModel, UNUSED_LOGIN } from "./models.ts";
import type { Source } from "./source.ts";
import { resolved, templateOf } from "./template.ts";

const PROTOCOL_OF_API: Record<string, string> = {
  "openai-completions": "openai",
  "openai-responses": "openai-responses",
  "anthropic-messages": "anthropic",
  "google-generative-ai": "gemini",
};

/** What an agent keeps beside the config: its `profiles` with their `order`, and `providers`. */
export function readLogins(source: Source, id: string): Fields {
  const stored = (file: string): Fields => source.json("model", join(source.folder, "agents", id, "agent", file));
  return stored("auth-profiles.json").over(stored("models.json"));
}

/** For a config that names no model. OpenClaw's own default changes with its releases, so a key decides. */
export function standInModel(source: Source, logins: Fields): string | undefined {
  const stored = logins
    .at("profiles")
    .entries()
    .flatMap(([, profile]) => (profile.text("type") === "api_key" && profile.text("provider")) || []);
  const loaded = Object.entries(known).flatMap(([name, { keyVariable = "" }]) =>
    source.variables[keyVariable] ? name : [],
  );
  const [model] = [...stored, ...loaded].flatMap((name) => {
    const id = known[protocolOf(name)]?.suggestedModel;
    return id ? `${name}/${id}` : [];
  });
  if (model)
    source.leave("model", "OpenClaw's built-in default", `The config names no model, so ${model} takes its place.`);
  return model;
}

export function readModels(source: Source, config: Fields, agents: OldAgent[], logins: Fields): OldModel[] {
  const generated = logins.at("providers");
  const [profiles, providers] = [logins.at("profiles").entries(), config.at("models", "providers")];
  const unused = new Set(profiles.map(([name]) => name));
  config.at("auth").take("profiles");
  const catalog = config.at("agents", "defaults", "models").entries();
  const aliases = new Map(catalog.map(([reference, entry]) => [entry.text("alias"), reference]));
  const used = agents.flatMap(({ model, fallbacks }) => [model ?? [], fallbacks].flat());
  const defined = providers.entries().flatMap(([provider, own]) =>
    own
      .at("models")
      .items()
      .map((model) => `${provider}/${model.text("id")}`),
  );
  // Where there is a catalog, only its models could be chosen.
  const others =
    catalog.length === 0
      ? defined
      : catalog.flatMap(([reference, entry]) => (used.includes(entry.text("alias") ?? "") ? [] : reference));
  const models = [...new Set([...used, ...others])].flatMap((name) => {
    const [provider = "anthropic", id] = splitModel(aliases.get(name) ?? name);
    const own = providers.at(provider);
    const order = logins.at("order").over(config.at("auth", "order")).list(provider);
    const storedKeys = profiles.flatMap(([key, profile]) => {
      const isKey = profile.text("provider") === provider && profile.text("type") === "api_key";
      if (!isKey || order?.includes(key) === false) return [];
      unused.delete(key);
      return profile.at("key").over(profile.at("key_ref"));
    });
    const keys = [own.at("api_key"), ...storedKeys].map((key) => {
      const template = templateOf(source, key, `${provider}_API_KEY`);
      // A provider's key may be the bare name of a variable.
      return template && /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/.test(template) ? resolved(source, `\${${template}}`) : template;
    });
    const details = own
      .at("models")
      .items()
      .filter((model) => model.text("id") === id);
    // The agent's own file can hold an address that the config does not. Those of logins have another `api`.
    const isSpoken = Object.hasOwn(PROTOCOL_OF_API, generated.at(provider).text("api") ?? "");
    const server = (details[0] ?? own).over(own, ...(isSpoken ? [generated.at(provider)] : []));
    const more = { context_window: details[0]?.number("context_window") };
    const apiBase = templateOf(source, server.at("base_url"), `${provider}_BASE_URL`);
    const spoken = apiBase && PROTOCOL_OF_API[server.text("api") ?? ""];
    const variable = `${provider.toUpperCase().replaceAll(/\W/g, "_")}_API_KEY`;
    if (spoken && !keys.some(Boolean) && (source.variables[variable] ?? source.env[variable]))
      keys.push(resolved(source, `\${${variable}}`));
    return modelOf(source, { name, provider: spoken || provider, id, apiBase, keys, more }) ?? [];
  });
  for (const name of unused) source.leave("model", `the login ${name}`, UNUSED_LOGIN);
  return models;
}
