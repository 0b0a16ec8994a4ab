import { basename, join } from "node:path";
import { parseEnv } from "node:util";
import type { OldAccount, OldAgent, OldModel, Place, Plan } from "../plan.ts";
import { accountOf, DEFAULT_ACCOUNT } from "./accounts.ts";
import { Fields } from "./fields.ts";
import { readJobs } from "./jobs.ts";
import { readMemories } from "./memory.ts";
import { modelOf, splitModel } from "./models.ts";
import { readConversations } from "./openclaw-sessions.ts";
import { placeAt, readSessionKey } from "./places.ts";
import * as common from "./settings.ts";
import type { Source } from "./source.ts";
import { resolved, secretIn, templateOf } from "./template.ts";

const MINUTES_IN: Record<string, number> = { s: 1 / 60, m: 1, h: 60, d: 1440 };
const PROTOCOL_OF_API: Record<string, string> = {
  "openai-completions": "openai",
  "openai-responses": "openai-responses",
  "anthropic-messages": "anthropic",
  "google-generative-ai": "gemini",
};
const TOOLS_DENIED_BY: Record<string, string[]> = {
  exec: ["exec", "bash", "group:runtime", "*"],
  "web_*": ["web_search", "web_fetch", "group:web", "*"],
  write_file: ["write", "group:fs", "*"],
  edit_file: ["edit", "group:fs", "*"],
  cron: ["cron", "group:automation", "*"],
};
/** What an account without its own secret falls back on. */
const VARIABLES: Record<string, Record<string, string>> = {
  telegram: { bot_token: "TELEGRAM_BOT_TOKEN" },
  discord: { token: "DISCORD_BOT_TOKEN" },
  slack: { bot_token: "SLACK_BOT_TOKEN", app_token: "SLACK_APP_TOKEN" },
};

export async function readOpenClaw(source: Source): Promise<Plan> {
  const config = source.config();
  for (const [name, value] of [...config.at("env").entries(), ...config.at("env", "vars").entries()]) {
    if (value.entries().length === 0) source.variables[name] = value.text();
  }
  Object.assign(source.variables, parseEnv(source.text("setting", join(source.folder, ".env")) ?? ""));
  config.take("meta", "wizard", "$schema", "auth");

  const defaults = config.at("agents", "defaults");
  const listed = common.defaultFirst(config.at("agents", "list").items());
  const ids = listed.length > 0 ? listed.map((agent) => agent.text("id") ?? "main") : ["main"];
  const agentNamed = common.agentNamer(ids[0] ?? "main");
  const agents = ids.map((id, index): OldAgent => {
    const own = listed[index] ?? Fields.of({});
    const usual = index === 0 ? (defaults.text("workspace") ?? "workspace") : `workspace-${id}`;
    const choice = common.modelChoice((own.at("model").exists ? own : defaults).at("model"));
    return { name: agentNamed(id), workspace: source.workspace(own.text("workspace") ?? usual), ...choice };
  });
  const mainKey = config.at("session").text("main_key");
  const [, amount, unit = ""] = /^([\d.]+) *([smhd]?)$/.exec(defaults.at("heartbeat").text("every") ?? "") ?? [];
  const [denied, search] = [config.at("tools").texts("deny"), config.at("tools", "web", "search")];
  const jobFile = source.locate(config.at("cron").text("store") ?? join("cron", "jobs.json"));
  const areJobsOn = config.at("cron").flag("enabled") ?? true;
  leaveDatabases(source, ids);
  const plan = {
    agents,
    models: readModels(source, config, agents, ids[0] ?? "main"),
    accounts: readAccounts(source, config),
    routing: common.rulesOfBindings(source, config.at("bindings"), agentNamed),
    settings: [
      ...common.commonSettings({
        zone: defaults.text("user_timezone") ?? common.machineZone(),
        heartbeatMinutes: amount ? Number(amount) * (MINUTES_IN[unit] ?? 1) : undefined,
        deniedTools: Object.keys(TOOLS_DENIED_BY).filter((tool) =>
          TOOLS_DENIED_BY[tool]?.some((each) => denied.includes(each)),
        ),
      }),
      ...common.searchSettings(source, search.text("provider") ?? "brave", search),
      ...common.mcpSettings(source, config.at("mcp", "servers")),
    ],
    samePerson: common.identityLinks(config),
    declaredOwner: config.at("commands").texts("owner_allow_from"),
    sharedSkills: [join(source.folder, "skills")],
    memories: agents.flatMap((agent) => readMemories(source, agent)),
    conversations: ids.flatMap((id) => readConversations(source, id, agentNamed(id), mainKey)),
    jobs: readJobs(source, [jobFile], (job) => {
      if (job.at("delivery").text("mode") === "webhook")
        return "It reports to a webhook, and a job here reports to a chat.";
      const zone = job.at("schedule").text("tz") ?? common.machineZone();
      return { agent: agentNamed(job.text("agent_id")), action: "prompt", zone, place: destinationOf(job, mainKey) };
    }).map((job) => ({ ...job, enabled: job.enabled && areJobsOn })),
  } satisfies Plan;
  source.leaveUntaken(config);
  return plan;
}

function destinationOf(job: Fields, mainKey: string | undefined): Place {
  const delivery = job.at("delivery").over(job.at("payload"));
  if (delivery.text("mode") === "none" || delivery.flag("deliver") === false) {
    return { type: "nowhere", why: "It sent its result to no chat." };
  }
  const [channel = "last", to] = [delivery.text("channel"), delivery.text("to")];
  const known = { accountId: delivery.text("account_id")?.toLowerCase(), thread: delivery.text("thread_id") };
  if (to) return placeAt(channel === "last" ? (/^([a-z]+):/.exec(to)?.[1] ?? "") : channel, to, known);
  const key = job.text("session_key");
  const place = key ? readSessionKey(key, mainKey).place : undefined;
  return place?.type === "chat" ? place : { type: "shared" };
}

function leaveDatabases(source: Source, ids: string[]): void {
  const folders = [
    "state",
    "cron",
    ...ids.flatMap((id) => [join("agents", id, "agent"), join("agents", id, "sessions")]),
  ];
  for (const file of folders.flatMap((folder) => source.list("file", join(source.folder, folder)))) {
    if (!file.endsWith(".sqlite")) continue;
    const why = "Later releases of OpenClaw keep conversations, jobs, pairings and logins there, which are not read.";
    source.leave("file", source.nameOf(file), why);
  }
}

function readModels(source: Source, config: Fields, agents: OldAgent[], defaultId: string): OldModel[] {
  const profiles = source.json("model", join(source.folder, "agents", defaultId, "agent", "auth-profiles.json"));
  const catalog = config.at("agents", "defaults", "models").entries();
  const aliases = new Map(catalog.map(([reference, entry]) => [entry.text("alias"), reference]));
  const used = agents.flatMap(({ model, fallbacks }) => [model ?? [], fallbacks].flat());
  const others = catalog.flatMap(([reference, entry]) => (used.includes(entry.text("alias") ?? "") ? [] : reference));
  return [...new Set([...used, ...others])].flatMap((name) => {
    const [provider = "anthropic", id] = splitModel(aliases.get(name) ?? name);
    const own = config.at("models", "providers", provider);
    const stored = profiles
      .at("profiles")
      .entries()
      .flatMap(([, profile]) => {
        const isKey = profile.text("provider") === provider && profile.text("type") === "api_key";
        return isKey ? [profile.at("key").over(profile.at("key_ref"))] : [];
      });
    const keys = [own.at("api_key"), ...stored].map((key) => {
      const template = templateOf(source, key, `${provider}_API_KEY`);
      // A provider's key may be the bare name of a variable.
      return template && /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/.test(template) ? resolved(source, `\${${template}}`) : template;
    });
    const details = own
      .at("models")
      .items()
      .find((model) => model.text("id") === id);
    own.take("models");
    const more = { context_window: details?.number("context_window") };
    const apiBase = templateOf(source, own.at("base_url"), `${provider}_BASE_URL`);
    const spoken = apiBase && PROTOCOL_OF_API[own.text("api") ?? ""];
    return modelOf(source, { name, provider: spoken || provider, id, apiBase, keys, more }) ?? [];
  });
}

function readAccounts(source: Source, config: Fields): OldAccount[] {
  const credentials = source.list("channel", join(source.folder, "credentials"));
  return config
    .at("channels")
    .entries()
    .flatMap(([channel, shared]) => {
      if (channel === "defaults" || channel === "modelByChannel") return [];
      const named = shared.at("accounts").entries();
      const hasOwnBot =
        named.length === 0 || ["bot_token", "token", "token_file", "app_id"].some((key) => shared.at(key).exists);
      const hasDefault = named.some(([id]) => id === DEFAULT_ACCOUNT);
      const all: [string, Fields][] = hasOwnBot && !hasDefault ? [[DEFAULT_ACCOUNT, shared], ...named] : named;
      return all.flatMap(([accountId, own]) => {
        const isDefault = accountId === DEFAULT_ACCOUNT;
        if (shared.flag("enabled") === false || own.flag("enabled") === false) {
          own.take();
          return source.leave("channel", isDefault ? channel : `${channel}-${accountId}`, "Disabled.") ?? [];
        }
        const tokenFile = own.text("token_file");
        const variables = Object.entries((isDefault && VARIABLES[channel]) || {});
        const fallbacks = {
          ...Object.fromEntries(variables.map(([key, name]) => [key, `\${${name}}`])),
          ...(tokenFile && { bot_token: secretIn(source, source.locate(tokenFile)) ?? "${TELEGRAM_BOT_TOKEN}" }),
        };
        const fields = own.over(shared, Fields.of(fallbacks));
        const names = [`${channel}-${accountId}`, ...(isDefault ? [channel] : [])].map(
          (each) => `${each}-allowFrom.json`,
        );
        const paired = credentials
          .filter((file) => names.includes(basename(file)))
          .map((file) => source.json("channel", file));
        const policy = fields.text("dm_policy") ?? fields.at("dm").text("policy");
        const lists = policy === "disabled" ? [] : [fields, fields.at("dm"), ...(policy === "allowlist" ? [] : paired)];
        const allowed = lists.flatMap((list) => list.texts("allow_from"));
        return accountOf(source, { channel, accountId, fields, allowed, isOpen: policy === "open" });
      });
    });
}
