import { expect, it } from "vitest";
import { ChannelError } from "../channel.ts";
import { AccessToken, StaleToken } from "./access-token.ts";

const { signal } = new AbortController();
const echo = async (token) => token;

function counting(seconds: number) {
  let count = 0;
  return new AccessToken(async () => ({ token: `t${++count}`, seconds }));
}

it("fetches one token for calls side by side, and another only near its end", async () => {
  for (const [seconds, later] of [
    [7200, "t1"],
    [30, "t2"],
  ]) {
    const token = counting(seconds);
    expect(await Promise.all([token.use(signal, echo), token.use(signal, echo)])).toEqual(["t1", "t1"]);
    expect(await token.use(signal, echo)).toBe(later);
  }
});

it("repeats a call once with a new token if the platform has withdrawn the old", async () => {
  const token = counting(7200);
  const tried = [];
  const refuse = async (given) => {
    tried.push(given);
    throw new StaleToken("expired");
  };
  await expect(token.use(signal, refuse)).rejects.toMatchObject({ kind: "unavailable" });
  expect(tried).toEqual(["t1", "t2"]);
});

it("does not take a lost request for a token for a send that may have arrived, nor remember it", async () => {
  const answers = [Promise.resolve({ token: "good", seconds: 7200 })];
  let isFirst = true;
  const token = new AccessToken(async () => {
    if (!isFirst) return answers[0];
    isFirst = false;
    throw new ChannelError("unanswered", "cut");
  });
  await expect(token.use(signal, echo)).rejects.toMatchObject({ kind: "unavailable" });
  expect(await token.use(signal, echo)).toBe("good");
});
