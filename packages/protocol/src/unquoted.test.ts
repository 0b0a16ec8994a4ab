import * as fc from "fast-check";
import { expect, it } from "vitest";
import { unquoted } from "./unquoted.ts";

const reply = (markdown: string, name?: string) => ({ markdown, file: name && { name }, route: { account: "mail" } });

it.each([
  ["Forbidden: bot was blocked by the user", reply("The user is here"), "Forbidden: bot was blocked by the user"],
  ['The channel "mail" is not connected', reply("Check your mail"), 'The channel "mail" is not connected'],
  ['Unsupported start tag "raise"', reply("About your <raise>"), 'Unsupported start tag "…"'],
  ["550 spam:your salary is low.", reply("Well, your **salary** is\nlow"), "550 spam:…."],
  ["含敏感词：下月裁员名单", reply("这是下月裁员名单。"), "含敏感词：…"],
  ["a.pdf is too large", reply("", "a.pdf"), "… is too large"],
])("shows %s without what it quotes", (reason, quoted, shown) => {
  expect(unquoted(reason, quoted)).toBe(shown);
});

it("never shows a longer stretch of the reply", async () => {
  const words = fc.stringMatching(/^[a-z]{12,60}$/);
  await fc.assert(
    fc.property(words, words, (said, rest) => !unquoted(`ERROR ${said}!`, reply(rest + said + rest)).match(/[a-z]/)),
    { seed: 1, numRuns: 100 },
  );
});
