import { OperatorError } from "@picofleet/protocol";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { readFrontMatter } from "./front-matter.ts";

const RUNS = { seed: 7, numRuns: 300 };
const CLEAN = "---\nname: notes\ndescription: Take notes\ntools:\n  - exec\n---\n# Notes\n\n---\n\nText";

it.each([
  ["a byte order mark and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["CR alone", CLEAN.replaceAll("\n", "\r")],
  [
    "blank lines first and spaces last",
    `\n\n${CLEAN.replaceAll("---\n", "---  \n").replace("\n\n---  ", "\n\n---")}\n\n`,
  ],
  ["capitals in keys", CLEAN.replace("name", "Name").replace("description", "DESCRIPTION")],
  ["no space after a colon", CLEAN.replace("name: ", "name:").replace("description: ", "description :")],
  ["tabs", CLEAN.replace("  - ", "\t- ")],
  ["comments", CLEAN.replace("notes\n", "notes # short\n# a: b\n").replace("tools", "# c\ntools")],
  ["a folded value", CLEAN.replace("Take notes", ">-\n  Take\n  notes")],
  ["a wrapped value", CLEAN.replace("Take notes", "\n  Take\n  notes")],
  [
    "JSON",
    CLEAN.replace(
      /name.*exec/s,
      JSON.stringify({ name: "notes", description: "Take notes", tools: ["exec"] }, null, "\t"),
    ),
  ],
])("reads the same with %s", (_, text) => {
  const fields = { name: "notes", description: "Take notes", tools: ["exec"] };
  expect(readFrontMatter(text)).toEqual({ fields, body: "# Notes\n\n---\n\nText" });
});

it.each([
  "Use when: asked",
  "Fix issue #12",
  '"Deep" research: slow',
  "[beta] Notes",
  "*Fast* notes",
  "@bot's notes",
  "1.10",
  "true",
])("keeps the unquoted description %s", (description) =>
  expect(readFrontMatter(`---\ndescription: ${description}\n---`).fields).toEqual({ description }),
);

it.each([
  ["---\nname: a", /never ends/],
  ["---\nname: a\ntools: [b\n---", /line [34]/],
  ["---\nname: a\ndescription: b\nname: c\n---", /line 4.*unique/],
  ["---\njust words\n---", /no fields/],
  ["---\na:\n  b: *missing\n---", /alias/i],
  [`---\nname: ${"a".repeat(40_000)}\n---`, /longer than/],
])("says why it cannot read bad front matter (%#)", (text, reason) => {
  expect(() => readFrontMatter(text)).toThrow(reason);
});

it("refuses deep nesting with a reason", () => {
  expect(() => readFrontMatter(`---\na: ${"[".repeat(15_000)}${"]".repeat(15_000)}\n---`)).toThrow(OperatorError);
});

it("reads back whatever YAML or JSON wrote", async () => {
  const value = fc.string({ unit: fc.constantFrom(..."ab :#'\"-[{>|*1é日"), maxLength: 120 });
  const record = fc.record({ name: value, description: value, tools: fc.array(value) });
  await fc.assert(
    fc.property(record, (fields) => {
      for (const written of [stringify(fields), `${JSON.stringify(fields)}\n`]) {
        expect(readFrontMatter(`---\n${written}---\nBody`)).toEqual({ fields, body: "Body" });
      }
    }),
    RUNS,
  );
});

it("gives fields or a reason for any text", async () => {
  const unit = fc.constantFrom("name:", "description: ", "\n", "---", "  ", "\t", "__proto__:", ..."a\"'[]{}&*!#>-\0");
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
      try {
        expect(Object.getPrototypeOf(readFrontMatter(`---\n${text}\n---`).fields)).toBe(Object.prototype);
      } catch (error) {
        expect(error).toBeInstanceOf(OperatorError);
      }
    }),
    RUNS,
  );
});

it("quotes only the start of what it cannot read", () => {
  expect(() => readFrontMatter(`---\n${"!!".repeat(5000)}x\n---\n`)).toThrow(/^The front matter is not.{0,300}$/s);
});
