import { expect, it } from "vitest";
import { Burst } from "./burst.ts";

const turn = { latest: { person: { id: "alice" } }, modelCalls: 0, unopened: [] };

function joins(burst, at, { item = 2, person = "alice", ...state } = {}) {
  burst.note({ item, person });
  return burst.joins({ ...turn, ...state }, 1, at);
}

it("makes a lone message wait for nothing, and a second for a third", () => {
  const burst = new Burst(0);
  expect(burst.waitMs(0)).toBe(0);
  expect(joins(burst, 500)).toBe(true);
  expect(burst.waitMs(600)).toBe(200);
  expect(burst.joins(turn, 1, 600)).toBe(false);
});

it.each([
  ["comes late", 2001, {}],
  ["is somebody else's", 100, { person: "bob" }],
  ["is already in the turn", 100, { item: 1 }],
  ["finds the turn at work", 100, { modelCalls: 1 }],
])("does not start again for a message that %s", (_, at, state) => {
  expect(joins(new Burst(0), at, state)).toBe(false);
});

it("lets the answer come to somebody who never stops typing", () => {
  const burst = new Burst(0);
  const seconds = Array.from({ length: 12 }, (_, n) => n + 1);
  expect(seconds.filter((second) => joins(burst, second * 1000))).toEqual(seconds.slice(0, 10));
});
