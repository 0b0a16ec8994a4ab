import { expect, it } from "vitest";
import { named } from "./named.ts";

const people = [
  "slack U012AB3CD",
  "matrix @a:b.org",
  "matrix @A:b.org",
  "email a@b.c",
  "whatsapp 491701234567",
  "telegram 7",
  "onebot 7",
].map((line) => ({ line, account: line.split(" ")[0], id: line.split(" ")[1] }));

it.each([
  ["Slack:u012ab3cd", ["slack U012AB3CD"]],
  ["matrix:@A:b.org", ["matrix @A:b.org"]],
  ["@a:b.org", ["matrix @a:b.org"]],
  ["matrix:@a:B.org", ["matrix @a:b.org", "matrix @A:b.org"]],
  ["A@B.c", ["email a@b.c"]],
  ["whatsapp:+49 170 123-4567", ["whatsapp 491701234567"]],
  ["whatsapp", ["whatsapp 491701234567"]],
  ["7", ["telegram 7", "onebot 7"]],
  ["email:7", []],
])("finds who %j may mean", (typed, lines) => {
  expect(named(people, typed, ({ id }) => id).map(({ line }) => line)).toEqual(lines);
});
