import * as z from "zod";
import { endpoint, Id, Nothing } from "./endpoint.ts";

const lines = z.array(z.string());
const Tier = z.enum(["workspace", "home", "installed", "built-in"]);

const Skill = z.object({
  name: z.string(),
  description: z.string(),
  tier: Tier,
  folder: z.string(),
  /** What a skill needs is looked for only in a sandbox, when it is used. */
  state: z.enum(["ready", "needs", "filtered", "hidden", "broken"]),
  reason: z.string().nullable(),
  source: z.string().optional(),
});

const Contents = z.object({ body: z.string(), files: z.array(z.object({ path: z.string(), bytes: z.int() })) });

export const listAgentSkills = endpoint({
  route: "GET /api/agents/:agent/skills",
  summary: "The skills that an agent has, and those that it cannot use",
  access: "admin",
  input: z.object({ agent: Id }),
  output: z.object({ skills: z.array(Skill) }),
});

export const getAgentSkill = endpoint({
  route: "GET /api/agents/:agent/skills/:tier/:folder",
  summary: "A skill's instructions, and the names of its files",
  access: "admin",
  input: z.object({ agent: Id, tier: Tier, folder: Id }),
  output: Contents,
});

export const searchSkills = endpoint({
  route: "GET /api/skill-registries",
  summary: "Search the configured registries",
  access: "admin",
  input: z.object({ query: Id }),
  output: z.object({ found: z.array(z.object({ source: z.string(), summary: z.string() })), problems: lines }),
});

export const reviewSkill = endpoint({
  route: "POST /api/skill-reviews",
  summary: "Download a skill from a registry or GitHub, and say what it holds",
  access: "admin",
  input: z.object({ source: Id }),
  output: Contents.extend({
    name: z.string(),
    description: z.string(),
    sha256: z.string(),
    warnings: lines,
    /** What installing it would replace. */
    replaces: z.string().optional(),
  }),
});

export const addSkill = endpoint({
  route: "POST /api/skills",
  summary: "Install exactly what was reviewed",
  access: "admin",
  input: z.object({ source: Id, sha256: Id, replace: z.boolean().default(false) }),
  output: z.object({ name: z.string() }),
});

export const removeSkill = endpoint({
  route: "DELETE /api/skills/:name",
  summary: "Remove an installed skill",
  access: "admin",
  input: z.object({ name: Id }),
  output: Nothing,
});
