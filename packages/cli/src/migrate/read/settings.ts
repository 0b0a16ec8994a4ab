// Settings that all three gateways spell in much the same way.
import { mcpServerName } from "@picofleet/config";
import { DEFAULT_AGENT } from "@picofleet/protocol";
import type { OldRule, Plan, Values } from "../plan.ts";
import { senderIn } from "./accounts.ts";
import type { Fields } from "./fields.ts";
import type { Source } from "./source.ts";
import { templateOf } from "./template.ts";

type Settings = Plan["settings"];

const SEARCH_PROVIDERS = ["brave", "tavily", "searxng"];

export function machineZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
}

/** The old default agent is "main" here, whatever it was called. */
export function agentNamer(defaultId: string): (id: string | undefined) => string {
  return (id = defaultId) => {
    const name = id.toLowerCase();
    if (name === defaultId.toLowerCase()) return DEFAULT_AGENT;
    return name === DEFAULT_AGENT ? `old-${name}` : name.replaceAll(/[^a-z\d_-]/g, "-");
  };
}

export function defaultFirst(list: Fields[]): Fields[] {
  return list.toSorted((a, b) => Number(b.flag("default") ?? false) - Number(a.flag("default") ?? false));
}

/** From a name, or `{ primary, fallbacks }`. */
export function modelChoice(field: Fields): { model?: string; fallbacks: string[] } {
  return { model: field.text("primary") ?? field.text(), fallbacks: field.texts("fallbacks") };
}

export function commonSettings(facts: { zone: string; heartbeatMinutes?: number; maxSteps?: number }): Settings {
  return [
    { path: ["scheduler", "time_zone"], value: facts.zone.includes("/") ? facts.zone : undefined },
    { path: ["scheduler", "heartbeat", "every_minutes"], value: facts.heartbeatMinutes },
    { path: ["agents", "defaults", "max_steps"], value: facts.maxSteps || undefined },
  ].filter(({ value }) => value !== undefined);
}

export function searchSettings(source: Source, provider: string | undefined, fields: Fields): Settings {
  if (!provider || !SEARCH_PROVIDERS.includes(provider)) return [];
  const [key] = fields.at("api_keys").over(fields.at("api_key")).items();
  fields.take("api_keys", "api_key");
  const api_key = key && templateOf(source, key, `${provider}_API_KEY`);
  // In nanobot the address is SearXNG's, whichever provider is chosen. PicoClaw's for Tavily ends in the call's path.
  const hasAddress = provider === "searxng" || source.gateway !== "nanobot";
  const api_base = hasAddress ? fields.text("base_url")?.replace(/\/search\/?$/, "") : undefined;
  return (provider === "searxng" ? api_base : api_key)
    ? [{ path: ["tools", "web", "search"], value: { provider, api_key, api_base } }]
    : [];
}

export function mcpSettings(source: Source, servers: Fields, areEnabled = true): Settings {
  return servers.entries().map(([name, server]) => {
    const one = (field: Fields, key: string): string | undefined => templateOf(source, field, `${name}_${key}`);
    const each = (section: string): Values | undefined => {
      const entries = server.at(section).entries();
      return entries.length > 0
        ? Object.fromEntries(entries.map(([key, field]) => [key, one(field, key) ?? ""]))
        : undefined;
    };
    const args = server.at("args").items();
    // A server that was held to some of its tools must not come up with all of them.
    const isNarrowed =
      server.list("enabled_tools")?.includes("*") === false || server.take("tool_filter") !== undefined;
    // PicoClaw starts only those that say so.
    const isOn = (server.flag("enabled") ?? source.gateway !== "picoclaw") && !server.flag("disabled");
    if (isNarrowed) {
      source.leave(
        "setting",
        `the list of tools of ${name}`,
        "The server is added disabled. Narrow it under permissions.",
      );
    }
    const value = {
      type: server.text("type", "transport") === "sse" ? "sse" : undefined,
      command: one(server.at("command"), "command"),
      args: args.length > 0 ? args.map((arg) => one(arg, "argument") ?? "") : undefined,
      env: each("env"),
      url: one(server.at("url"), "url"),
      headers: each("headers"),
      disabled: !isOn || !areEnabled || isNarrowed || undefined,
    };
    return { path: ["mcp", "servers", mcpServerName(name)], value, joins: true };
  });
}

/** Of bindings the most specific wins, and of picofleet's rules the first. */
export function rulesOfBindings(source: Source, bindings: Fields, agentNamed: (id?: string) => string): OldRule[] {
  const rules = bindings.items().flatMap((binding) => {
    const [agent, match] = [agentNamed(binding.text("agent_id")), binding.at("match")];
    if (match.take("guild_id", "team_id", "roles")) {
      binding.take();
      return leaveRule(source, agent);
    }
    const accountId = match.text("account_id")?.toLowerCase() ?? "default";
    const [kind, id] = [match.at("peer").text("kind"), match.at("peer").text("id")];
    const [chat, topic] = id?.split(":topic:") ?? [];
    const channel = match.text("channel")?.toLowerCase();
    const isDirect = kind === "direct" || kind === "dm";
    const conditions = !id
      ? {}
      : isDirect
        ? { chat: "direct", sender: senderIn(id, [channel ?? ""]) }
        : { chat: id === "*" ? "group" : chat, topic };
    const rule = { agent, channel, conditions };
    const rank = topic ? 0 : id && id !== "*" ? 1 : id ? 2 : accountId === "*" ? 4 : 3;
    return [{ rank, rule: { ...rule, accountId: accountId === "*" ? undefined : accountId } }];
  });
  return rules.toSorted((a, b) => a.rank - b.rank).map(({ rule }) => rule);
}

export function leaveRule(source: Source, agent: string): [] {
  const why = "It matches a server, a workspace, a role or a mention, and picofleet routes by chat and sender.";
  source.leave("setting", `a rule for the agent ${agent}`, why);
  return [];
}

export function identityLinks(config: Fields): string[][] {
  const links = config.at("session", "identity_links");
  return links.entries().map(([name]) => links.texts(name));
}
