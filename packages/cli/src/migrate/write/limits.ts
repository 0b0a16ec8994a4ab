// What the old agents could not do stays that way, or the preview says that it does not.
import { BUILT_IN_TOOLS } from "@picofleet/config";
import { DEFAULT_AGENT } from "@picofleet/protocol";
import type { OldAgent, Values } from "../plan.ts";
import { MCP_TOOLS } from "../read/tools.ts";
import type { ConfigDraft } from "./config-draft.ts";
import type { Offer } from "./settings.ts";
import type { Move } from "./step.ts";

function deniedToAll(agents: OldAgent[]): string[] {
  return agents.map(({ deniedTools }) => deniedTools).reduce((all, own) => all.filter((tool) => own.includes(tool)));
}

/** That agent's `tools` and `skills`. The default agent's are inherited, so another says when it has all. */
export function limitsOf({ plan: { agents } }: Move, draft: ConfigDraft, agent: OldAgent): Values {
  const byRule = draft.isNew && !draft.has(["permissions", "rules"]) ? deniedToAll(agents) : [];
  const own = ({ deniedTools, skills }: OldAgent): { tools?: string[]; skills?: string[] } => ({
    tools: deniedTools.every((tool) => byRule.includes(tool))
      ? undefined
      : [...BUILT_IN_TOOLS, MCP_TOOLS].filter((tool) => !deniedTools.includes(tool)),
    skills,
  });
  const [{ tools, skills }, inherited] = [own(agent), draft.isNew ? own(agents[0] ?? agent) : {}];
  return { tools: tools ?? (inherited.tools && ["*"]), skills: skills ?? (inherited.skills && ["*"]) };
}

/** After the agents, whose own lists depend on whether the config had rules. */
export function addLimits(move: Move, draft: ConfigDraft, offer: Offer): void {
  const { agents } = move.plan;
  const lost = "Your config stays as it is, so this holds only if it says so too.";
  const main = agents.find(({ name }) => name === DEFAULT_AGENT);
  const limits = Object.entries(main ? limitsOf(move, draft, main) : {}).filter(([, value]) => value);
  for (const [key, value] of limits) {
    const names = key === "tools" ? `not ${main?.deniedTools.join(", ")}` : main?.skills?.join(", ") || "none";
    const path = ["agents", "defaults", key];
    const left = (!draft.isNew || draft.has(path)) && lost;
    offer({ area: "setting", what: `the ${key} of ${DEFAULT_AGENT}: ${names}`, left, edits: [[path, value]] });
  }
  const denied = deniedToAll(agents);
  const asks = agents.some(({ isExecGuarded, deniedTools }) => isExecGuarded && !deniedTools.includes("exec"));
  const rules = [
    ...(denied.length > 0 ? [{ tools: denied, action: "deny" }] : []),
    ...(asks ? [{ tools: ["exec"], action: "ask" }] : []),
  ];
  if (rules.length === 0) return;
  const path = ["permissions", "rules"];
  offer({
    area: "setting",
    what: `permissions.rules: ${rules.map(({ action, tools }) => `${action} ${tools.join(", ")}`).join("; ")}`,
    left: (!draft.isNew || draft.has(path)) && lost,
    edits: [[path, rules]],
    note: asks
      ? "Some commands or chats were refused. A rule here sees only the tool, so each command asks."
      : undefined,
  });
}
