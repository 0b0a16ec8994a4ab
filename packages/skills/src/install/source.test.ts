import * as fc from "fast-check";
import { expect, it } from "vitest";
import { parseSource } from "./source.ts";

const settings = { registries: {}, github: { api_url: "https://api.github.com" } };
const part = fc.stringMatching(/^[a-z0-9][a-z0-9_-]{0,8}$/);

it("reads every way of naming a folder on GitHub as the same place", async () => {
  const property = fc.property(part, part, fc.array(part, { minLength: 1 }), part, (owner, name, folders, ref) => {
    const [repository, path] = [`${owner}/${name}`, folders.join("/")];
    const forms = [
      `${repository}/${path}@${ref}`,
      ` github:${repository}.git/${path}/#${ref}\n`,
      `github.com/${repository}/tree/${ref}/${path}/`,
      `https://www.github.com/${repository}/blob/${ref}/${path}/SKILL.md?plain=1`,
    ];
    for (const form of forms) expect(parseSource(form, settings)).toEqual({ type: "github", repository, path, ref });
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
