import * as fc from "fast-check";
import { expect, it } from "vitest";
import { readDraft } from "./expert-draft.ts";

const word = fc.stringMatching(/^[a-z0-9中é]{1,8}$/u);
const words = fc.array(word, { minLength: 1, maxLength: 4 }).map((each) => each.join(" "));
const fields = fc.record({ description: words, model: words, tools: words }, { requiredKeys: [] });

it("reads the same draft wherever its fields stand, and however its lines end", async () => {
  const property = fc.property(words, fields, words, fc.constantFrom("\n", "\r\n"), (name, given, prompt, end) => {
    const entries = Object.entries(given);
    const inline = entries.map(([key, value]) => `${key}="${value}"`);
    const lines = entries.map(([key, value]) => `${key.toUpperCase()}: ${value}`);
    const drafts = [
      [`"${name}"`, ...inline, prompt].join(" "),
      [`“${name}”`, ...lines, prompt].join(end),
      [`"${name}"`, prompt, ...lines].join(end),
    ];
    for (const draft of drafts) expect(readDraft(draft)).toEqual({ fields: { name, ...given }, prompt });
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
