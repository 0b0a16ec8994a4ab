import { join } from "node:path";
import type { Gateway, Plan } from "./plan.ts";
import { readNanobot } from "./read/nanobot.ts";
import { readOpenClaw } from "./read/openclaw.ts";
import { readPicoClaw } from "./read/picoclaw.ts";
import type { Source } from "./read/source.ts";
import { Chats, OTHERS_AGENT } from "./write/chats.ts";
import { planConversations } from "./write/conversations.ts";
import { planFiles } from "./write/files.ts";
import { planJobs } from "./write/jobs.ts";
import { planMemory } from "./write/memory.ts";
import type { Owner } from "./write/owner.ts";
import { planPrompts, workspaceFor } from "./write/prompts.ts";
import { planSkills } from "./write/skills.ts";
import type { Settled, Step } from "./write/step.ts";

export const READERS: Record<Gateway, (source: Source) => Promise<Plan>> = {
  picoclaw: readPicoClaw,
  openclaw: readOpenClaw,
  nanobot: readNanobot,
};

/** All but the settings and the owner. It changes nothing, and the steps are in the order in which they have to be written. */
export async function planContents(settled: Settled, owner: Owner): Promise<Step[]> {
  const chats = await Chats.of(settled, owner);
  const steps: Step[] = [];
  for (const agent of settled.plan.agents) {
    const folder = workspaceFor(settled, agent);
    if (!folder) continue;
    steps.push(...planPrompts(settled, agent, folder));
    if (!chats.isOthersAgent(agent.name)) steps.push(...planFiles(settled, agent, owner));
    else settled.source.leave("file", `the other files of ${agent.name}`, OTHERS_AGENT);
    steps.push(...(await planSkills(settled, join(agent.workspace, "skills"), join(folder, "skills"), agent.name)));
  }
  for (const folder of settled.plan.sharedSkills)
    steps.push(...(await planSkills(settled, folder, join(settled.home, "skills"))));
  const stored = [
    await planMemory(settled, owner, chats),
    await planConversations(settled, chats),
    await planJobs(settled, chats),
  ];
  settled.source.leaveUnopened();
  return [steps, ...stored, settled.source.left].flat();
}
