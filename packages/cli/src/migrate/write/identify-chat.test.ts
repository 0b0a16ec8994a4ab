import { expect, it } from "vitest";
import { placeAt, readSessionKey } from "../read/places.ts";
import { identifyChat } from "./identify-chat.ts";

const known = (id) => [{ route: { chat: { kind: "direct", id } }, personId: "p" }];

it.each([
  [
    "slack",
    readSessionKey("agent:main:slack:channel:c01ab:thread:17.5").place,
    { chat: { kind: "group", id: "C01AB", thread: "17.5" } },
  ],
  ["line", readSessionKey("line:u0a").place, { chat: { kind: "direct", id: "U0a" }, senderId: "U0a" }],
  ["onebot", placeAt("onebot", "private:22"), { chat: { kind: "direct", id: "22" }, senderId: "22" }],
  ["onebot", placeAt("onebot", "group:22"), { chat: { kind: "group", id: "22" } }],
  ["onebot", placeAt("onebot", "22"), undefined],
  ["telegram", readSessionKey("agent:main:telegram:dm:linked-name").place, undefined],
  ["discord", readSessionKey("discord:55").place, undefined],
  ["slack", readSessionKey("slack:D01").place, undefined],
])("finds on %s from %j only what is certain", (type, place, expected) => {
  expect(identifyChat(place, { type, allow_from: [] }, [], [])).toEqual(expected);
});

it("learns the rest from a chat that has been written in", () => {
  const [account, people] = [{ type: "discord", allow_from: [] }, [{ personId: "p", senderId: "7" }]];
  const found = { chat: { kind: "direct", id: "55" }, senderId: "7" };
  expect(identifyChat(placeAt("discord", "55"), account, known("55"), people)).toEqual(found);
  expect(identifyChat(placeAt("discord", "user:7"), account, known("55"), people)).toEqual(found);
  expect(identifyChat(placeAt("discord", "user:8"), account, known("55"), people)).toBeUndefined();
});
