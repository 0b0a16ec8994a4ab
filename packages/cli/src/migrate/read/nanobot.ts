import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { DEFAULT_AGENT } from "@picofleet/protocol";
import type { OldAccount, OldConversation, OldModel, Place, Plan, Said } from "../plan.ts";
import { accountOf } from "./accounts.ts";
import { Fields } from "./fields.ts";
import { readJobs } from "./jobs.ts";
import { jsonLinesIn } from "./lines.ts";
import { readMemories } from "./memory.ts";
import { instantIn, saidIn } from "./messages.ts";
import { chooseProvider, modelOf } from "./models.ts";
import { placeAt, readSessionKey } from "./places.ts";
import { commonSettings, machineZone, mcpSettings, searchSettings } from "./settings.ts";
import { reasonOf, type Source } from "./source.ts";
import { templateOf } from "./template.ts";

const SWITCHES = {
  exec: ["exec"],
  web: ["web_search", "web_fetch"],
  file: ["read_file", "write_file", "edit_file", "append_file", "list_dir"],
};

export async function readNanobot(source: Source): Promise<Plan> {
  const config = source.config();
  const [defaults, tools] = [config.at("agents", "defaults"), config.at("tools")];
  const heartbeat = config.at("gateway", "heartbeat");
  const workspace = source.workspace(defaults.text("workspace") ?? "workspace");
  const model = defaults.text("model_preset") ?? defaults.text("model");
  const deniedTools = Object.entries(SWITCHES).flatMap(([name, ours]) =>
    tools.at(name).flag("enable", "enabled") === false ? ours : [],
  );
  const exec = tools.at("exec");
  const isExecGuarded = [...exec.texts("allow_patterns"), ...exec.texts("deny_patterns")].length > 0;
  // A fallback may also be a whole preset, which is left for the list of what was not taken.
  const fallbacks = defaults
    .at("fallback_models")
    .items()
    .flatMap((each) => (each.entries().length === 0 && each.text()) || []);
  const agent = { name: DEFAULT_AGENT, workspace, model, fallbacks, deniedTools, isExecGuarded };
  const zone = defaults.text("timezone") ?? machineZone();
  const [seconds, search] = [heartbeat.number("interval_s"), tools.at("web", "search")];
  const jobFiles = [workspace, source.folder].map((folder) => join(folder, "cron", "jobs.json"));
  const plan = {
    agents: [agent],
    models: readModels(source, config, [model ?? [], agent.fallbacks].flat()),
    accounts: readAccounts(source, config),
    routing: [],
    settings: [
      ...commonSettings({
        zone,
        heartbeatMinutes: heartbeat.flag("enabled") === false ? 0 : seconds && seconds / 60,
        maxSteps: defaults.number("max_tool_iterations"),
      }),
      ...searchSettings(source, search.text("provider") ?? "brave", search),
      ...mcpSettings(source, tools.at("mcp_servers")),
    ],
    samePerson: [],
    declaredOwner: [],
    sharedSkills: [],
    disabledSkills: defaults.texts("disabled_skills"),
    memories: readMemories(source, agent),
    conversations: await readConversations(source, workspace),
    jobs: readJobs(source, jobFiles, (job) => {
      const payload = job.at("payload");
      if (payload.text("kind") === "system_event") return "Upkeep that only nanobot needs.";
      const own = job.at("schedule").text("tz") ?? zone;
      return { agent: DEFAULT_AGENT, action: "prompt", zone: own, place: destinationOf(payload) };
    }),
  } satisfies Plan;
  source.leaveUntaken(config);
  return plan;
}

function destinationOf(payload: Fields): Place {
  const origin = payload.text("origin_channel");
  const channel = origin ?? (payload.flag("deliver") ? payload.text("channel") : undefined);
  if (!channel) return { type: "nowhere", why: "It sent its result to no chat." };
  const more = payload.at("origin_metadata").over(payload.at("channel_meta"));
  const thread = more.text("message_thread_id") ?? more.at("slack").text("thread_ts");
  return placeAt(channel, payload.text(origin ? "origin_chat_id" : "to"), { thread });
}

function readModels(source: Source, config: Fields, used: string[]): OldModel[] {
  const [providers, presets] = [config.at("providers"), config.at("model_presets")];
  const configured = providers.entries().filter(([, each]) => each.at("api_key").over(each.at("api_base")).exists);
  return [...new Set([...used, ...presets.entries().map(([name]) => name)])].flatMap((name) => {
    const preset = presets.at(name);
    const own = preset.exists ? preset : config.at("agents", "defaults");
    const forced = own.text("provider");
    const [provider = "openai", id] = chooseProvider(
      preset.text("model") ?? name,
      configured.map(([each]) => each),
      forced === "auto" ? undefined : forced,
    );
    const fields = providers.at(provider);
    const keys = [templateOf(source, fields.at("api_key"), `${provider}_API_KEY`)];
    const more = {
      context_window: own.number("context_window_tokens"),
      reasoning_effort: own.text("reasoning_effort"),
    };
    return modelOf(source, { name, provider, id, keys, more, apiBase: fields.text("api_base") }) ?? [];
  });
}

function readAccounts(source: Source, config: Fields): OldAccount[] {
  const paired = source.json("channel", join(source.folder, "pairing.json")).at("approved");
  return config
    .at("channels")
    .entries()
    .flatMap(([channel, fields]) => {
      if (fields.entries().length === 0) return [];
      const isMuted =
        channel === "email" && (!fields.flag("consent_granted") || fields.flag("auto_reply_enabled") === false);
      if (!fields.flag("enabled") || isMuted) {
        fields.take();
        return (
          source.leave(
            "channel",
            channel,
            fields.flag("enabled") ? "It was not allowed to answer mail." : "Disabled.",
          ) ?? []
        );
      }
      const dm = fields.at("dm");
      const own = fields.texts("allow_from");
      // Slack's second list counts only under that policy, and then a sender has to pass both.
      const direct = dm.text("policy") === "allowlist" ? dm.texts("allow_from") : undefined;
      const both = direct?.filter((each) => own.length === 0 || own.includes("*") || own.includes(each));
      const listed = dm.flag("enabled") === false ? [] : (both ?? own);
      // Without a list, early releases admit anybody.
      const isOpen = listed.length === 0;
      return accountOf(source, { channel, fields, allowed: [...listed, ...paired.texts(channel)], isOpen });
    });
}

async function readConversations(source: Source, workspace: string): Promise<OldConversation[]> {
  const id = source.text("conversation", join(workspace, ".nanobot", "workspace-id"))?.trim();
  const sessions = join(source.folder, "sessions");
  // The newest place first. Other workspaces' folders hold other agents' conversations.
  const folders = [...(id ? [join(sessions, basename(id))] : []), join(workspace, "sessions"), sessions];
  const found = new Map<string, OldConversation>();
  for (const file of folders.flatMap((folder) => source.list("conversation", folder))) {
    try {
      if (statSync(file).isDirectory() && !folders.includes(file)) {
        source.leave("conversation", source.nameOf(file), "From another workspace.");
      }
      if (!file.endsWith(".jsonl")) continue;
      source.check(file);
      const conversation = await conversationIn(file);
      if (!found.has(conversation.key)) found.set(conversation.key, conversation);
    } catch (error) {
      source.leave("conversation", source.nameOf(file), reasonOf(error));
    }
  }
  return [...found.values()];
}

async function conversationIn(file: string): Promise<OldConversation> {
  let meta = Fields.of({});
  for await (const line of jsonLinesIn(file)) {
    if (line?._type === "metadata") meta = Fields.of(line);
    break;
  }
  const stem = basename(file, ".jsonl");
  const decoded = Buffer.from(stem, "base64url").toString();
  const key = meta.text("key") ?? (/^[a-z]+:[ -~]+$/.test(decoded) ? decoded : stem.replace("_", ":"));
  const consolidated = meta.number("last_archived", "last_consolidated") ?? 0;
  const summary = meta.at("metadata", "_last_summary").text("text") ?? "";
  return {
    key,
    agent: DEFAULT_AGENT,
    place: readSessionKey(key).place,
    updatedAt: instantIn(meta.text("updated_at")) ?? statSync(file).mtimeMs,
    async *read(): AsyncGenerator<Said> {
      let count = 0;
      for await (const line of jsonLinesIn(file)) {
        if (line?._type) continue;
        if (count++ === consolidated) yield { type: "summary", text: summary };
        yield saidIn(line);
      }
      if (count <= consolidated) yield { type: "summary", text: summary };
    },
  };
}
