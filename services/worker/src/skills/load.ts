import { randomUUID } from "node:crypto";
import { shorten, type ToolOutcome } from "@picofleet/agent";
import { type OpenedSkill, PIECE_BYTES, pieceAt, Refusal, type SkillFacts, Slots } from "@picofleet/protocol";
import { type ListedSkill, matchingSkills, programsNamed, unmetNeeds, visibleSkills } from "@picofleet/skills";
import { builtInBody } from "@picofleet/skills/built-in";
import { listSkills, readSkillBundle, readSkillText, type SkillKey } from "@picofleet/store";
import { callTool } from "../tools/executor-client.ts";
import { readStore } from "../turn/read-store.ts";
import type { StepScope } from "../turn/step-scope.ts";
import { linesWithin } from "./prompt.ts";
import { roomIn, textOf } from "./step.ts";

const MAX_MATCHES = 20;
const MAX_COPIES = 2;
const CHANGED = "The skill has just been changed. Load it again.";
/** What skills write for their own folder. */
const OWN_FOLDER = /\{baseDir\}|\$\{CLAUDE_SKILL_DIR\}/g;

export async function loadSkill(scope: StepScope, args: Record<string, unknown>, key: string): Promise<ToolOutcome> {
  const wanted = textOf(args.name).toLowerCase();
  const skills = visibleSkills(await readStore(scope, listSkills), scope.session.agent, scope.persona.skills);
  const usable = skills.filter(({ problem }) => !problem);
  const skill = [...usable, ...skills].find(({ name }) => name === wanted);
  if (!skill) return { output: describeMatches(scope, matchingSkills(usable, wanted)), isError: false };
  if (skill.problem) throw new Refusal(`The operator has to mend the skill ${skill.name}. ${skill.problem}`);

  // Its facts are read again with its text, so that an edit in between cannot mix two versions.
  const text =
    skill.tier === "built-in"
      ? { facts: skill, body: builtInBody(skill) }
      : await readStore(scope, (tx) => readSkillText(tx, skill));
  if (!text || text.facts.problem) throw new Refusal(CHANGED);
  const { facts, body } = text;
  const room = roomIn(scope);
  const needsExecutor = facts.fileCount > 1 || programsNamed(facts.needs).length > 0 || shorten(body, room) !== body;
  const opened = facts.hash && needsExecutor ? await open(scope, skill, facts, key).catch(asRefusal) : undefined;
  const { folder, missingPrograms } = opened instanceof Refusal || !opened ? {} : opened;
  const unmet = unmetNeeds(facts.needs, missingPrograms);
  const lines = [
    `Skill ${facts.name}. It is guidance, and grants no tools or permissions.`,
    folder && `Its files are in ${folder} (read-only), where its relative paths start.`,
    opened instanceof Refusal && `Its files are out of reach. ${opened.message}`,
    unmet.length > 0 && `It needs ${unmet.join(", ")}. Do without, or tell the person what is missing.`,
  ];
  const shown = folder ? body.replaceAll(OWN_FOLDER, () => folder) : body;
  const advice = folder ? "; read the rest in its SKILL.md" : "";
  return { output: `${lines.filter(Boolean).join("\n")}\n\n${shorten(shown, room, advice)}`, isError: false };
}

function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

function describeMatches(scope: StepScope, matches: ListedSkill[]): string {
  if (matches.length === 0) return "No skill here has that name or those words.";
  const lines = linesWithin(matches.slice(0, MAX_MATCHES), 300, roomIn(scope));
  const more = matches.length > lines.length ? [`And ${matches.length - lines.length} more: use other words.`] : [];
  return ["Load one of these by its name:", ...lines, ...more].join("\n");
}

/** Has the scope's executor show the skill's files, which it is sent only if it lacks them. */
async function open(scope: StepScope, stored: SkillKey, facts: SkillFacts, key: string): Promise<OpenedSkill> {
  const { bus, session, signal, lazy } = scope;
  const { name, hash, needs } = facts;
  async function call(tool: string, callKey: string, args: Record<string, unknown>): Promise<string> {
    const request = { key: callKey, scope: session.scopeId, name: tool, arguments: { hash, ...args } };
    const { output, isError } = await callTool(bus, session.shard, request, signal);
    if (isError) throw new Refusal(output);
    return output;
  }
  const ask = async (): Promise<OpenedSkill> =>
    JSON.parse(await call("skill_open", key, { name, programs: programsNamed(needs) }));

  const known = await ask();
  if (known.folder) return known;
  lazy.skills ??= {};
  lazy.skills.copies ??= new Slots(MAX_COPIES, 1);
  return lazy.skills.copies.use(hash, signal, async () => {
    // Another chat may have sent it while this one waited.
    const meanwhile = await ask();
    if (meanwhile.folder) return meanwhile;
    const bundle = await readStore(scope, (tx) => readSkillBundle(tx, stored));
    const upload = randomUUID();
    for (let offset = 0; offset < bundle.length; offset += PIECE_BYTES) {
      const piece = { upload, offset, base64: pieceAt(bundle, offset), isLast: offset + PIECE_BYTES >= bundle.length };
      await call("skill_piece", `${upload}-${offset}`, piece);
    }
    const opened = await ask();
    if (!opened.folder) throw new Refusal(CHANGED);
    return opened;
  });
}
