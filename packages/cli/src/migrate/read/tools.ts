// What an old agent could not do, in the names of picofleet's tools.
import { join } from "node:path";
import { matchesPattern } from "@picofleet/protocol";
import { parse as parseYaml } from "yaml";
import type { Limits } from "../plan.ts";
import { Fields } from "./fields.ts";
import type { Source } from "./source.ts";

export const MCP_TOOLS = "mcp__*";

/** Our tool, followed by what else has to be switched on under PicoClaw's `tools`, or stands for it there. */
const PICOCLAW_NAMES = [
  ...[
    "exec",
    "cron",
    "message",
    "send_file",
    "web_fetch",
    "read_file",
    "write_file",
    "edit_file",
    "append_file",
    "list_dir",
  ],
  ...["spawn subagent", "web_search web", "skills_search find_skills skills", "skills_install install_skill skills"],
];
/** Our tool, and all that names it in OpenClaw's lists. */
const OPENCLAW_NAMES: Record<string, string[]> = {
  exec: ["exec", "bash", "group:runtime"],
  read_file: ["read", "group:fs"],
  list_dir: ["read", "group:fs"],
  write_file: ["write", "group:fs"],
  append_file: ["write", "group:fs"],
  edit_file: ["edit", "group:fs"],
  web_search: ["web_search", "group:web", "group:openclaw"],
  web_fetch: ["web_fetch", "group:web", "group:openclaw"],
  cron: ["cron", "automations", "group:automation", "group:openclaw"],
  message: ["message", "group:messaging", "group:openclaw"],
  spawn: ["sessions_spawn", "group:sessions", "group:openclaw"],
  [MCP_TOOLS]: ["bundle-mcp", "group:plugins"],
};
const OPENCLAW_PROFILES = new Map([
  ["minimal", []],
  ["coding", ["group:fs", "group:runtime", "group:web", "group:sessions", "cron", "bundle-mcp"]],
  ["messaging", ["message", "sessions_spawn", "bundle-mcp"]],
]);

export function picoClawLimits(source: Source, tools: Fields, agent: Fields, workspace: string): Limits {
  const isOff = (name: string): boolean => tools.at(name).flag("enabled") === false;
  const front = frontMatterIn(source, join(workspace, "AGENT.md"));
  const listed = front.list("tools")?.map((name) => name.toLowerCase());
  const deniedTools = PICOCLAW_NAMES.map((each) => each.split(" ")).flatMap((names) =>
    names.some(isOff) || listed?.some((name) => names.includes(name)) === false ? names.slice(0, 1) : [],
  );
  if (front.list("mcp_servers") || (listed && !listed.some((name) => name.startsWith("mcp_"))))
    deniedTools.push(MCP_TOOLS);
  const exec = tools.at("exec");
  const skills = [front, agent].map((each) => each.texts("skills")).find((names) => names.length > 0);
  const hasPatterns = exec.texts("custom_deny_patterns").length > 0;
  return { deniedTools, skills, isExecGuarded: exec.flag("allow_remote") === false || hasPatterns };
}

function frontMatterIn(source: Source, file: string): Fields {
  const [, yaml = ""] = /^---\r?\n(.*?)\n---/s.exec(source.text("file", file) ?? "") ?? [];
  try {
    return Fields.of(parseYaml(yaml, { logLevel: "error" }));
  } catch {
    // The preview lists the front matter in any case.
    return Fields.of({});
  }
}

export function openClawLimits(source: Source, config: Fields, agent: Fields, id: string): Limits {
  const levels = [agent.at("tools"), config.at("tools")];
  const tools = agent.at("tools").over(config.at("tools"));
  const denied = levels.flatMap((level) => level.texts("deny"));
  const extra = tools.texts("also_allow");
  const profile = OPENCLAW_PROFILES.get(tools.text("profile") ?? "");
  // Each list that is there narrows the others.
  const lists = [
    ...levels.map((level) => level.texts("allow")).filter((list) => list.length > 0),
    ...(profile ? [[...profile, ...extra]] : []),
  ];
  const names = (entries: string[], tool: string): boolean =>
    entries.some((entry) => OPENCLAW_NAMES[tool]?.some((name) => matchesPattern(entry.toLowerCase(), name)));
  const approvals = source.json("setting", join(source.folder, "exec-approvals.json"));
  const policies = [
    tools.at("exec"),
    approvals.at("agents", id).over(approvals.at("agents", "*"), approvals.at("defaults")),
  ];
  const modes = policies.flatMap((policy) => [policy.text("mode"), policy.text("security"), policy.text("ask")]);
  const isOff: Record<string, boolean> = {
    exec: modes.includes("deny"),
    web_search: tools.at("web", "search").flag("enabled") === false,
    web_fetch: tools.at("web", "fetch").flag("enabled") === false,
    // One server's tool, whose name here only the server knows.
    [MCP_TOOLS]: denied.some((entry) => entry.includes("__")),
  };
  const ours = Object.keys(OPENCLAW_NAMES);
  for (const entry of denied.filter((each) => !ours.some((tool) => names([each], tool)))) {
    source.leave("setting", `${entry} in tools.deny`, "No tool has that name here.");
  }
  return {
    deniedTools: ours.filter((tool) => isOff[tool] || names(denied, tool) || lists.some((list) => !names(list, tool))),
    skills: agent.over(config.at("agents", "defaults")).list("skills"),
    isExecGuarded: modes.some((mode) => ["allowlist", "ask", "auto", "always"].includes(mode ?? "")),
  };
}
