import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { loadSurveyed, surveySkills } from "@picofleet/skills/from-disk";
import { copyInto } from "./copy.ts";
import { keyOf, type Settled, type Step } from "./step.ts";

/** `agent` is undefined for those that all agents have. */
export async function planSkills(
  { source, ledger, plan }: Settled,
  from: string,
  into: string,
  agent?: string,
): Promise<Step[]> {
  const steps: Step[] = [];
  for (const survey of source.attempt("skill", from, () => surveySkills(from)) ?? []) {
    const folder = basename(survey.path);
    const item = { area: "skill", what: !agent || agent === "main" ? folder : `${folder} of ${agent}` } as const;
    const { problem } = (await loadSurveyed(survey)).facts;
    const [key, target] = [keyOf("skill", agent, folder), join(into, folder)];
    if (ledger.has(key)) steps.push({ ...item, status: "earlier" });
    else if (plan.disabledSkills.includes(folder)) steps.push({ ...item, status: "left", note: "Disabled." });
    else if (problem) steps.push({ ...item, status: "left", note: problem });
    else if (existsSync(target)) steps.push({ ...item, status: "kept", note: "You have a skill of that name." });
    else {
      steps.push({
        ...item,
        status: "new",
        async write(store) {
          await copyInto(survey.path, survey.files, target, dirname(into));
          await store.transaction((tx) => ledger.mark(tx, key));
        },
      });
    }
  }
  return steps;
}
