import * as fc from "fast-check";
import { expect, it } from "vitest";
import { readSummary } from "./summary-form.ts";

const sentence = fc.stringMatching(/^[A-M][a-z ,*>-]{0,20}\.$/);
const bullet = fc.constantFrom("", "- ", "* ", "• ", "12. ", "  3) ");

it("finds the first 20 facts and the summary, with any bullets and in either order", async () => {
  const property = fc.property(
    fc.array(sentence, { maxLength: 25, size: "max" }),
    bullet,
    sentence,
    (facts, mark, summary) => {
      const list = `<facts>\n${facts.map((fact) => mark + fact).join("\r\n")}\n</FACTS>`;
      for (const text of [`${list}\n${summary}`, `<summary>${summary}</summary>\n${list}`])
        expect(readSummary(text)).toEqual({ facts: facts.slice(0, 20), summary });
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
