import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "../../chaos/until.ts";
import { consoleOf } from "../../e2e/console-api.ts";
import { deploy } from "../deployment.ts";
import { lines, pick, rareWord, scaled, sentence } from "../inputs.ts";
import { counted, type Profile, type Report } from "../report.ts";
import { calling, turn } from "../turn.ts";

export function writeSkill(parent: string) {
  const skill = { name: rareWord(), keyword: rareWord(), text: rareWord() };
  const folder = join(parent, skill.name);
  mkdirSync(folder, { recursive: true });
  const front = `name: ${skill.name}\ndescription: ${skill.keyword} ${sentence(20)}`;
  writeFileSync(join(folder, "SKILL.md"), `---\n${front}\n---\n${lines(2000)}\n${skill.text}\n`);
  return { ...skill, folder };
}

export async function measure(profile: Profile, report: Report) {
  const table = report.table("Skills", profile);
  table.note("A folder can have 2,000 skills at most. The turns are on Telegram.");
  const deployment = await deploy(profile);
  const { operator } = consoleOf(deployment);
  const add = () => writeSkill(join(deployment.home, "workspace/skills"));
  const skills = [];
  const asker = deployment.newChat();
  const shows = ({ name, keyword }) =>
    until("the skill", async () => (await asker(`/skills ${keyword}`, "")).includes(name));

  for (const count of [50, 500, 2000].map((each) => Math.max(2, scaled(each)))) {
    const size = counted(count, "skills");
    while (skills.length < count - 1) skills.push(add());
    await table.once(["Until a chat has the skills that were just written", size], () => shows(skills.at(-1)));
    skills.push(add());
    await table.once(["Until a chat has one more", size], () => shows(skills.at(-1)));

    const chat = deployment.newChat();
    await table.time(["A turn", size], 20, () => turn(chat));
    await table.time(["A turn that loads one", size], 10, () => {
      const { name, text } = pick(skills);
      return turn(chat, calling("skill", { name }, text));
    });
    await table.time(["A turn that finds one by a keyword", size], 10, () => {
      const { name, keyword } = pick(skills);
      return turn(chat, calling("skill", { name: keyword }, name));
    });
    const listsAll = (listing: string) => () =>
      assert(
        skills.every(({ name }) => listing.includes(name)),
        "A skill is missing",
      );
    await table.time(
      ["The console's list", size],
      3,
      () => async () =>
        listsAll(await (await operator.send("GET /api/agents/:agent/skills", { agent: "main" })).text()),
    );
    await table.once(["`skills list`", size], async () => listsAll(await deployment.cli(["skills", "list"])));
  }
}
