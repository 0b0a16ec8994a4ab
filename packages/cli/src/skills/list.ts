import { existsSync } from "node:fs";
import { join } from "node:path";
import { clip, describeSize, OperatorError, printable, type SkillNeeds } from "@picofleet/protocol";
import { catalogOf, programsNamed, type SkillState, stateOf } from "@picofleet/skills";
import { builtInBody } from "@picofleet/skills/built-in";
import { unpack } from "@picofleet/skills/bundle";
import { loadSurveyed, surveySkill } from "@picofleet/skills/from-disk";
import { readSkillBundle, readSkillText } from "@picofleet/store";
import { printJson, printTable } from "../print.ts";
import { isCluster } from "../wiring/last-store.ts";
import { withStore } from "../wiring/with-store.ts";
import { agentNamed, type SkillHere, skillsOf } from "./setting.ts";

/** A sandbox sees the system's programs and Node, and not the rest of this shell's PATH. */
const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"];
const MAX_DESCRIPTION = 100;

interface Options {
  agent: string;
  json?: boolean;
}

export async function showSkills({ agent: wanted, json }: Options): Promise<void> {
  const agent = agentNamed(wanted);
  const skills = (await skillsOf(agent)).map((skill) => describe(skill, agent[1].skills));
  if (json) return printJson(skills);
  const rows = skills.flatMap(({ name, tier, state, description, reason }) => {
    const summary = description.length > MAX_DESCRIPTION ? `${clip(description, MAX_DESCRIPTION)}…` : description;
    return [summary, reason ?? ""]
      .filter(Boolean)
      .map((text, line) => [...(line ? ["", "", ""] : [name, tier, state]), text]);
  });
  printTable([["NAME", "FROM", "STATE", "DESCRIPTION"], ...rows]);
}

export async function showSkill(name: string, { agent: wanted, json }: Options): Promise<void> {
  const agent = agentNamed(wanted);
  const named = (await skillsOf(agent)).filter((skill) => skill.name === name.toLowerCase());
  const skill = named.find(({ problem }) => !problem) ?? named[0];
  if (!skill) throw new OperatorError(`There is no skill "${name}". See "picofleet skills list".`);
  const facts = describe(skill, agent[1].skills);
  const { body, bundle } = await contentOf(skill);
  const files = bundle?.length ? unpack(bundle).map(({ path, content }) => ({ path, bytes: content.length })) : [];
  if (json) return printJson({ ...facts, files, body });
  const rows = [
    ["Name", facts.name],
    ["Description", facts.description],
    ["From", [facts.tier, facts.source].filter(Boolean).join(": ")],
    ["State", [facts.state, facts.reason].filter(Boolean).join(". ")],
    ["sha256", facts.sha256 ?? ""],
    ...facts.notes.map((note) => ["Note", note]),
    ...files.map(({ path, bytes }) => ["File", `${path} (${describeSize(bytes)})`]),
  ];
  printTable(rows.filter(([, value]) => value));
  if (body) console.log(`\n${printable(body)}`);
}

export function showBuiltIn({ json }: { json?: boolean }): void {
  const skills = catalogOf([], "").map(({ name, description }) => ({ name, description }));
  if (json) printJson(skills);
  else printTable([["NAME", "DESCRIPTION"], ...skills.map(({ name, description }) => [name, description])]);
}

async function contentOf(skill: SkillHere): Promise<{ body: string; bundle?: Buffer }> {
  if (skill.path) return loadSurveyed(surveySkill(skill.path));
  if (skill.tier === "built-in") return { body: builtInBody(skill) };
  return withStore(async (tx) => ({
    body: (await readSkillText(tx, skill))?.body ?? "",
    bundle: await readSkillBundle(tx, skill),
  }));
}

interface Described extends Pick<SkillHere, "name" | "description" | "tier" | "notes"> {
  state: SkillState;
  reason: string | null;
  source: string | null;
  sha256: string | null;
}

function describe(skill: SkillHere, filter: string[]): Described {
  const { name, description, tier, notes, path, source, hash } = skill;
  const [state, reason] = stateOf(skill, filter, missingHere(skill.needs));
  return { name, description, tier, state, reason, source: path ?? source ?? null, sha256: hash || null, notes };
}

/** On a cluster, the executors are elsewhere. */
function missingHere(needs: SkillNeeds): string[] | undefined {
  if (isCluster(process.env)) return undefined;
  const isHere = (name: string): boolean => name === "node" || SYSTEM_PATH.some((bin) => existsSync(join(bin, name)));
  return programsNamed(needs).filter((name) => !isHere(name));
}
