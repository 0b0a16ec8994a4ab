import { addSkill, getAgentSkill, listAgentSkills, removeSkill, reviewSkill, searchSkills } from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import { undisguised } from "@picofleet/protocol";
import { catalogOf, stateOf } from "@picofleet/skills";
import { deleteSkill, listSkills, readSkillBundle, readSkillText } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { agentNamed } from "./agents.ts";
import { type Route, route } from "./route.ts";
import { checkToolRule } from "./tool-rules.ts";

const MAX_RESULTS = 20;

const installing = () => import("@picofleet/skills/install");

export function skillRoutes(): Route[] {
  return [
    route(listAgentSkills, async ({ agent }, { config, store }) => {
      const filter = agentNamed(config, agent).skills;
      const skills = catalogOf(await store.transaction(listSkills), agent).map((skill) => {
        const [state, reason] = stateOf(skill, filter);
        return { ...skill, state, reason };
      });
      return { skills };
    }),

    route(getAgentSkill, async ({ agent, tier, folder }, { store }) => {
      const catalog = catalogOf(await store.transaction(listSkills), agent);
      const skill = catalog.find((each) => each.tier === tier && each.folder === folder);
      if (!skill) throw new ApiError(404, "There is no such skill.");
      if (tier === "built-in") return contentsOf((await import("@picofleet/skills/built-in")).builtInBody(skill));
      const [text, bundle] = await store.transaction(
        async (tx) => [await readSkillText(tx, skill), await readSkillBundle(tx, skill)] as const,
      );
      return contentsOf(text?.body ?? "", bundle);
    }),

    route(searchSkills, async ({ query }, { config }) =>
      (await installing()).searchRegistries(config.skills, query, MAX_RESULTS),
    ),

    route(reviewSkill, async ({ source }, { config, store }) => {
      const { fetchSkill, reviewOf, displacedBy } = await installing();
      const skill = await fetchSkill(source, config.skills);
      const { name, description, hash: sha256 } = skill.facts;
      const replaces = displacedBy(skill.facts, await store.transaction(listSkills));
      const { warnings } = reviewOf(skill);
      return {
        ...(await contentsOf(skill.body, skill.bundle)),
        name,
        description: undisguised(description),
        sha256,
        warnings,
        replaces,
      };
    }),

    route(addSkill, async ({ source, sha256, replace }, context) => {
      checkToolRule(context, "skills_install");
      const { config, store, caller } = context;
      const { fetchSkill, checkPin, readHash, displacedBy, installSkill } = await installing();
      const pinned = readHash(sha256);
      const skill = await fetchSkill(source, config.skills);
      checkPin(skill.facts, pinned);
      // An address as it was typed can hold a token.
      const { name, source: origin = "" } = skill.facts;
      await store.transaction(async (tx) => {
        const displaced = displacedBy(skill.facts, await listSkills(tx));
        if (displaced && !replace) throw new ApiError(409, `It would replace ${displaced}. To let it, set replace.`);
        await installSkill(tx, skill);
        await audit(tx, caller.id, { action: "skill.install", detail: { name, source: origin, sha256: pinned } });
      });
      return { name };
    }),

    route(removeSkill, ({ name }, { store, caller }) =>
      store.transaction(async (tx) => {
        const skill = (await listSkills(tx)).find(({ place, folder }) => place === "installed" && folder === name);
        if (!skill) throw new ApiError(404, `No skill "${name}" is installed.`);
        await deleteSkill(tx, skill);
        await audit(tx, caller.id, { action: "skill.remove", detail: { name } });
        return {};
      }),
    ),
  ];
}

/** A reviewer has to see every character that the model will. */
async function contentsOf(
  body: string,
  bundle?: Buffer,
): Promise<{ body: string; files: { path: string; bytes: number }[] }> {
  const files = bundle?.length ? (await import("@picofleet/skills/bundle")).unpack(bundle) : [];
  return {
    body: body.replaceAll(/[^\n\t]+/g, undisguised),
    files: files.map(({ path, content }) => ({ path: undisguised(path), bytes: content.length })),
  };
}
