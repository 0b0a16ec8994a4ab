import { basename, join } from "node:path";
import { parseEnv } from "node:util";
import type { OldAccount, OldAgent, Place, Plan } from "../plan.ts";
import { accountOf, DEFAULT_ACCOUNT } from "./accounts.ts";
import { Fields } from "./fields.ts";
import { readJobs } from "./jobs.ts";
import { readMemories } from "./memory.ts";
import { readLogins, readModels, standInModel } from "./openclaw-models.ts";
import { readConversations } from "./openclaw-sessions.ts";
import { placeAt, readSessionKey } from "./places.ts";
import * as common from "./settings.ts";
import type { Source } from "./source.ts";
import { secretIn } from "./template.ts";
import { openClawLimits } from "./tools.ts";

const MINUTES_IN: Record<string, number> = { s: 1 / 60, m: 1, h: 60, d: 1440 };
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
  config.take("meta", "wizard", "$schema");

  const defaults = config.at("agents", "defaults");
  // Later releases key the agents by their ids.
  const keyed = config
    .at("agents", "entries")
    .entries()
    .map(([id, agent]) => agent.over(Fields.of({ id })));
  const listed = common.defaultFirst([...keyed, ...config.at("agents", "list").items()]);
  const ids = listed.length > 0 ? listed.map((agent) => agent.text("id") ?? "main") : ["main"];
  const agentNamed = common.agentNamer(ids[0] ?? "main");
  const logins = readLogins(source, ids[0] ?? "main");
  const agents = ids.map((id, index): OldAgent => {
    const own = listed[index] ?? Fields.of({});
    const usual = index === 0 ? (defaults.text("workspace") ?? "workspace") : `workspace-${id}`;
    const choice = common.modelChoice((own.at("model").exists ? own : defaults).at("model"));
    const workspace = source.workspace(own.text("workspace") ?? usual);
    choice.model ??= standInModel(source, logins);
    return { name: agentNamed(id), workspace, ...choice, ...openClawLimits(source, config, own, id) };
  });
  const mainKey = config.at("session").text("main_key");
  const search = config.at("tools", "web", "search");
  const engine = search.text("provider") ?? "brave";
  // The key at the top of that section is Brave's, whichever provider is chosen.
  const searching = config
    .at("plugins", "entries", engine, "config", "web_search")
    .over(engine === "brave" ? search : search.at(engine));
  const jobFile = source.locate(config.at("cron").text("store") ?? join("cron", "jobs.json"));
  const areJobsOn = config.at("cron").flag("enabled") ?? true;
  leaveDatabases(source, ids);
  const plan = {
    agents,
    models: readModels(source, config, agents, logins),
    accounts: readAccounts(source, config),
    routing: common.rulesOfBindings(source, config.at("bindings"), agentNamed),
    settings: [
      ...common.commonSettings({
        zone: defaults.text("user_timezone") ?? common.machineZone(),
        heartbeatMinutes: minutesIn(source, defaults.at("heartbeat", "every")),
      }),
      ...common.searchSettings(source, engine, searching),
      ...common.mcpSettings(source, config.at("mcp", "servers")),
    ],
    samePerson: common.identityLinks(config),
    declaredOwner: config.at("commands").texts("owner_allow_from"),
    sharedSkills: [join(source.folder, "skills")],
    disabledSkills: config
      .at("skills", "entries")
      .entries()
      .flatMap(([name, skill]) => (skill.flag("enabled") === false ? name : [])),
    memories: agents.flatMap((agent) => readMemories(source, agent)),
    conversations: ids.flatMap((id) => readConversations(source, id, agentNamed(id), mainKey)),
    jobs: readJobs(source, [jobFile], (job) => {
      if (job.at("delivery").text("mode") === "webhook")
        return "It reports to a webhook, and a job here reports to a chat.";
      const zone = job.at("schedule").text("tz") ?? common.machineZone();
      return { agent: agentNamed(job.text("agent_id")), action: "prompt", zone, place: destinationOf(job, mainKey) };
    }).map((job) => ({ ...job, enabled: job.enabled && areJobsOn })),
  } satisfies Plan;
  for (const name of Object.keys(source.variables).filter((each) => !source.usedVariables.has(each))) {
    source.leave(
      "setting",
      `the variable ${name}`,
      "No setting that moves uses it, and commands here see no variables.",
    );
  }
  source.leaveUntaken(config);
  return plan;
}

/** From `30`, `30m` or `1h30m`. */
function minutesIn(source: Source, field: Fields): number | undefined {
  const text = field.text()?.toLowerCase().replaceAll(" ", "");
  if (text === undefined) return undefined;
  const parts = [...text.matchAll(/(\d+(?:\.\d+)?)([smhd]|$)/g)];
  if (parts.map(([whole]) => whole).join("") !== text)
    return source.leave("setting", field.path, "It is not a duration.");
  return parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (MINUTES_IN[unit] ?? 1), 0);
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

function readAccounts(source: Source, config: Fields): OldAccount[] {
  const credentials = source.list("channel", join(source.folder, "credentials"));
  return config
    .at("channels")
    .entries()
    .flatMap(([channel, shared]) => {
      if (channel === "defaults" || channel === "modelByChannel") return [];
      const isPluginOff =
        config.at("plugins", "entries", channel).flag("enabled") === false ||
        config.at("plugins").texts("deny").includes(channel);
      const named = shared.at("accounts").entries();
      const hasOwnBot =
        named.length === 0 || ["bot_token", "token", "token_file", "app_id"].some((key) => shared.at(key).exists);
      const hasDefault = named.some(([id]) => id === DEFAULT_ACCOUNT);
      const all: [string, Fields][] = hasOwnBot && !hasDefault ? [[DEFAULT_ACCOUNT, shared], ...named] : named;
      return all.flatMap(([accountId, own]) => {
        const isDefault = accountId === DEFAULT_ACCOUNT;
        if (isPluginOff || shared.flag("enabled") === false || own.flag("enabled") === false) {
          own.take();
          return source.leave("channel", isDefault ? channel : `${channel}-${accountId}`, "Disabled.") ?? [];
        }
        const tokenFile = own.text("token_file");
        const variables = Object.entries((isDefault && VARIABLES[channel]) || {});
        const fromFile = tokenFile
          ? { bot_token: secretIn(source, source.locate(tokenFile)) ?? "${TELEGRAM_BOT_TOKEN}" }
          : {};
        const fallbacks = Object.fromEntries(variables.map(([key, name]) => [key, `\${${name}}`]));
        const fields = Fields.of(fromFile).over(own, shared, config.at("channels", "defaults"), Fields.of(fallbacks));
        const names = [`${channel}-${accountId}`, ...(isDefault ? [channel] : [])].map(
          (each) => `${each}-allowFrom.json`,
        );
        const paired = credentials
          .filter((file) => names.includes(basename(file)))
          .map((file) => source.json("channel", file));
        const policy = fields.text("dm_policy") ?? fields.at("dm").text("policy");
        const lists =
          policy === "disabled" || fields.at("dm").flag("enabled") === false
            ? []
            : [fields, fields.at("dm"), ...(policy === "allowlist" ? [] : paired)];
        const allowed = lists.flatMap((list) => list.texts("allow_from"));
        return accountOf(source, { channel, accountId, fields, allowed, isOpen: policy === "open" });
      });
    });
}
