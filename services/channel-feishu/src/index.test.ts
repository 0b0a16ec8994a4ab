import { sentId, startChannelRig } from "@picofleet/testkit/channel-contract/rig";
import { converse } from "@picofleet/testkit/channel-harness";
import { BOT_MENTION, FEISHU_GROUP } from "@picofleet/testkit/fake-feishu";
import { FEISHU_ALICE } from "@picofleet/testkit/fake-feishu/api";
import { describe, expect, it } from "vitest";
import { feishuHarness } from "./harness.test-support.ts";

const PREVIEW = { key: undefined };

async function start(keys = {}) {
  const harness = await feishuHarness("websocket", keys);
  return { ...(await converse(harness)), fake: harness.fake, chats: harness.fake.chats };
}

describe("sending", () => {
  it("lets no text mention anybody: in a card, a stream, or a plain message", async () => {
    const { rig, chat, chats } = await start();
    const text = '`<at id=all></at>` <AT user_id="all">all</AT>';
    await sentId(rig.deliver(chat, text));
    const edit = await sentId(rig.deliver(chat, "So", PREVIEW));
    await sentId(rig.deliver(chat, text, { ...PREVIEW, edit }));
    chats.rejectsCard = () => true;
    await sentId(rig.deliver(chat, text));
    expect(chats.own(chat).map(({ type }) => type)).toEqual(["interactive", "interactive", "text"]);
    expect(chats.shown(chat).join()).not.toMatch(/<at/i);
    expect(chats.shown(chat).map((each) => each.replaceAll("\u200b", ""))).toEqual([text, text, text]);
  });

  it("fits the text that grows most in JSON into a card", async () => {
    const { rig, chat, chats, abilities } = await start();
    await sentId(rig.deliver(chat, '"'.repeat(abilities.maxLength)));
    expect(chats.own(chat)).toMatchObject([{ type: "interactive" }]);
  });

  it("ends a card's stream with the reply, and goes on if Feishu has ended it first", async () => {
    const { rig, chat, chats } = await start();
    const isStreaming = () => chats.own(chat).map(({ card }) => card?.json.config.streaming_mode);
    const first = await sentId(rig.deliver(chat, "a", PREVIEW));
    const second = await sentId(rig.deliver(chat, "b", PREVIEW));
    await sentId(rig.deliver(chat, "a.", { edit: first }));
    expect(isStreaming()).toEqual([false, true]);
    Object.assign(chats.own(chat)[1]?.card?.json.config ?? {}, { streaming_mode: false });
    await sentId(rig.deliver(chat, "b, later", { ...PREVIEW, edit: second }));
    expect(chats.shown(chat)).toEqual(["a.", "b, later"]);
  });

  it("finishes a card that a replica with a faster clock began", async () => {
    const { rig, chat, chats } = await start();
    const edit = await sentId(rig.deliver(chat, "So", PREVIEW));
    Object.assign(chats.own(chat)[0]?.card ?? {}, { sequence: 3_600_000 });
    expect(await sentId(rig.deliver(chat, "Done", { edit }))).toBe(edit);
    expect(chats.shown(chat)).toEqual(["Done"]);
  });

  it("streams by edits for an app that may not make streaming cards, and says so once", async () => {
    const { rig, chat, chats, fake } = await start();
    fake.forbidden = /cardkit/;
    for (const text of ["one", "two"]) {
      const edit = await sentId(rig.deliver(chat, "So", PREVIEW));
      expect(await sentId(rig.deliver(chat, text, { edit }))).toBe(edit);
    }
    expect(chats.shown(chat)).toEqual(["one", "two"]);
    expect(rig.logLines.filter((line) => line.includes("no streaming card"))).toHaveLength(1);
  });

  it("replaces a preview with a text message when every card is rejected", async () => {
    const { rig, chat, chats } = await start();
    const edit = await sentId(rig.deliver(chat, "So", PREVIEW));
    chats.rejectsCard = () => true;
    const buttons = [{ label: "Yes", command: "/approve 1" }];
    await sentId(rig.deliver(chat, "", { edit, buttons, chunk: { text: "**Done**", plain: "Done" } }));
    expect(chats.own(chat)).toMatchObject([{ type: "text", content: { text: "Done" } }]);
  });

  it("answers a recalled message without quoting it, with a token that it had to renew", async () => {
    const { rig, chat, chats, fake, messageId } = await start();
    chats.find(messageId).deleted = true;
    fake.tokens.clear();
    await sentId(rig.deliver(chat, "**still** here", { replyTo: messageId }));
    expect(chats.own(chat)).toMatchObject([{ type: "interactive", parent: undefined }]);
  });

  it("answers a message that is set to delete itself", async () => {
    const { rig, chat, chats, messageId } = await start();
    chats.find(messageId).selfDestructs = true;
    await sentId(rig.deliver(chat, "**noted**", { replyTo: messageId }));
    expect(chats.own(chat)).toMatchObject([{ type: "interactive", parent: undefined }]);
  });

  it("speaks in the group when a thread's first message was recalled and there is no other way in", async () => {
    const { rig, chats, fake, platform } = await start();
    const thread = platform.thread ?? expect.unreachable();
    const replyTo = fake.say(thread, "remind us");
    chats.find(thread.thread ?? "").deleted = true;
    await sentId(rig.deliver(thread, "I will", { replyTo }));
    await sentId(rig.deliver(thread, "It is time"));
    expect([chats.shown(thread), chats.shown(FEISHU_GROUP)]).toEqual([["I will"], ["It is time"]]);
  });

  it("gives the list of chats the start of a streamed reply", async () => {
    const { rig, chat, chats } = await start();
    const edit = await sentId(rig.deliver(chat, "So", PREVIEW));
    await sentId(rig.deliver(chat, "", { edit, chunk: { text: "**Done**\n\nwith it", plain: "Done\n\nwith it" } }));
    expect(chats.own(chat)[0]?.card?.json.config.summary).toEqual({ content: "Done with it" });
  });

  it("sends a photo as an image, and a voice note as audio with its length", async () => {
    const { rig, chat, chats } = await start();
    const sound = Buffer.alloc(27);
    sound.write("OggS");
    sound.writeBigInt64LE(96_000n, 6);
    const image = Buffer.from("\x89PNG....", "latin1");
    await sentId(rig.deliverFile(chat, { name: "a.png", mediaType: "image/png", content: image }));
    await sentId(rig.deliverFile(chat, { name: "a.ogg", mediaType: "audio/ogg", content: sound, voice: true }));
    expect(chats.own(chat).map(({ type }) => type)).toEqual(["image", "audio"]);
    expect([...chats.files.values()]).toMatchObject([{ content: image }, { content: sound, duration: 2000 }]);
  });
});

describe("receiving", () => {
  it("hears a reply to its own card in a group, but not a mention of somebody else or of everybody", async () => {
    const { rig, fake } = await start();
    const parent_id = await sentId(rig.deliver(FEISHU_GROUP, "It is 42"));
    const mentions = [{ ...BOT_MENTION, id: { open_id: "ou_1mp0570r" } }];
    fake.write(FEISHU_GROUP, "text", { text: "@_user_1 @_all lunch?" }, { mentions });
    fake.write(FEISHU_GROUP, "text", { text: "why?" }, { parent_id });
    await expect.poll(rig.texts).toEqual(["hello", "why?"]);
    expect(rig.received.at(-1)).toMatchObject({
      sender: { name: "Alice" },
      quote: { sender: "Pico", text: "It is 42" },
    });
  });

  it("leaves a group's message with Feishu until it can tell whether that replies to the bot", async () => {
    const { rig, fake } = await start();
    const parent_id = await sentId(rig.deliver(FEISHU_GROUP, "It is 42"));
    fake.failing = /card_msg_content_type/;
    fake.write(FEISHU_GROUP, "text", { text: "why?" }, { parent_id });
    await expect.poll(() => rig.logLines.join()).toContain("Cannot read a message that was replied to");
    fake.failing = undefined;
    await expect.poll(rig.texts).toEqual(["hello", "why?"]);
  });

  it("hears a thread under its own message, though the first look-up of that failed", async () => {
    const { rig, fake } = await start();
    const thread = { ...FEISHU_GROUP, thread: await sentId(rig.deliver(FEISHU_GROUP, "It is 42")) };
    fake.failing = /card_msg_content_type/;
    fake.say(thread, "why?");
    await expect.poll(() => fake.events.unacknowledged.size).toBe(0);
    fake.failing = undefined;
    fake.write(thread, "text", { text: "and then?" });
    await expect.poll(rig.texts).toEqual(["hello", "why?", "and then?"]);
    expect(rig.received.at(-1)?.quote?.text).toBe("It is 42");
  });

  it.each(["a mention", "a prefix"])("quotes a thread's first message once, when called by %s", async (call) => {
    const { rig, fake, platform } = await start({ group_prefixes: ["!"] });
    const thread = platform.thread ?? expect.unreachable();
    for (const [text, quote] of [["sum it up", "the plan"], ["shorter"]] as const) {
      if (call === "a mention") fake.say(thread, text);
      else fake.write(thread, "text", { text: `!${text}` });
      await expect.poll(() => fake.events.unacknowledged.size).toBe(0);
      await expect.poll(rig.texts).toContain(text);
      expect(rig.received.at(-1)?.quote?.text).toBe(quote);
    }
  });

  it("gives the photo of a message that is replied to", async () => {
    const { rig, chat, fake, chats } = await start();
    chats.files.set("img_v3_1", { name: "", type: "message", content: Buffer.from("pixels") });
    const { id } = chats.add({ chat: chat.id, from: FEISHU_ALICE, type: "image", content: { image_key: "img_v3_1" } });
    fake.write(chat, "text", { text: "what is this?" }, { parent_id: id });
    await expect.poll(() => rig.received.at(-1)?.parts[0]).toMatchObject({ kind: "photo", quoted: true });
    const photo = rig.received.at(-1)?.parts.find((part) => part.type === "media") ?? expect.unreachable();
    expect(await rig.download(chat, photo, 100)).toEqual(Buffer.from("pixels"));
  });

  it("keeps the order, and the message, when a look-up hangs", async () => {
    const { rig, chat, fake, messageId } = await start();
    fake.stalled = /card_msg_content_type/;
    fake.write(chat, "text", { text: "one" }, { parent_id: messageId });
    fake.say(chat, "two");
    await expect.poll(rig.texts).toEqual(["hello", "one", "two"]);
  });

  it("names a sender by the end of the id where the app may not read names", async () => {
    const harness = await feishuHarness("websocket");
    harness.fake.forbidden = /contact/;
    const { rig } = await converse(harness);
    expect(rig.received[0]?.sender).toEqual({ id: FEISHU_ALICE, name: "User a11ce0" });
  });

  it("acknowledges and passes over an unreadable event, another kind, and a press on a forwarded card", async () => {
    const { rig, chat, fake } = await start();
    await sentId(rig.deliver(chat, "May I?", { buttons: [{ label: "Yes", command: "/approve 1" }] }));
    fake.events.push(fake.envelope("im.message.receive_v1", {}));
    fake.events.push(fake.envelope("im.message.message_read_v1", {}));
    fake.events.push(fake.pressOf(chat, "Yes", FEISHU_GROUP.id));
    fake.say(chat, "after");
    await expect.poll(() => fake.events.unacknowledged.size).toBe(0);
    await expect.poll(rig.texts).toEqual(["hello", "after"]);
    expect(rig.logLines.join()).toContain("cannot be read");
  });

  it("is down with a wrong secret, and names the cure but not the secret", async () => {
    const rig = await startChannelRig((await feishuHarness("websocket", { app_secret: "wrong-secret" })).start);
    const service = await rig.startReplica();
    const detail = expect.stringMatching(/10014.*app_secret.*is_lark/);
    await expect.poll(() => service.health?.()).toEqual({ state: "down", detail });
    expect(rig.logLines.join()).not.toContain("wrong-secret");
  });
});
