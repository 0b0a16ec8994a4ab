import { type Prompt, promptOf, systemPrompt } from "@picofleet/agent";
import {
  type AgentSettings,
  agentSettings,
  type Config,
  chosenModel,
  entriesNamed,
  lineUpFor,
} from "@picofleet/config";
import { limitsOf } from "@picofleet/models";
import type { Expert, Filters } from "@picofleet/protocol";
import { type ClaimedSession, findExpert, loadPromptFiles, type PromptFiles, type Transaction } from "@picofleet/store";
import { LRUCache } from "lru-cache";
import { skillsSection } from "../skills/prompt.ts";
import { SUBAGENT_SECTION } from "../subagents/ending.ts";
import { listedSpecs } from "../tools/catalog.ts";

/** Below this many input tokens, only the core tools are listed. */
const SMALL_WINDOW = 10_000;
const SKILLS_SHARE = 0.05;
const MAX_PERSONAS = 200;

/** All that an agent, an expert, a role and a choice of model make of a session. */
export interface Persona {
  settings: AgentSettings;
  modelName: string;
  /** Of that model. */
  inputBudget: number;
  prompt: Prompt;
  tools: Filters;
  skills: Filters;
}

/** Most sessions share a few personas, which are made again only after an edit. */
export class Personas {
  readonly #config: Config;
  readonly #files = new Map<string, PromptFiles>();
  readonly #made = new LRUCache<string, Persona>({ max: MAX_PERSONAS });

  constructor(config: Config) {
    this.#config = config;
  }

  async load(tx: Transaction, session: ClaimedSession): Promise<Persona> {
    const { agent, role, model, parentId, restrictions } = session;
    const source = await loadPromptFiles(tx, agent, this.#files.get(agent));
    this.#files.set(agent, source);
    const expert = session.expert ? await findExpert(tx, session, session.expert) : undefined;
    const key = JSON.stringify([agent, source.version, role, model, parentId !== null, restrictions, expert]);
    const persona = this.#made.get(key) ?? (await makePersona(tx, this.#config, session, source, expert));
    this.#made.set(key, persona);
    return persona;
  }
}

async function makePersona(
  tx: Transaction,
  config: Config,
  { agent, role, model, parentId, restrictions }: ClaimedSession,
  { files }: PromptFiles,
  expert: Expert | undefined,
): Promise<Persona> {
  const settings = agentSettings(config, agent);
  const chosen = chosenModel(config, agent, model, expert?.model);
  // A group has no role. Each step there takes that of its speakers.
  const [modelName = chosen] = role ? lineUpFor(config, role, chosen) : [];
  const inputBudget = Math.min(...entriesNamed(config, modelName).map((entry) => limitsOf(entry).inputBudget));
  const tools = [settings.tools, expert?.tools ?? ["*"], ...restrictions.tools];
  const skills = [settings.skills, expert?.skills ?? ["*"], ...restrictions.skills];
  const isSubagent = parentId !== null;
  const sections = [
    await skillsSection(tx, agent, { skills, tools }, inputBudget * SKILLS_SHARE),
    expert ? `# You are now the expert "${expert.name}"\n${expert.prompt}` : "",
    isSubagent ? SUBAGENT_SECTION : "",
  ];
  const specs = listedSpecs({ config, agent, role, filters: tools, isSubagent }, inputBudget < SMALL_WINDOW);
  return {
    settings,
    modelName,
    inputBudget,
    prompt: promptOf(systemPrompt(files, role, sections), specs),
    tools,
    skills,
  };
}
