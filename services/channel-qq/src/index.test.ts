import { readFileSync } from "node:fs";
import type { Chat } from "@picofleet/protocol";
import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { accountStarter, sentId, startChannelRig, WEBHOOK_PATH } from "@picofleet/testkit/channel-contract/rig";
import { lacks } from "@picofleet/testkit/channel-harness";
import { startEcho } from "@picofleet/testkit/fake-proxy";
import { BAD_MARKDOWN, FakeQq } from "@picofleet/testkit/fake-qq";
import { ALICE, BOB, GROUP } from "@picofleet/testkit/fake-qq/events";
import { hasOracles, oraclePath } from "@picofleet/testkit/oracles";
import { freePorts } from "@picofleet/testkit/ports";
import { describe, expect, it } from "vitest";
import { createChannel } from "./index.ts";

const direct: Chat = { kind: "direct", id: ALICE };
const group: Chat = { kind: "group", id: GROUP };

async function prepare(keys = {}) {
  const qq = await new FakeQq().start();
  const [port] = await freePorts(1);
  if (keys.mode === "webhook") qq.webhookUrl = `http://127.0.0.1:${port}${WEBHOOK_PATH}`;
  return { qq, start: accountStarter(createChannel, { type: "qq", ...qq.account, ...keys }, { port }) };
}

const eventOf = (content: string) => ({
  op: 0,
  t: "C2C_MESSAGE_CREATE",
  d: { id: "made-up", author: { user_openid: ALICE }, content },
});

for (const mode of ["websocket", "webhook"]) {
  describeChannelContract(`QQ by ${mode}`, async () => {
    const { qq, start } = await prepare({ mode, buttons: true });
    const isWebhook = mode === "webhook";
    const hasDeadline = isWebhook || undefined;
    return {
      start,
      direct,
      group,
      badMarkup: BAD_MARKDOWN,
      say: (chat, text) => qq.say(chat.id, text),
      chatter: (text) => qq.say(GROUP, text, {}, "GROUP_MESSAGE_CREATE"),
      quote: (content, text) => qq.say(ALICE, text, { message_type: 103, msg_elements: [{ content }] }),
      redeliver: (_chat, id) => qq.redeliver(id),
      echo: (chat) => qq.say(chat.id, "echo", { author: { user_openid: BOB, bot: true } }),
      unacknowledged: isWebhook ? () => qq.unacknowledged : lacks("The gateway takes no acknowledgements"),
      hasDeadline,
      dropConnections: () => qq.gateway.drop(),
      keepsMissed: true,
      forge: isWebhook
        ? async (text) => (await qq.post(eventOf(text), { secret: "another" })).status
        : lacks("The gateway has no webhook"),
      shown: (chat) => qq.shown(chat.id),
      rateLimitNextSend: () => qq.faults.push([400, { code: 40034100 }]),
      hidesWait: true,
      cutNextSend: () => qq.faults.push("cut"),
      idempotent: true,
      expireHandles: () => qq.anchors.clear(),
      buttons: {
        press(chat, label) {
          const buttons = qq.sent.flatMap(({ keyboard }) => keyboard?.content.rows[0].buttons ?? []);
          const id = qq.press(chat.id, buttons.findLast(({ render_data }) => render_data.label === label).action.data);
          return { senderId: chat.kind === "group" ? BOB : ALICE, redeliver: () => qq.redeliver(id) };
        },
        acknowledged: () => qq.acknowledgedPresses.size,
        hasDeadline,
      },
      files: {
        send(chat, { name: filename, content, claimedBytes: size = content.length }) {
          qq.say(chat.id, "", { attachments: [{ content_type: "file", filename, size, url: qq.host(content) }] });
        },
        downloads: () => qq.downloads,
        shown: () => qq.sent.flatMap(({ file, text }) => (file ? { ...file, caption: text.trim() } : [])),
        cutNextUpload: () => qq.faults.push("cut"),
      },
    };
  });
}

async function converse(keys = {}) {
  const { qq, start } = await prepare(keys);
  const rig = await startChannelRig(start);
  const service = await rig.start();
  const hello = qq.say(ALICE, "hello");
  await expect.poll(rig.texts).toEqual(["hello"]);
  return { qq, rig, service, hello };
}

describe("replies", () => {
  it("carry the msg_id with a msg_seq for each chunk, and speak first once those are used up", async () => {
    const { qq, rig, hello } = await converse();
    for (const text of "abcde") await sentId(rig.deliver(direct, text));
    expect(qq.sent.map(({ msg_id }) => msg_id)).toEqual([hello, hello, hello, hello, undefined]);
    expect(new Set(qq.sent.map(({ msg_seq }) => msg_seq)).size).toBe(5);
  });

  it("are open for an hour in a direct chat, and for five minutes in a group", async () => {
    const { qq, rig } = await converse();
    qq.say(GROUP, "hi", { timestamp: "2026-01-01T08:00:00+08:00" });
    await expect.poll(rig.texts).toHaveLength(2);
    expect(rig.received[0].handle.expiresAt - rig.received[0].sentAt).toBe(3_600_000);
    expect(rig.received.at(-1).handle.expiresAt).toBe(Date.parse("2026-01-01T00:05:00Z"));
  });

  it("show once when they are retried after a newer message, or by the next holder", async () => {
    const { qq, rig, service } = await converse();
    qq.faults.push("cut");
    expect(await rig.deliver(direct, "one", { key: "1" })).toMatchObject({ outcome: "unknown" });
    qq.say(ALICE, "newer");
    await expect.poll(rig.texts).toContain("newer");
    await sentId(rig.deliver(direct, "one", { key: "1" }));
    await sentId(rig.deliver(direct, "two", { key: "2" }));
    await service.stop();
    await rig.start();
    await sentId(rig.deliver(direct, "two", { key: "2" }));
    expect(qq.shown(ALICE)).toEqual(["one", "two"]);
  });

  it("are refused for good, with the reason, when they are late and the bot may not speak first", async () => {
    const { qq, rig } = await converse();
    qq.anchors.clear();
    qq.allows.speakingFirst = false;
    const reason = expect.stringMatching(/40034105.*had to speak first/);
    expect(await rig.deliver(direct, "late")).toEqual({ outcome: "refused", reason });
  });

  it("arrive without links that QQ refuses, and mention nobody", async () => {
    const { qq, rig } = await converse();
    qq.allows.links = false;
    await sentId(
      rig.deliver(direct, "See [this](https://a.example/b_(c)) or https://a.example，<qqbot-at-everyone />"),
    );
    expect(qq.shown(ALICE)).toEqual(["See this (link removed) or (link removed)，<\u200bqqbot-at-everyone />"]);
    expect(rig.logLines.join()).toContain("message URL settings");
  });

  it.each([
    [500, 40034012],
    [400, 40034999],
  ])("arrive as plain text when Markdown is refused with status %i and code %i", async (status, code) => {
    const { qq, rig, hello } = await converse();
    qq.faults.push([status, { code }]);
    await sentId(rig.deliver(direct, "", { chunk: { text: "**hi**", plain: "hi" } }));
    expect(qq.sent).toMatchObject([{ msg_type: 0, content: "hi", msg_id: hello }]);
  });

  it("get a new access token when the old one is revoked, as does the socket", async () => {
    const { qq, rig } = await converse({ markdown: false });
    qq.token = "access-token-2";
    await sentId(rig.deliver(direct, "*plain*"));
    expect(qq.sent).toMatchObject([{ msg_type: 0, content: "*plain*" }]);
    qq.token = "access-token-3";
    qq.gateway.drop(4004);
    qq.say(ALICE, "again");
    await expect.poll(rig.texts).toContain("again");
  });
});

describe("messages", () => {
  it("spell out mentions and emoji, and give a voice note as WAV", async () => {
    const { qq, rig } = await converse();
    const mentions = [
      { id: "SELF", is_you: true },
      { member_openid: BOB, nickname: "Bob" },
    ];
    const face = `<faceType=1,faceId="14",ext="${Buffer.from('{"text":"微笑"}').toString("base64")}">`;
    const attachments = [{ content_type: "voice", url: "//a.example/silk", voice_wav_url: "//a.example/wav" }];
    qq.deliver({ t: "C2C_MESSAGE_CREATE", id: "unreadable", d: null });
    qq.say(GROUP, `<@SELF> ask <@${BOB}> ${face}`, { mentions, attachments }, "GROUP_MESSAGE_CREATE");
    await expect.poll(rig.texts).toEqual(["hello", "ask @Bob [微笑]"]);
    expect(rig.received.at(-1).parts[0]).toMatchObject({ kind: "voice", handle: "https://a.example/wav" });
    expect(rig.logLines.join()).toContain("cannot be read");
  });

  it("give QQ's transcript for a voice note that has no WAV", async () => {
    const { qq, rig } = await converse();
    const attachments = [{ content_type: "voice", url: "//a.example/silk", asr_refer_text: "明天几点开会" }];
    qq.say(ALICE, "", { attachments });
    await expect.poll(rig.texts).toHaveLength(2);
    expect(rig.received.at(-1).parts).toEqual([{ type: "text", text: "明天几点开会" }]);
  });

  it("bring no file from a private address", async () => {
    const { rig } = await converse();
    const server = await startEcho();
    expect(await rig.download(direct, { kind: "file", handle: server.url }, 1000)).toMatchObject({ status: "refused" });
    expect(server.requests).toBe(0);
  });
});

describe("the login", () => {
  it.each([
    ["a wrong secret", { app_secret: "mistyped" }, /100016.*channels.tested.app_id and app_secret/],
    ["buttons that were not granted", { buttons: true }, /4014.*channels.tested.buttons/],
  ])("names the cure for %s", async (_name, keys, detail) => {
    const { qq, start } = await prepare(keys);
    qq.allows.buttons = false;
    const service = await (await startChannelRig(start)).startReplica();
    await expect.poll(() => service.health()).toEqual({ state: "down", detail: expect.stringMatching(detail) });
  });
});

describe("the webhook", () => {
  it.skipIf(!hasOracles)("answers the address check as QQ's own example does", async () => {
    const { secret, signature, ...d } = JSON.parse(readFileSync(oraclePath("signature-vectors", "qq.json"), "utf8"));
    const { qq, start } = await prepare({ mode: "webhook", app_secret: secret });
    await (await startChannelRig(start)).startReplica();
    const ask = async () => (await qq.post({ op: 13, d })).json();
    await expect.poll(ask).toEqual({ plain_token: d.plain_token, signature });
  });

  it("signs no event that poses as an address check, and refuses an old one", async () => {
    const { qq, rig } = await converse({ mode: "webhook" });
    const event = JSON.stringify(eventOf("forged"));
    for (const d of [{ event_ts: "1", plain_token: event }, { event_ts: `1${event}`, plain_token: "a" }, null]) {
      expect((await qq.post({ op: 13, d })).status).toBe(400);
    }
    expect((await qq.post(eventOf("old"), { at: Date.now() - 7_200_000 })).status).toBe(401);
    expect((await qq.post(eventOf("new"))).status).toBe(200);
    await expect.poll(rig.texts).toEqual(["hello", "new"]);
  });
});
