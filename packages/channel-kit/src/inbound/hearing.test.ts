import { Envelope } from "@picofleet/protocol";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { hear } from "./hearing.ts";

const message = { chat: { kind: "group", id: "1" }, sender: { id: "2", name: "A" }, messageId: "3", sentAt: 0 };
const usual = { group_triggers: ["mention", "reply"], group_prefixes: ["!", "bot", "小助手"] };
const heard = (text, addressed, triggers = usual) =>
  hear({ ...message, addressed, parts: [{ type: "text", text }] }, triggers)?.parts[0].text;

it.each([
  ["lunch?", undefined, undefined],
  ["lunch?", "mention", "lunch?"],
  ["lunch?", "reply", "lunch?"],
  ["!lunch?", undefined, "lunch?"],
  [" Bot, lunch?", undefined, "lunch?"],
  ["小助手，吃什么", undefined, "吃什么"],
  ["bot", undefined, "bot"],
  ["bottle", undefined, undefined],
  ["bot /stop", undefined, "/stop"],
  ["/stop", undefined, "/stop"],
  ["/etc/hosts is wrong", undefined, undefined],
  ["/stop", "another-bot", undefined],
  [" ", "mention", undefined],
])("hears %j in a group, addressed by %s, as %j", (text, addressed, expected) => {
  expect(heard(text, addressed)).toBe(expected);
});

it("keeps to the account's triggers", () => {
  const hears = (group_triggers) =>
    [undefined, "mention", "reply", "always"].map((how) => !!heard("hi", how, { group_triggers, group_prefixes: [] }));
  expect(hears([])).toEqual([false, false, false, true]);
  expect(hears(["mention"])).toEqual([false, true, false, true]);
  expect(hears(["always"])).toEqual([true, true, true, true]);
});

it("brings any amount of text, files and names within an envelope", async () => {
  const long = fc
    .tuple(fc.string({ unit: "binary", minLength: 1 }), fc.nat(9000))
    .map(([text, times]) => `a${text.repeat(times)}`);
  const part = fc.oneof(
    long.map((text) => ({ type: "text", text })),
    long.map((name) => ({ type: "media", kind: "file", handle: "h", name })),
  );
  const abilities = { maxLength: 64, lengthUnit: "bytes", markup: "plain", media: true, threads: false };
  await fc.assert(
    fc.property(fc.array(part, { minLength: 1, maxLength: 80, size: "max" }), long, (parts, name) => {
      const incoming = {
        ...message,
        addressed: "always",
        sender: { id: "2", name },
        quote: { sender: name, text: name },
        parts,
      };
      const envelope = Envelope.parse({
        ...hear(incoming, usual),
        route: { account: "a", chat: message.chat, abilities },
      });
      expect(envelope.parts.some(({ type }) => type === "text")).toBe(parts.some(({ type }) => type === "text"));
    }),
    { seed: 20_270_102, numRuns: 30 },
  );
});

it("keeps a message whose file comes with claims that make no sense", () => {
  const file = { type: "media", kind: "document", handle: "h" };
  const parts = [{ ...file, name: 7, mediaType: "x".repeat(200), bytes: -1, seconds: Number.NaN }];
  expect(hear({ ...message, addressed: "always", parts }, usual).parts).toEqual([file]);
});
