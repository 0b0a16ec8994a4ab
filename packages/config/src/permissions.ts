import { matchesPattern, ROLES, type Role } from "@picofleet/protocol";
import * as z from "zod";
import { seconds, whole } from "./amounts.ts";
import { DEVICE_KINDS } from "./devices.ts";
import { mcpServerName } from "./mcp.ts";
import type { Problems } from "./problems.ts";
import type { Draft } from "./read.ts";
import type { ConfigFile } from "./schema.ts";
import { suggest } from "./spelling.ts";

const INSTALL = "skills_install";

/** They stay within the chat's own sandbox and data, or read the public web. */
const GUEST_TOOLS = [
  "read_file",
  "write_file",
  "edit_file",
  "append_file",
  "list_dir",
  "exec",
  "send_file",
  "recall",
  "memory",
  "skill",
  "skills_search",
  "web_search",
  "web_fetch",
  "todo",
  "experts_list",
];

export const BUILT_IN_TOOLS: readonly string[] = [
  ...GUEST_TOOLS,
  INSTALL,
  "spawn",
  "subagents",
  "message",
  "cron",
  "experts_save",
  "experts_delete",
  ...DEVICE_KINDS,
];

const Approver = z.enum(["owner", "admin", "member"]);

const Rule = z.strictObject({
  tools: z.array(z.string().toLowerCase()).describe('Names or patterns, such as "exec" or "mcp__github__*".'),
  roles: z
    .array(z.enum(ROLES))
    .default([...ROLES])
    .describe("Whose calls it applies to."),
  action: z.enum(["allow", "ask", "deny"]).describe("allow, ask or deny."),
  approver: Approver.optional().describe("For this rule, in place of permissions.approver."),
});
type Rule = z.output<typeof Rule>;

const modelNames = z
  .array(z.string())
  .min(1, "is empty. Name a model, or leave it out to allow all.")
  .optional()
  .describe("Names from model_list. The first stands in for any other. Without it, the role may use all.");

export const Permissions = z.strictObject({
  models: z
    .strictObject({ owner: modelNames, admin: modelNames, member: modelNames, guest: modelNames })
    .prefault({})
    .describe("The models that may answer each role."),
  rules: z.array(Rule).default([]).describe("The first rule that matches a call's tool and role decides."),
  approver: Approver.default("admin").describe("The least trusted role that may answer a request."),
  expire_seconds: seconds().default(3600).describe("How long a request waits for its answer."),
  max_open: whole(1, 100).default(10).describe("How many requests one person may have waiting."),
});
export type PermissionsSettings = z.output<typeof Permissions>;

export interface Permission {
  action: Rule["action"];
  /** The least trusted role that may answer, if the call asks. */
  approver: Role;
}

export function isAtLeast(role: Role, least: Role): boolean {
  return ROLES.indexOf(role) <= ROLES.indexOf(least);
}

export function permissionFor(settings: PermissionsSettings, role: Role, tool: string): Permission {
  const rule = settings.rules.find(
    ({ tools, roles }) => roles.includes(role) && tools.some((pattern) => matchesPattern(pattern, tool)),
  );
  const action = rule?.action ?? defaultAction(role, tool);
  const approver = rule?.approver ?? settings.approver;
  // A skill's text reaches everybody's chats, so no rule lets one in unseen.
  if (tool !== INSTALL || action === "deny") return { action, approver };
  return { action: "ask", approver: approver === "owner" ? "owner" : "admin" };
}

function defaultAction(role: Role, tool: string): Rule["action"] {
  if (role !== "guest" || GUEST_TOOLS.includes(tool)) return "allow";
  return tool === INSTALL || tool.startsWith("mcp__") ? "ask" : "deny";
}

/** Mistakes that would leave a rule without effect, and so a tool allowed, or an agent without a tool. */
export function checkPermissions(draft: Draft<ConfigFile>, problems: Problems): void {
  const { permissions, agents } = draft;
  const rules = permissions?.rules ?? [];
  const listed = Object.entries(agents?.list ?? {}).map(([name, own]) => ({ at: ["list", name], own }));
  for (const { at, own } of [{ at: ["defaults"], own: agents?.defaults }, ...listed]) {
    for (const [position, pattern] of (own?.tools ?? []).entries()) {
      const problem = pattern && toolNameProblem(pattern.toLowerCase(), draft);
      if (problem) problems.add(["agents", ...at, "tools", position], problem);
    }
  }
  for (const [index, rule] of rules.entries()) {
    if (!rule) continue;
    const path = ["permissions", "rules", index];
    for (const key of ["tools", "roles"] as const) {
      if (rule[key]?.length === 0) problems.add([...path, key], "is empty, so the rule would never apply.");
    }
    if (rule.approver && rule.action && rule.action !== "ask") {
      problems.add([...path, "approver"], 'has no effect unless the action is "ask".');
    }
    for (const [position, pattern] of (rule.tools ?? []).entries()) {
      const problem = pattern && (toolNameProblem(pattern, draft) ?? ruleProblem(pattern, rule, rules.slice(0, index)));
      if (problem) problems.add([...path, "tools", position], problem);
    }
  }
}

export function toolNameProblem(pattern: string, { mcp }: Draft<ConfigFile>): string | undefined {
  const servers = Object.keys(mcp?.servers ?? {}).map(mcpServerName);
  if (BUILT_IN_TOOLS.some((name) => matchesPattern(pattern, name))) return undefined;
  // Only a server knows its tools, so the part after its name is checked when it is called.
  const [, server] = /^mcp__(.+?)__./.exec(pattern) ?? /^mcp__(.+\*)$/.exec(pattern) ?? [];
  if (/^mcp_{0,2}\*(__.+)?$/.test(pattern)) return undefined;
  if (server && servers.some((name) => matchesPattern(server, name))) return undefined;
  return `matches no tool. ${suggest(pattern, [...servers.map((name) => `mcp__${name}__*`), ...BUILT_IN_TOOLS])}`;
}

function ruleProblem(pattern: string, rule: Draft<Rule>, earlier: (Draft<Rule> | undefined)[]): string | undefined {
  if (pattern === INSTALL && (rule.action === "allow" || rule.approver === "member")) {
    return 'always needs the approval of an admin or owner. Make the action "ask" or "deny".';
  }
  const isDecided = (role: Role | undefined): boolean =>
    earlier.some((each) => each?.roles?.includes(role) && each.tools?.some((p) => p && matchesPattern(p, pattern)));
  return rule.roles?.length && rule.roles.every(isDecided)
    ? "is already decided by an earlier rule, and the first that matches counts. Move this one up."
    : undefined;
}

/** The first pattern that is meant to hold back a tool of this MCP server, but matches none of those that it has. */
export function strayPattern(settings: PermissionsSettings, role: Role, toolNames: string[]): string | undefined {
  const [prefix] = /^mcp__.+?__/.exec(toolNames[0]?.toLowerCase() ?? "") ?? [];
  return settings.rules
    .flatMap(({ tools, roles, action }) => (action !== "allow" && roles.includes(role) ? tools : []))
    .find((each) => prefix && each.startsWith(prefix) && !toolNames.some((name) => matchesPattern(each, name)));
}
