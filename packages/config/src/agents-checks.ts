import { DEFAULT_AGENT } from "@picofleet/protocol";
import { admits, CONDITIONS, ROUTED_BUILT_INS, type RoutingRule } from "./agents-routing.ts";
import type { Path, Problems } from "./problems.ts";
import type { Draft } from "./read.ts";
import type { ConfigFile } from "./schema.ts";
import { suggest } from "./spelling.ts";

/** A name is part of a folder's path. */
const AGENT_NAME = /^[a-z\d][a-z\d_-]{0,63}$/;

type Rule = Draft<RoutingRule>;

export function checkAgents(draft: Draft<ConfigFile>, problems: Problems): void {
  const { list, routing = [] } = draft.agents ?? {};
  checkNames(draft, problems);
  const agents = [...new Set([DEFAULT_AGENT, ...Object.keys(list ?? {})])];
  /** Those that were read whole. Any other has its message, and may look wider than it is. */
  const earlier = new Map<number, Rule>();
  for (const [index, rule] of routing.entries()) {
    if (!rule) continue;
    const path = ["agents", "routing", index];
    if (list && rule.agent && !agents.includes(rule.agent)) {
      problems.add([...path, "agent"], `is not in agents.list. ${suggest(rule.agent, agents)}`);
    }
    for (const key of CONDITIONS) {
      if (rule[key]?.length !== 0) continue;
      problems.add([...path, key], "is empty, so the rule can never match. Fill it in, or remove it to match all.");
    }
    checkPlaces(draft, rule, path, problems);
    if (CONDITIONS.some((key) => rule[key]?.length === 0 || rule[key]?.includes(undefined))) continue;
    const [wider] = [...earlier].find(([, each]) => covers(each, rule)) ?? [];
    if (wider !== undefined) {
      problems.add(
        path,
        `can never match, as agents.routing[${wider}] takes all its messages. Put it before that rule.`,
      );
    }
    earlier.set(index, rule);
  }
}

function checkNames({ agents }: Draft<ConfigFile>, problems: Problems): void {
  for (const name of Object.keys(agents?.list ?? {})) {
    const path = ["agents", "list", name];
    if (!AGENT_NAME.test(name)) {
      problems.add(
        path,
        "is not a valid agent name. Use up to 64 letters, digits, _ and -, with a letter or digit first.",
      );
    }
  }
}

function checkPlaces({ channels }: Draft<ConfigFile>, rule: Rule, path: Path, problems: Problems): void {
  if (!channels) return;
  const types = new Map(Object.entries(channels).map(([name, account]) => [name, account?.type ?? name]));
  for (const account of ROUTED_BUILT_INS) types.set(account, account);
  const known = { channel: [...new Set(types.values())], account: [...types.keys()] };
  for (const key of ["channel", "account"] as const) {
    for (const [index, value] of (rule[key] ?? []).entries()) {
      if (!value || value === "*" || known[key].includes(value)) continue;
      const what = key === "account" ? "an account" : "the type of any account";
      problems.add([...path, key, index], `is not ${what} under channels. ${suggest(value, known[key])}`);
    }
  }
  const platforms = known.channel.filter((type) => !ROUTED_BUILT_INS.includes(type));
  if (platforms.length > 1 && rule.sender?.some((each) => each !== "*") && !rule.channel && !rule.account) {
    problems.add(path, "names a sender, whose id or username may be somebody else's on another platform. Add channel.");
  }
  for (const account of rule.account ?? []) {
    const type = account && types.get(account);
    if (!type || !rule.channel || admits(rule.channel, type)) continue;
    problems.add(path, `can never match the account "${account}", whose channel is "${type}". Remove channel.`);
  }
}

function covers(wider: Rule, rule: Rule): boolean {
  return CONDITIONS.every((key) => {
    const values = wider[key];
    // Every message has all but a topic.
    const own = rule[key] ?? (key === "topic" ? undefined : ["*"]);
    return !values || own?.every((value) => value && admits(values, value));
  });
}
