import * as fc from "fast-check";
import { expect, it } from "vitest";
import { fromMarkdown, toMarkdown } from "./markdown.ts";
import { tidy } from "./rows.ts";

const texts = (markdown: string, name?: string) => fromMarkdown(markdown, name).map(({ text }) => text);

const HANDWRITTEN = `---
title: mine
---
# MEMORY.md - Long-term memory

<!-- Keep this
short -->
## People
* **Dana** runs the lab
    * prefers mail
* [ ] Ask about the
key card

### Pets
| Name | Kind |
|---|---|
| Tama | 猫 |

---

Server
------
It lives in the basement,
behind the boiler.

\`\`\`sh
# not a heading

- not an item
\`\`\`
1. Restart it on Mondays
`;

it("reads a handwritten file, however it was saved", () => {
  for (const saved of [
    HANDWRITTEN,
    HANDWRITTEN.replaceAll(" ", "\u00a0"),
    `\ufeff\n${HANDWRITTEN}`.replaceAll("\n", " \r\n"),
  ]) {
    expect(texts(saved)).toEqual([
      "People: **Dana** runs the lab\n  * prefers mail",
      "People: [ ] Ask about the\nkey card",
      "People > Pets: Name: Tama; Kind: 猫",
      "Server: It lives in the basement,\nbehind the boiler.",
      "Server: ```sh\n# not a heading\n\n- not an item\n```",
      "Server: Restart it on Mondays",
    ]);
  }
});

it("takes a note's day from its heading or its file's name", () => {
  const note = (day: string, text: string) => [{ kind: "note", day, text }];
  expect(fromMarkdown("## Morning\n- ran", "20260302.md")).toEqual(note("2026-03-02", "Morning: ran"));
  expect(fromMarkdown("# 2026年3月2日\n跑步", "x.md")).toEqual(note("2026-03-02", "跑步"));
  expect(fromMarkdown("## 2026-03-04 - Trip\n- flew", "2026-03-02.md")).toEqual(note("2026-03-04", "Trip: flew"));
  expect(fromMarkdown("## 01/02/2026\n- ran")).toEqual([{ kind: "fact", day: null, text: "01/02/2026: ran" }]);
  expect(fromMarkdown("# Me\n- tall\n", "user.MD")).toEqual([{ kind: "user", day: null, text: "# Me\n- tall" }]);
});

it("splits what is too long for one memory, and loses none of it", () => {
  const long = Array.from({ length: 900 }, (_, n) => `word${n}`).join(" ");
  const pieces = texts(long);
  expect(pieces.map(({ length }) => length <= 2000)).toEqual([true, true, true, true]);
  expect(pieces.join(" ")).toBe(long);
});

it("reads back whatever it writes", async () => {
  const unit = fc.constantFrom(..."a猫 \t\n\n>|-*#=", "```", "## Facts", "<!--", "-->", "1. ", "---", "\0", "\r");
  const text = fc.string({ unit, maxLength: 30 }).map(tidy).filter(Boolean);
  const some = (kind: string, day: string | null, maxLength: number) =>
    fc.array(
      text.map((each) => ({ kind, day, text: each })),
      { maxLength },
    );
  const shelf = fc.tuple(
    some("user", null, 1),
    some("fact", null, 3),
    some("learned", null, 2),
    some("note", "2026-01-31", 2),
  );
  const property = fc.property(shelf, (kinds) => {
    expect(fromMarkdown(toMarkdown(kinds.flat()), "2025-01-01.md")).toEqual(kinds.flat());
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});
