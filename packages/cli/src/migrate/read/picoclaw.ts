// Versions 0 to 3 of the config are read as one: each later version only moved or renamed keys.
import { join } from "node:path";
import { parse as parseYaml } from "yaml";
import type { OldAccount, OldAgent, OldModel, OldRule, Plan } from "../plan.ts";
import { accountOf } from "./accounts.ts";
import { Fields } from "./fields.ts";
import { readJobs } from "./jobs.ts";
import { readMemories } from "./memory.ts";
import { chooseProvider, modelOf, splitModel, UNUSED_LOGIN } from "./models.ts";
import { readConversations } from "./picoclaw-sessions.ts";
import { placeAt } from "./places.ts";
import * as common from "./settings.ts";
import type { Source } from "./source.ts";
import { templateOf } from "./template.ts";
import { picoClawLimits } from "./tools.ts";

const NEWEST_VERSION = 3;

export async function readPicoClaw(source: Source): Promise<Plan> {
  const config = source.config();
  const secrets = readSecrets(source);
  if ((config.number("version") ?? 0) > NEWEST_VERSION) {
    source.leave("setting", "whatever is new in this config", `Its version is later than ${NEWEST_VERSION}.`);
  }
  const [defaults, tools, heartbeat] = [config.at("agents", "defaults"), config.at("tools"), config.at("heartbeat")];
  const listed = common.defaultFirst(config.at("agents", "list").items());
  const agentNamed = common.agentNamer(listed[0]?.text("id") ?? "main");
  const workspace = defaults.text("workspace") ?? "workspace";
  const agents = (listed.length > 0 ? listed : [Fields.of({})]).map((agent, index): OldAgent => {
    const [id, own] = [agent.text("id"), common.modelChoice(agent.at("model"))];
    const folder = source.workspace(agent.text("workspace") ?? (index === 0 ? workspace : `workspace-${id}`));
    return {
      name: agentNamed(id),
      workspace: folder,
      ...picoClawLimits(source, tools, agent, folder),
      model: own.model ?? defaults.text("model_name", "model"),
      fallbacks: own.model ? own.fallbacks : defaults.texts("model_fallbacks"),
    };
  });
  const web = secrets.at("web").over(tools.at("web"));
  const search = ["brave", "tavily", "searxng"].find((name) => web.at(name).flag("enabled"));
  const zone = common.machineZone();
  const plan = {
    agents,
    models: readModels(source, config, secrets, agents),
    accounts: readAccounts(source, config, secrets),
    routing: [
      ...readRules(source, config, agentNamed),
      ...common.rulesOfBindings(source, config.at("bindings"), agentNamed),
    ],
    settings: [
      ...common.commonSettings({
        zone,
        heartbeatMinutes: heartbeat.flag("enabled") === false ? 0 : heartbeat.number("interval") || undefined,
        maxSteps: defaults.number("max_tool_iterations"),
      }),
      ...common.searchSettings(source, search, web.at(search ?? "")),
      ...common.mcpSettings(source, tools.at("mcp", "servers"), tools.at("mcp").flag("enabled") ?? false),
    ],
    samePerson: common.identityLinks(config),
    declaredOwner: [],
    sharedSkills: [join(source.folder, "skills")],
    disabledSkills: [],
    memories: agents.flatMap((agent) => readMemories(source, agent)),
    conversations: agents.flatMap((agent) => readConversations(source, agent)),
    jobs: readJobs(source, [join(source.locate(workspace), "cron", "jobs.json")], (job) => {
      const payload = job.at("payload");
      const action = payload.text("command") ? "command" : payload.flag("deliver") ? "message" : "prompt";
      // PicoClaw stores a job's zone, but goes by its machine's.
      return { agent: "main", action, zone, place: placeAt(payload.text("channel") ?? "cli", payload.text("to")) };
    }),
  } satisfies Plan;
  source.leaveUntaken(config);
  return plan;
}

function readSecrets(source: Source): Fields {
  const file = join(source.folder, ".security.yml");
  const text = source.text("setting", file);
  try {
    return Fields.of(parseYaml(text ?? "", { logLevel: "error", schema: "failsafe" }));
  } catch (error) {
    // The parser's own message quotes the line.
    const line = (error as { linePos?: { line: number }[] }).linePos?.[0]?.line ?? 1;
    return Fields.of(source.leave("setting", source.nameOf(file), `It is not valid YAML at line ${line}. Repair it.`));
  }
}

function readModels(source: Source, config: Fields, secrets: Fields, agents: OldAgent[]): OldModel[] {
  const used = new Set(agents.flatMap(({ model, fallbacks }) => [model ?? [], fallbacks].flat()));
  const logins = source.json("model", join(source.folder, "auth.json")).at("credentials");
  const more = { context_window: config.at("agents", "defaults").number("context_window") || undefined };
  const seen = new Map<string, number>();
  const models = config
    .at("model_list")
    .items()
    .flatMap((entry) => {
      const [reference = "", explicit] = [entry.text("model"), entry.text("provider")];
      const name = entry.text("model_name") ?? reference;
      const index = seen.get(name) ?? 0;
      seen.set(name, index + 1);
      const [provider = "openai", id] = explicit ? [explicit, reference] : splitModel(reference);
      const own = secrets.at("model_list", `${name}:${index}`).over(secrets.at("model_list", name), entry);
      const written = [...own.at("api_keys").items(), entry.at("api_key")];
      const keys = written.flatMap((key) => templateOf(source, key, `${name}_API_KEY`) ?? []);
      const login = entry.text("auth_method");
      if (login === "token") keys.push(logins.at(provider).text("access_token") ?? "");
      entry.take("api_keys");
      // A new config lists dozens of models as examples.
      const isEnabled = entry.flag("enabled") ?? keys.some((key) => key && !/your/i.test(key));
      if (!used.has(name) && !isEnabled) {
        entry.take();
        return source.leave("model", name, "Disabled or without a key, and used by no agent.") ?? [];
      }
      // A login goes to its maker, whatever the entry says.
      const isMakers = (login === "token" || login === "oauth") && ["anthropic", "openai"].includes(provider);
      const apiBase = isMakers ? undefined : entry.text("api_base");
      // This prefix speaks Chat Completions, and only `anthropic-messages` speaks Messages.
      const isProxy = provider === "anthropic" && apiBase && URL.parse(apiBase)?.host !== "api.anthropic.com";
      return modelOf(source, { name, provider: isProxy ? "openai" : provider, id, apiBase, keys, more }) ?? [];
    });

  const providers = config.at("providers");
  const configured = providers
    .entries()
    .flatMap(([name, each]) => (each.at("api_key").over(each.at("api_base")).exists ? name : []));
  for (const name of [...used].filter((each) => !seen.has(each))) {
    const [provider = "openai", id] = chooseProvider(
      name,
      configured,
      config.at("agents", "defaults").text("provider"),
    );
    const fields = providers.at(provider);
    const keys = [templateOf(source, fields.at("api_key"), `${provider}_API_KEY`)];
    const model = modelOf(source, { name, provider, id, keys, more, apiBase: fields.text("api_base") });
    if (model) models.push(model);
  }
  for (const [name, login] of logins.entries()) {
    const isUsed = models.some(({ entries }) =>
      entries.some(({ api_key }) => api_key && api_key === login.text("access_token")),
    );
    if (!isUsed) source.leave("model", `the login ${name}`, UNUSED_LOGIN);
  }
  return models;
}

function readAccounts(source: Source, config: Fields, secrets: Fields): OldAccount[] {
  const [channels, hidden] = [config, secrets].map((file) => file.at("channel_list").over(file.at("channels")));
  return (channels?.entries() ?? []).flatMap(([channel, own]) => {
    if (!own.flag("enabled")) {
      own.take();
      return source.leave("channel", channel, "Disabled.") ?? [];
    }
    if (channel === "pico") {
      own.take();
      return (
        source.leave("channel", channel, "The web console takes its place. Its conversations go to the terminal.") ?? []
      );
    }
    const secret = hidden?.at(channel) ?? own;
    const fields = secret.at("settings").over(secret, own.at("settings"), own);
    const allowed = fields.texts("allow_from");
    return accountOf(source, { channel, platform: own.text("type"), fields, allowed, isOpen: allowed.length === 0 });
  });
}

function readRules(source: Source, config: Fields, agentNamed: (id?: string) => string): OldRule[] {
  return config
    .at("agents", "dispatch", "rules")
    .items()
    .flatMap((rule) => {
      const [agent, when] = [agentNamed(rule.text("agent")), rule.at("when")];
      rule.take("name");
      if (when.take("space", "mentioned") !== undefined) return common.leaveRule(source, agent);
      const [chat, topic] = ["chat", "topic"].map((key) => when.text(key)?.replace(/^[a-z]+:/i, ""));
      const sender = when.text("sender");
      const [channel, accountId] = ["channel", "account"].map((key) => when.text(key)?.toLowerCase());
      if (!when.exists) return [];
      // A linked person goes by the link's name, which here would be anybody's username.
      const linked = sender ? config.at("session", "identity_links").texts(sender) : [];
      if (linked.length === 0) return [{ agent, channel, accountId, conditions: { chat, topic, sender } }];
      return linked.flatMap((entry) => {
        const [, own = channel, id] = /^(?:([a-z][\w-]*):)?(.*)$/s.exec(entry.toLowerCase()) ?? [];
        return (channel ?? own) === own
          ? { agent, channel: own, accountId, conditions: { chat, topic, sender: id } }
          : [];
      });
    });
}
