import { hear } from "@picofleet/channel-kit";
import { Envelope } from "@picofleet/protocol";
import { BOT, Chats, type Writing } from "@picofleet/testkit/fake-telegram/chats";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readMessage } from "./read-message.ts";

const group = -100;
const name = `@${BOT.username}`;
const read = (text: string, writing: Writing = {}, chats = new Chats()) => {
  const message = readMessage(chats.userWrites(7, text, writing), BOT);
  return message && hear(message, { group_triggers: ["mention", "reply"], group_prefixes: [] });
};
const textOf = (text: string, writing?: Writing) => read(text, writing)?.parts.at(-1).text;

describe("a message in a group", () => {
  it.each([
    [`${name} hello`, "hello"],
    [`${name.toUpperCase()}, hello`, "hello"],
    [`😀 ask ${name} about it`, `😀 ask ${name} about it`],
    [name, name],
    ["/stop", "/stop"],
    [`/stop${name.toLowerCase()} now`, "/stop now"],
    [`/forget-me${name} abc`, "/forget-me abc"],
    [`${name} /stop`, "/stop"],
    [`${name}: /stop${name}`, "/stop"],
  ])("is heard: %s", (text, heard) => {
    expect(textOf(text, { group })).toBe(heard);
  });

  it.each(["hello", `${name}2 hello`, `mail me${name}.example`, "/stop@other_bot", "try /stop"])(
    "is not heard: %s",
    (text) => {
      expect(read(text, { group })).toBeUndefined();
    },
  );

  it("goes by entities, so a name in code is no mention and a linked name is one", () => {
    const code = { type: "code", offset: 0, length: name.length };
    expect(read(name, { group, fields: { entities: [code] } })).toBeUndefined();
    const linked = { type: "text_mention", offset: 0, length: 5, user: BOT };
    expect(textOf("Fleet hello", { group, fields: { entities: [linked] } })).toBe("hello");
  });

  it("is heard as a reply to the bot, without taking the chain of replies for a topic", () => {
    const chats = new Chats();
    const person = chats.userWrites(8, "hi", { group }).message_id;
    const replyTo = chats.sendMessage({ chat_id: group, text: "hi" }).message_id;
    expect(read("thanks", { group, replyTo }, chats)?.chat).toEqual({ kind: "group", id: "-100" });
    expect(read("thanks", { group, replyTo: person }, chats)).toBeUndefined();
    expect(read("/roll@other_bot", { group, replyTo }, chats)).toBeUndefined();
  });

  it("is no reply to the bot just because the bot created its topic", () => {
    const chats = new Chats();
    const topic = chats.createTopic(group);
    expect(read("hello", { group, topic }, chats)).toBeUndefined();
    const replyTo = chats.sendMessage({ chat_id: group, message_thread_id: topic, text: "hi" }).message_id;
    expect(read("hello", { group, topic, replyTo }, chats)?.chat.thread).toBe(String(topic));
  });

  it("comes from the chat in whose name it was sent, not from Telegram's stand-in", () => {
    const from = { id: 1087968824, is_bot: true, first_name: "Group", username: "GroupAnonymousBot" };
    const fields = { from, sender_chat: { id: group, type: "supergroup", title: "Team" }, author_signature: "ops" };
    expect(read("/help", { group, fields })?.sender).toEqual({ id: "-100", name: "Team (ops)" });
    expect(read("/help", { group, fields: { ...fields, is_automatic_forward: true } })).toBeUndefined();
  });
});

describe("a message's content", () => {
  it("is ignored when a bot or Telegram itself wrote it", () => {
    expect(read("hi", { fields: { from: { id: 9, is_bot: true, first_name: "Other" } } })).toBeUndefined();
    expect(
      read("", { fields: { message_auto_delete_timer_changed: { message_auto_delete_time: 1 } } }),
    ).toBeUndefined();
  });

  it("shows where a link leads", () => {
    const entities = [
      { type: "text_link", offset: 3, length: 4, url: "https://a.example/x_y" },
      { type: "bold", offset: 3, length: 2 },
    ];
    expect(textOf("😀 this one", { fields: { entities } })).toBe("😀 this (https://a.example/x_y) one");
  });

  it("has a photo's largest size of up to 1,600 px, and its caption", () => {
    expect(read(`${name} what is this?`, { group, media: "photo" })?.parts).toEqual([
      { type: "media", kind: "photo", handle: "photo--100-1", mediaType: "image/jpeg", bytes: 12 },
      { type: "text", text: "what is this?" },
    ]);
    const sizes = [4000, 1700].map((height) => ({ file_id: `${height}`, width: 100, height }));
    expect(read("", { fields: { photo: sizes } })?.parts).toMatchObject([{ handle: "1700" }]);
  });

  it("has what is claimed about its file, cut to what an envelope takes", () => {
    const file = { content: Buffer.alloc(5), name: "😀".repeat(300), mimeType: "x".repeat(300), seconds: 61 };
    expect(Envelope.shape.parts.parse(read("", { media: "audio", file })?.parts)).toMatchObject([
      { kind: "audio", name: "😀".repeat(128), mediaType: "x".repeat(128), bytes: 5, seconds: 61 },
    ]);
  });

  it("brings the file that it replies to, unless it has its own, is a command, or replies to the bot", () => {
    const chats = new Chats();
    const replyTo = chats.userWrites(8, "", { group, media: "photo" }).message_id;
    const mediaOf = (text: string, writing: Writing) =>
      read(text, { group, ...writing }, chats)?.parts.filter(({ type }) => type === "media");
    expect(mediaOf(`${name} what is this?`, { replyTo })).toMatchObject([{ handle: "photo--100-1", quoted: true }]);
    expect(mediaOf("nice", { replyTo })).toBeUndefined();
    expect(mediaOf("/stop", { replyTo })).toEqual([]);
    expect(mediaOf(name, { replyTo, media: "voice" })).toMatchObject([{ kind: "voice" }]);
    const own = chats.sendFile("document", { chat_id: group }, { name: "a", content: Buffer.from("a") });
    expect(mediaOf("thanks", { replyTo: own.message_id })).toEqual([]);
  });

  it.each([
    [{ media: "voice" }, [{ kind: "voice", handle: "voice-7-1", mediaType: "audio/ogg", seconds: 3 }]],
    [{ media: "document" }, [{ kind: "file", handle: "document-7-1", name: "report.pdf" }]],
    [{ media: "document", fields: { animation: { file_id: "gif" } } }, [{ kind: "animation", handle: "gif" }]],
    [{ media: "sticker" }, [{ kind: "sticker", mediaType: "image/webp" }, { text: "👍" }]],
    [{ fields: { poll: { question: "?" } } }, [{ kind: "poll" }]],
    [{ fields: { location: { latitude: 0, longitude: 2.5 } } }, [{ text: "Location: 0, 2.5" }]],
    [{ fields: { contact: { first_name: "A", phone_number: "+1" } } }, [{ text: "Contact: A, +1" }]],
  ])("is kept without any text: %j", (writing, parts) => {
    expect(read("", writing)?.parts).toMatchObject(parts);
  });

  it("always fits an envelope, and loses no word, however its entities overlap", async () => {
    const words = fc.array(fc.constantFrom(name, "/go", `/go${name}`, "word", "😀", " ", "\n", ","), { minLength: 1 });
    const link = fc.record({ offset: fc.nat(40), length: fc.integer({ min: 1, max: 40 }) });
    const property = fc.property(words, fc.array(link), (pieces, spans) => {
      const message = new Chats().userWrites(7, pieces.join(" "), {});
      const links = spans.map((span) => ({ ...span, type: "text_link", url: "U" }));
      const { parts } = readMessage({ ...message, entities: [...(message.entities ?? []), ...links] }, BOT);
      const [{ text }] = Envelope.shape.parts.parse(parts);
      expect(text.split(" (U)")).toHaveLength(spans.length + 1);
      expect(text.replaceAll(" (U)", "").match(/word|😀|\/go/gu)).toEqual(message.text.match(/word|😀|\/go/gu));
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
