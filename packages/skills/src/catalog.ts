// Which skills an agent has, out of all that are stored.
import { type Filters, passesFilters, type SkillFacts } from "@picofleet/protocol";
import type { SkillKey, StoredSkill } from "@picofleet/store";
import { BUILT_IN_SKILLS } from "./built-in/facts.ts";
import { unmetNeeds } from "./needs.ts";

/** Of two skills with one name, the one in the earlier tier is used. */
const TIERS = ["workspace", "home", "installed", "built-in"] as const;
export type Tier = (typeof TIERS)[number];

export interface ListedSkill extends SkillKey, SkillFacts {
  tier: Tier;
  /** The tier whose skill of this name is used instead. */
  hiddenBy?: Tier;
}

export function placeOf(tier: Tier, agent: string): string {
  return tier === "workspace" ? `workspace:${agent}` : tier;
}

/** By tier and then by folder, with those that are hidden or cannot load. One that cannot load hides nothing. */
export function catalogOf(stored: StoredSkill[], agent: string): ListedSkill[] {
  const all = [...stored, ...BUILT_IN_SKILLS.map((facts) => ({ place: "built-in", folder: facts.name, facts }))];
  const inOrder = TIERS.flatMap((tier) =>
    all
      .filter(({ place }) => place === placeOf(tier, agent))
      .sort((a, b) => (a.folder < b.folder ? -1 : 1))
      .map(({ place, folder, facts }): ListedSkill => ({ ...facts, tier, place, folder })),
  );
  const used = new Map<string, ListedSkill>();
  for (const skill of inOrder.filter(({ problem }) => !problem)) {
    const first = used.get(skill.name);
    if (!first) used.set(skill.name, skill);
    else if (first.tier !== skill.tier) skill.hiddenBy = first.tier;
    else skill.problem = `The folders ${first.folder} and ${skill.folder} give the same name. Change one of them.`;
  }
  return inOrder;
}

export type SkillState = "ready" | "needs" | "filtered" | "hidden" | "broken";

/** With the reason, unless it is ready. `filter` is the agent's skills setting. */
export function stateOf(
  { name, problem, hiddenBy, needs }: ListedSkill,
  filter: string[],
  missingPrograms?: string[],
): [SkillState, string | null] {
  if (problem) return ["broken", problem];
  if (hiddenBy) return ["hidden", `The ${hiddenBy} skill of this name is used instead.`];
  if (!passesFilters([filter], name)) return ["filtered", "The agent's skills setting leaves it out."];
  const unmet = unmetNeeds(needs, missingPrograms);
  return unmet.length > 0 ? ["needs", `Needs ${unmet.join(", ")}.`] : ["ready", null];
}

/** What a chat may be told of: the skills that it can load, and those that it could if they were put right. */
export function visibleSkills(stored: StoredSkill[], agent: string, filters: Filters): ListedSkill[] {
  return catalogOf(stored, agent).filter(({ name, hiddenBy }) => !hiddenBy && passesFilters(filters, name));
}

/** Those that share a word with `query`, the best first. */
export function matchingSkills(skills: ListedSkill[], query: string): ListedSkill[] {
  const words =
    query
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.slice(0, 20) ?? [];
  const count = (text: string): number => words.filter((word) => text.includes(word)).length;
  return skills
    .map((skill) => ({ skill, score: 3 * count(skill.name) + count(skill.description.toLowerCase()) }))
    .filter(({ score }) => score > 0 || words.length === 0)
    .sort((a, b) => b.score - a.score)
    .map(({ skill }) => skill);
}
