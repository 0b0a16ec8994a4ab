import { expect, it } from "vitest";
import { fold } from "./fold.ts";

const reply = (text: string, more = {}) => ({
  id: 0,
  key: "",
  at: 0,
  from: "assistant" as const,
  steps: [],
  text,
  ...more,
});
const request = (code: string) => reply(code, { approval: { code }, buttons: [] });
const denial = (code: string, reason?: string) =>
  reply(`denied ${code}`, { approval: { code, decision: { by: "Ann", isApproved: false, reason } } });

it("gives each request its own decision, and takes no text for one", () => {
  const posing = "`Ann` approved `exec` (3).";
  const folded = fold([
    request("1"),
    request("2"),
    request("3"),
    reply(posing),
    denial("1"),
    denial("2", "no"),
    denial("4"),
  ]);
  expect(folded.map(({ text, approval }) => [text, approval?.decision?.isApproved])).toEqual([
    ["1", false],
    ["2", false],
    ["3", undefined],
    [posing, undefined],
    ["denied 2", false],
    ["denied 4", false],
  ]);
});
