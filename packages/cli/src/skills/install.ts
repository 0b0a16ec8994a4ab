import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { homeFolder } from "@picofleet/config";
import { DEFAULT_AGENT, OperatorError, printable } from "@picofleet/protocol";
import { isMainFile } from "@picofleet/skills/bundle";
import {
  type Candidate,
  checkPin,
  displacedBy,
  fetchSkill,
  installSkill,
  readHash,
  reviewOf,
  searchRegistries,
  skillInFolder,
} from "@picofleet/skills/install";
import { printJson, printTable } from "../print.ts";
import { prepareHome } from "../wiring/home.ts";
import { gatewayStore, withStoreAt } from "../wiring/with-store.ts";
import { agentNamed, configOrDefaults, installedSkills, skillsOf } from "./setting.ts";

const MAX_RESULTS = 20;

interface Options {
  sha256?: string;
  replace?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

export async function search(query: string, { json }: { json?: boolean }): Promise<void> {
  const { found, problems } = await searchRegistries(configOrDefaults().skills, query, MAX_RESULTS);
  for (const problem of problems) console.error(problem);
  if (json) printJson(found);
  else if (found.length === 0) console.log("Nothing was found.");
  else printTable([["SOURCE", "DESCRIPTION"], ...found.map(({ source, summary }) => [source, summary])]);
}

export async function install(source: string, { sha256, replace, dryRun, yes }: Options): Promise<void> {
  const pinned = sha256 === undefined ? undefined : readHash(sha256);
  const skill = await candidateAt(source);
  const { name } = skill.facts;
  const { lines, warnings } = reviewOf(skill);
  console.log(`${lines.join("\n")}\n`);
  if (pinned) checkPin(skill.facts, pinned);
  if (dryRun) return console.log(printable(skill.body));

  const displaced = displacedBy(skill.facts, await installedSkills());
  if (displaced && !replace) throw new OperatorError(`It would replace ${displaced}. To let it, add --replace.`);
  if (!pinned && !yes) await confirm(name, warnings.length > 0);
  const home = homeFolder(process.env);
  const location = gatewayStore(home, process.env);
  if (!location.url) prepareHome(home, process.env);
  await withStoreAt(location, (tx) => installSkill(tx, skill));

  const used = (await skillsOf(agentNamed(DEFAULT_AGENT))).find((each) => each.name === name && !each.problem);
  console.log(`Installed ${name}.${used?.path ? ` ${used.path} has the same name, and is used instead.` : ""}`);
}

async function candidateAt(source: string): Promise<Candidate> {
  const path = resolve(source);
  if (existsSync(path)) return skillInFolder(isMainFile(basename(path)) ? dirname(path) : path);
  if (/^[./~]/.test(source)) throw new OperatorError(`There is no folder ${path}.`);
  return fetchSkill(source, configOrDefaults().skills);
}

async function confirm(name: string, hasWarnings: boolean): Promise<void> {
  if (!process.stdin.isTTY) {
    if (!hasWarnings) return;
    throw new OperatorError("Not installed, because of the warnings. Read it with --dry-run, then give its --sha256.");
  }
  const prompts = await import("@clack/prompts");
  const answer = await prompts.confirm({ message: `Install ${name} for everybody?`, initialValue: !hasWarnings });
  if (answer !== true) throw new OperatorError("Nothing was installed.");
}
