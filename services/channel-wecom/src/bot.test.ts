import { HttpClient } from "@picofleet/channel-kit";
import { type Chat, MEGABYTE } from "@picofleet/protocol";
import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { accountStarter, retried, sentId, startChannelRig } from "@picofleet/testkit/channel-contract/rig";
import { lacks } from "@picofleet/testkit/channel-harness";
import { WECOM_USER } from "@picofleet/testkit/fake-wecom";
import { type FakeWeComBot, startFakeWeComBot, WECOM_GROUP } from "@picofleet/testkit/fake-wecom/bot";
import { testLogger } from "@picofleet/testkit/log";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { readBotMessage } from "./bot-read.ts";
import { createChannel } from "./index.ts";

const direct: Chat = { kind: "direct", id: WECOM_USER };
const group: Chat = { kind: "group", id: WECOM_GROUP };
const starter = (bot: FakeWeComBot, keys = {}) =>
  accountStarter(createChannel, { type: "wecom", ...bot.keys, ...keys });
const text = (content: string) => ({ msgtype: "text", text: { content } });

describeChannelContract("WeCom's bot", async () => {
  const bot = await startFakeWeComBot();
  return {
    start: starter(bot),
    direct,
    group,
    badMarkup: lacks("Any Markdown is taken"),
    chatter: lacks("Only mentions are delivered"),
    echo: lacks("A bot never hears itself"),
    unacknowledged: lacks("It takes no acknowledgement"),
    keepsMissed: lacks("It is not known to keep messages"),
    forge: lacks("A socket has no webhook"),
    say: (chat, said) => bot.userSays(chat.kind === "group" ? `@小助手 ${said}` : said, chat.id),
    quote: (quoted, said) => bot.userSays({ ...text(said), quote: text(quoted) }),
    redeliver: (_chat, id) => bot.redeliver(id),
    dropConnections: bot.dropConnections,
    shown: (chat) => bot.screens.shown(chat.id),
    rateLimitNextSend: () => Object.assign(bot, { nextSend: 846_607 }),
    hidesWait: true,
    cutNextSend: () => Object.assign(bot, { nextSend: "cut" }),
    expireHandles: bot.expireRequests,
    buttons: {
      press(chat, label) {
        const id = bot.userPresses(chat.id, label);
        return { senderId: WECOM_USER, redeliver: () => bot.redeliver(id) };
      },
      acknowledged: () => bot.cardUpdates.length,
      hasDeadline: true,
    },
    files: {
      send: (_chat, { content }) => bot.userSays({ msgtype: "file", file: bot.store(content) }),
      nameless: true,
      downloads: () => bot.downloads,
      shown: () => bot.screens.files,
      cutNextUpload: () => Object.assign(bot, { nextSend: "cut" }),
    },
  };
});

function channelOf(bot: FakeWeComBot, keys = {}) {
  const { secret, ...rest } = { ...bot.keys, ...keys };
  const http = new HttpClient();
  onTestFinished(() => http.close());
  return createChannel({
    account: { ...rest, secret: { reveal: () => secret } },
    http,
    log: testLogger().log,
  } as never);
}

async function converse() {
  const bot = await startFakeWeComBot();
  const rig = await startChannelRig(starter(bot));
  const service = await rig.start();
  bot.userSays("hello");
  await expect.poll(rig.texts).toEqual(["hello"]);
  return { bot, rig, service };
}

describe("WeCom's bot", () => {
  it("streams the first answer to its end, and pushes the rest", async () => {
    const { bot, rig } = await converse();
    const edit = await sentId(rig.deliver(direct, "So", { key: undefined }));
    expect(bot.openStreams()).toBe(1);
    await sentId(rig.deliver(direct, "So far", { edit }));
    expect(await rig.deliver(direct, "More", { key: undefined })).toMatchObject({ outcome: "refused" });
    await sentId(rig.deliver(direct, "More of it"));
    expect(bot.commands).toEqual(["aibot_respond_msg", "aibot_respond_msg", "aibot_send_msg"]);
    expect([bot.screens.shown(), bot.openStreams()]).toEqual([["So far", "More of it"], 0]);
  });

  it("pushes the answer when its stream has run out", async () => {
    const { bot, rig } = await converse();
    const edit = await sentId(rig.deliver(direct, "So", { key: undefined }));
    bot.expireStreams();
    await sentId(rig.deliver(direct, "So far", { edit }));
    expect(bot.screens.shown()).toEqual(["So", "So far"]);
  });

  it("subscribes again when an open socket has lost its subscription, and pushes the answer", async () => {
    const { bot, rig } = await converse();
    bot.forgetSubscriber();
    expect(await rig.deliver(direct, "hi")).toMatchObject({
      outcome: "retry",
      reason: expect.stringMatching("846609"),
    });
    await sentId(retried(() => rig.deliver(direct, "hi")));
    expect([bot.subscriptions, bot.commands]).toEqual([2, ["aibot_send_msg"]]);
  });

  it("shows a rival that keeps evicting it as a conflict", async () => {
    const { bot, service } = await converse();
    bot.evict();
    await expect.poll(() => bot.subscriptions).toBe(2);
    bot.evict();
    const detail = expect.stringContaining("Another program");
    await expect.poll(() => service.health?.()).toEqual({ state: "degraded", detail });
  });

  it("names the keys to check for a wrong secret, and not the secret", async () => {
    const rig = await startChannelRig(starter(await startFakeWeComBot(), { secret: "not-the-secret" }));
    const service = await rig.startReplica();
    const detail = expect.stringMatching(/853000.*Check bot_id and secret/);
    await expect.poll(() => service.health?.()).toEqual({ state: "down", detail });
    expect(rig.logLines.join()).not.toContain("not-the-secret");
  });

  it("has its secret tried without a subscription, which would evict the gateway", async () => {
    const { bot } = await converse();
    const check = (keys) => channelOf(bot, keys).check(new AbortController().signal);
    expect(await check({})).toBe(bot.keys.bot_id);
    await expect(check({ secret: "wrong" })).rejects.toThrow(/853000.*Check bot_id and secret/);
    await expect(check({ bot_id: "wrong" })).rejects.toThrow(/93019.*Check bot_id and secret/);
    expect(await check({ api_root: `${bot.keys.api_root}/moved` })).toMatch(/^not checked.*HTTP 403/);
    expect(bot.subscriptions).toBe(1);
  });

  it("does not end before it has stored what it heard, but reconnects meanwhile", async () => {
    const bot = await startFakeWeComBot();
    const [channel, stopping, stored] = [channelOf(bot), new AbortController(), Promise.withResolvers<void>()];
    const inbox = { accept: vi.fn(() => stored.promise), alive() {} };
    const first = channel.receive(inbox, stopping.signal);
    await expect.poll(() => bot.subscriptions).toBe(1);
    bot.userSays("last words");
    await expect.poll(() => inbox.accept).toHaveBeenCalled();
    bot.dropConnections();
    await first;

    const ended = vi.fn();
    const second = channel.receive(inbox, stopping.signal).finally(ended);
    await expect.poll(() => bot.subscriptions).toBe(2);
    stopping.abort();
    await expect.poll(bot.connections).toBe(0);
    // A round trip, in which the client too has seen the close.
    await channel.check(new AbortController().signal);
    expect(ended).not.toHaveBeenCalled();
    stored.resolve();
    await second;
  });

  it("ends its stream at the next try when WeCom is still busy with the last frame", async () => {
    const { bot, rig } = await converse();
    const edit = await sentId(rig.deliver(direct, "So", { key: undefined }));
    bot.nextSend = 6000;
    await sentId(retried(() => rig.deliver(direct, "So far", { edit })));
    expect([bot.screens.shown(), bot.openStreams()]).toEqual([["So far"], 0]);
  });

  it("keeps a message for a chat in which nobody has written, and says why", async () => {
    const { rig } = await converse();
    const reason = expect.stringMatching(/846607.*nobody in that chat/);
    expect(await rig.deliver(group, "hi")).toMatchObject({ outcome: "retry", reason });
  });

  it("reads on past what is unreadable, and takes voice, mixed and quoted content", async () => {
    const { bot, rig } = await converse();
    const content = Buffer.alloc(64, "a picture");
    const image = { msgtype: "image", image: bot.store(content) };
    bot.sendRaw("{");
    bot.userSays({ msgtype: "mixed", mixed: { msg_item: [null] } });
    bot.userSays({ msgtype: "event", event: { eventtype: "enter_chat" } });
    bot.userSays({ msgtype: "voice", voice: { content: "明天几点开会" } });
    bot.userSays({ msgtype: "mixed", mixed: { msg_item: [text("the same?"), image] }, quote: image });
    await expect.poll(rig.texts).toEqual(["hello", "明天几点开会", "the same?"]);
    const photos = rig.received.at(-1)?.parts.filter((part) => part.type === "media") ?? [];
    expect(photos.map(({ kind, quoted }) => [kind, quoted])).toEqual([
      ["photo", undefined],
      ["photo", true],
    ]);
    for (const photo of photos) expect(await rig.download(direct, photo, MEGABYTE)).toEqual(content);
    expect(bot.subscriptions).toBe(1);
  });

  it.each([
    ["@Pico\u2005/new", undefined, "/new"],
    ["@Pico mail a@b.cn", undefined, "mail a@b.cn"],
    ["@Pico", undefined, "@Pico"],
    ["@Ana ask @Pico", undefined, "@Ana ask @Pico"],
    ["@Pico Bot ask @Ana", "Pico Bot", "ask @Ana"],
    ["@Picot ask @Pico", "Pico", "@Picot ask @Pico"],
  ])("hears %j, under the name %s, as %j", (said, name, heard) => {
    const message = { msgid: "1", chatid: "g", from: { userid: "u" }, ...text(said) };
    expect(readBotMessage(message, name)?.parts).toEqual([{ type: "text", text: heard }]);
  });
});
