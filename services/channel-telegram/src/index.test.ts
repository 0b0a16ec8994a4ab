import { activities, type Chat, COMMAND_MENU, MEGABYTE, parseCommand } from "@picofleet/protocol";
import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { accountStarter, sentId, startChannelRig, WEBHOOK_PATH } from "@picofleet/testkit/channel-contract/rig";
import { type ChannelHarness, lacks } from "@picofleet/testkit/channel-harness";
import { type FakeTelegram, startFakeTelegram } from "@picofleet/testkit/fake-telegram";
import { departuresFromSpec } from "@picofleet/testkit/fake-telegram/spec";
import { hasOracles } from "@picofleet/testkit/oracles";
import { freePorts } from "@picofleet/testkit/ports";
import { describe, expect, it } from "vitest";
import { createChannel } from "./index.ts";

const USER = 7;
const GROUP = -1001234567890;
const direct: Chat = { kind: "direct", id: String(USER) };
const group: Chat = { kind: "group", id: String(GROUP) };

function starter(telegram: FakeTelegram, token = telegram.token) {
  return accountStarter(createChannel, { type: "telegram", token, api_root: telegram.url });
}

async function onWebhook(telegram: FakeTelegram, path = "") {
  const [port] = await freePorts(1);
  const public_url = `http://127.0.0.1:${port}${path}`;
  const keys = { type: "telegram", mode: "webhook", token: telegram.token, api_root: telegram.url } as const;
  const start = accountStarter(createChannel, { ...keys, group_prefixes: ["!"] }, { port, public_url });
  return { start, url: public_url + WEBHOOK_PATH };
}

describeChannelContract("Telegram, polled,", async () => harnessOf(await startFakeTelegram()));

describeChannelContract("Telegram, by webhook,", async () => {
  const telegram = await startFakeTelegram();
  const { start, url } = await onWebhook(telegram);
  async function forge(text: string) {
    const from = { id: USER, is_bot: false, first_name: "A" };
    const message = { message_id: 99, date: 1, from, chat: { id: USER, type: "private" }, text };
    const headers = { "x-telegram-bot-api-secret-token": "guessed" };
    return (await fetch(url, { method: "POST", headers, body: JSON.stringify({ update_id: 1, message }) })).status;
  }
  return { ...harnessOf(telegram), start, forge };
});

function harnessOf(telegram: FakeTelegram): ChannelHarness {
  const topicOf = (chat: Chat) => (chat.thread ? Number(chat.thread) : undefined);
  return {
    start: starter(telegram),
    direct,
    group,
    thread: { ...group, thread: String(telegram.createTopic(GROUP)) },
    badMarkup: "<b>never closed",
    say: (chat, text) =>
      String(
        chat.kind === "direct"
          ? telegram.userSays(USER, text)
          : telegram.userSays(USER, `@${telegram.bot.username} ${text}`, { group: GROUP, topic: topicOf(chat) }),
      ),
    chatter: (text) => telegram.userSays(USER, text, { group: GROUP }),
    redeliver: (chat, messageId) => telegram.redeliver(Number(chat.id), Number(messageId)),
    echo: (chat, messageId) => telegram.redeliver(Number(chat.id), Number(messageId)),
    quote: (quoted, text) => telegram.userSays(USER, text, { replyTo: telegram.userSays(USER, quoted) }),
    dropConnections: telegram.dropConnections,
    keepsMissed: true,
    forge: lacks("Polling has no webhook"),
    unacknowledged: telegram.unconfirmed,
    shown: (chat) =>
      telegram.botMessages(Number(chat.id)).flatMap(({ topic, text }) => (topic === topicOf(chat) ? text : [])),
    rateLimitNextSend: (retryAfter) => telegram.fail("sendMessage", { type: "rate-limit", retryAfter }),
    cutNextSend: () => telegram.fail("sendMessage", { type: "reset" }),
    buttons: {
      press(chat, label) {
        const id = telegram.userPresses(8, Number(chat.id), label);
        return { senderId: "8", redeliver: () => telegram.redeliverPress(id) };
      },
      acknowledged: () => telegram.callsTo("answerCallbackQuery").filter(({ result }) => result).length,
    },
    files: {
      send: (_chat, file) => telegram.userSays(USER, "", { media: "document", file }),
      downloads: () => telegram.callsTo("getFile").length,
      shown: (chat) => telegram.sentFiles(Number(chat.id)),
      cutNextUpload: () => telegram.fail("sendDocument", { type: "reset" }),
    },
  };
}

describe("Telegram's webhook", () => {
  it("hears all of an album in a group if its caption mentions the bot or has a prefix", async () => {
    const telegram = await startFakeTelegram();
    const rig = await startChannelRig((await onWebhook(telegram)).start);
    await rig.start();
    for (const [album, caption] of [
      ["other", "lunch"],
      ["other", ""],
      ["ours", `@${telegram.bot.username} look`],
      ["ours", ""],
      ["prefixed", "!see"],
      ["prefixed", ""],
    ]) {
      telegram.userSays(USER, caption, { group: GROUP, media: "photo", fields: { media_group_id: album } });
    }
    await expect.poll(telegram.unconfirmed).toBe(0);
    expect(rig.texts()).toEqual(["look", "", "see", ""]);
    if (hasOracles) expect(departuresFromSpec(telegram.calls)).toEqual([]);
  });

  it("is removed when the account goes back to polling, and no message is lost", async () => {
    const telegram = await startFakeTelegram();
    let { start } = await onWebhook(telegram);
    const rig = await startChannelRig((options) => start(options));
    await (await rig.start()).stop();
    telegram.userSays(USER, "meanwhile");
    start = starter(telegram);
    await rig.start();
    await expect.poll(rig.texts).toEqual(["meanwhile"]);
  });

  it("is degraded while Telegram cannot get through to it", async () => {
    const telegram = await startFakeTelegram();
    const rig = await startChannelRig((await onWebhook(telegram, "/wrong")).start);
    telegram.userSays(USER, "hello");
    const first = await rig.startReplica();
    await expect.poll(() => telegram.callsTo("getWebhookInfo")).not.toEqual([]);
    await first.stop();
    const service = await rig.startReplica();
    await expect
      .poll(service.health)
      .toEqual({ state: "degraded", detail: expect.stringMatching(/cannot reach.*public_url/) });
  });

  it.each([
    [{}, /set webhooks\.public_url/],
    [{ public_url: "http://bot.example" }, /must be a public HTTPS address/],
  ])("names the cure for the address %o", async (webhooks, cure) => {
    const { token, url: api_root } = await startFakeTelegram();
    const start = accountStarter(createChannel, { type: "telegram", mode: "webhook", token, api_root }, webhooks);
    const service = await (await startChannelRig(start)).startReplica();
    await expect.poll(service.health).toEqual({ state: "down", detail: expect.stringMatching(cure) });
  });
});

it("gives Telegram a menu whose every entry is a command", async () => {
  const { telegram } = await converse();
  await expect.poll(() => telegram.callsTo("setMyCommands")).toMatchObject([{ result: true }]);
  const menu = telegram
    .callsTo("setMyCommands")[0]
    .params.commands.map(({ command }) => parseCommand(`/${command}`)?.command);
  expect(menu).toEqual(COMMAND_MENU.map(({ name }) => name));
});

async function converse() {
  const telegram = await startFakeTelegram();
  const rig = await startChannelRig(starter(telegram));
  const service = await rig.start();
  const messageId = telegram.userSays(USER, "hello");
  await expect.poll(telegram.unconfirmed).toBe(0);
  return { telegram, rig, service, messageId };
}

describe("files on Telegram", () => {
  const jpeg = (bytes = 10) => Buffer.alloc(bytes).fill("\xff\xd8\xff", 0, 3, "latin1");

  it.each([
    ["photo", { mediaType: "image/jpeg", content: jpeg() }, ["sendPhoto"]],
    ["document", { mediaType: "image/jpeg", content: Buffer.from("damaged") }, ["sendPhoto", "sendDocument"]],
    ["document", { mediaType: "image/jpeg", content: jpeg(10 * MEGABYTE + 1) }, ["sendDocument"]],
    ["document", { mediaType: "image/gif", content: Buffer.from("GIF89a") }, ["sendDocument"]],
    ["voice", { mediaType: "audio/ogg", content: Buffer.from("OggS"), voice: true }, ["sendVoice"]],
  ])("go out as a %s in case %#", async (kind, file, methods) => {
    const { telegram, rig, messageId } = await converse();
    await sentId(rig.deliverFile(direct, { name: 'a;"b"\r\n.x', ...file }, "<b>Look</b>", { replyTo: `${messageId}` }));
    expect(telegram.botMessages(USER)).toMatchObject([
      { text: "Look", replyTo: messageId, file: { kind, name: "a__b___.x" } },
    ]);
    expect(telegram.calls.filter(({ upload }) => upload).map(({ method }) => method)).toEqual(methods);
    if (hasOracles) expect(departuresFromSpec(telegram.calls)).toEqual([]);
  });

  it("go out as a document to somebody who takes no voice notes", async () => {
    const { telegram, rig } = await converse();
    telegram.fail("sendVoice", { type: "error", code: 400, description: "Bad Request: VOICE_MESSAGES_FORBIDDEN" });
    await sentId(rig.deliverFile(direct, { name: "a.ogg", mediaType: "audio/ogg", content: jpeg(), voice: true }));
    expect(telegram.sentFiles(USER)).toMatchObject([{ kind: "document" }]);
  });

  it("are refused for good if a proxy finds them too large", async () => {
    const { telegram, rig } = await converse();
    telegram.fail("sendDocument", { type: "error", code: 413 });
    const result = await rig.deliverFile(direct, { name: "a", mediaType: "text/plain", content: jpeg() });
    expect(result).toMatchObject({ outcome: "refused", reason: expect.stringContaining("too large") });
  });

  it("come in up to Telegram's own limit, and no failure shows the token", async () => {
    const { telegram, rig } = await converse();
    const fetch = (claimedBytes: number) => {
      const id = telegram.userSays(USER, "", { media: "document", file: { content: jpeg(), claimedBytes } });
      return rig.download(direct, { kind: "file", handle: `document-${USER}-${id}` }, 50 * MEGABYTE);
    };
    expect(await fetch(21 * MEGABYTE)).toEqual({ status: "too-large", maxBytes: 20 * MEGABYTE });
    telegram.fail("download", { type: "reset" });
    const cut = await fetch(10);
    expect(cut).toMatchObject({ status: "retry" });
    expect(JSON.stringify(cut)).not.toContain(telegram.token);
  });
});

describe("sending to Telegram", () => {
  it("sends without the quote when the quoted message was deleted", async () => {
    const { telegram, rig, messageId } = await converse();
    await sentId(rig.deliver(direct, "quoting", { replyTo: String(messageId) }));
    telegram.deleteMessage(USER, messageId);
    await sentId(rig.deliver(direct, "alone", { replyTo: String(messageId) }));
    expect(telegram.botMessages(USER).map(({ replyTo }) => replyTo)).toEqual([messageId, undefined]);
  });

  it("leaves a deleted preview deleted, and sends the reply as a new message", async () => {
    const { telegram, rig } = await converse();
    const edit = await sentId(rig.deliver(direct, "So", { key: undefined }));
    telegram.deleteMessage(USER, Number(edit));
    expect(await rig.deliver(direct, "So far", { key: undefined, edit })).toMatchObject({ outcome: "refused" });
    expect(await sentId(rig.deliver(direct, "Done", { edit }))).not.toBe(edit);
    expect(telegram.shown(USER)).toEqual(["Done"]);
  });

  it("falls back to plain text when the markup alone is too long", async () => {
    const { telegram, rig } = await converse();
    const text = `<a href="https://a.example/${"x".repeat(40_000)}">link</a>`;
    await sentId(rig.deliver(direct, "", { chunk: { text, plain: "link" } }));
    expect(telegram.shown(USER)).toEqual(["link"]);
  });

  it("follows a group that has become a supergroup", async () => {
    const { telegram, rig } = await converse();
    const replyTo = String(telegram.userSays(USER, "/help", { group: -5 }));
    const edit = await sentId(rig.deliver({ kind: "group", id: "-5" }, "So", { key: undefined }));
    telegram.migrate(-5, GROUP);
    await sentId(rig.deliver({ kind: "group", id: "-5" }, "Done", { replyTo, edit }));
    expect(telegram.shown(GROUP)).toEqual(["Done"]);
  });

  it("tells what is worth another attempt from what is hopeless", async () => {
    const { telegram, rig } = await converse();
    for (const [code, description, outcome] of [
      [502, undefined, "retry"],
      [403, undefined, "retry"],
      [200, undefined, "unknown"],
      [500, "Internal Server Error", "retry"],
      [401, "Unauthorized", "retry"],
      [403, "Forbidden: bot was blocked by the user", "refused"],
      [400, `Bad Request: /bot${telegram.token}/`, "refused"],
    ] as const) {
      telegram.fail("sendMessage", { type: "error", code, description });
      const result = await rig.deliver(direct, "a", { key: "same" });
      expect([code, result.outcome]).toEqual([code, outcome]);
      expect(JSON.stringify([result, rig.logLines])).not.toContain(telegram.token);
    }
    expect(await rig.deliver({ ...direct, thread: "99" }, "a")).toMatchObject({ outcome: "refused" });
    expect(await rig.deliver(direct, "a".repeat(4097))).toMatchObject({ outcome: "refused" });
    await sentId(rig.deliver(direct, "at last", { key: "same" }));
    expect(telegram.shown(USER)).toEqual(["at last"]);
  });

  it.skipIf(!hasOracles)("makes only calls that the published Bot API describes", async () => {
    const { telegram, rig } = await converse();
    const topic = telegram.createTopic(GROUP);
    const chat = { ...group, thread: String(topic) };
    rig.bus.publish(activities(rig.account, chat.id), { type: "typing", chat });
    const edit = await sentId(rig.deliver(chat, "a", { replyTo: String(topic) }));
    await sentId(rig.deliver(chat, "b", { edit }));
    await sentId(rig.deliver(chat, "c", { buttons: [{ label: "Yes", command: "/approve 1" }] }));
    telegram.userPresses(USER, GROUP, "Yes");
    await expect.poll(() => new Set(telegram.calls.map(({ method }) => method)).size).toBe(7);
    expect(departuresFromSpec(telegram.calls)).toEqual([]);
    expect(telegram.calls.filter(({ refused }) => refused)).toEqual([]);
  });
});

describe("a Telegram account in trouble", () => {
  it.each([
    ["a revoked token", "1:revoked-secret", /401.*channels\.tested\.token.*@BotFather/],
    ["a token of the wrong shape", "bot1:revoked-secret", /channels\.tested\.token is not a bot token/],
    ["a token whose variable is not set", "${TELEGRAM_TOKEN}", /TELEGRAM_TOKEN/],
  ])("is down with %s, and says so once", async (_, token, cure) => {
    const rig = await startChannelRig(starter(await startFakeTelegram(), token));
    const service = await rig.startReplica();
    await expect.poll(service.health).toEqual({ state: "down", detail: expect.stringMatching(cure) });
    expect(rig.logLines).toEqual([expect.stringMatching(cure)]);
    expect(await rig.deliver(direct, "a")).toMatchObject({ outcome: "retry" });
    expect(rig.logLines.join()).not.toContain("revoked-secret");
  });

  it("takes a token that was saved with its line ending", async () => {
    const telegram = await startFakeTelegram();
    const service = await (await startChannelRig(starter(telegram, `${telegram.token}\r\n`))).start();
    expect(service.health().detail).toContain("last heard");
  });

  it("names the cure for a webhook, and leaves the webhook alone", async () => {
    const telegram = await startFakeTelegram();
    const body = JSON.stringify({ url: "https://bot.example/hook" });
    await fetch(`${telegram.url}/bot${telegram.token}/setWebhook`, { method: "POST", body });
    const service = await (await startChannelRig(starter(telegram))).startReplica();
    await expect.poll(service.health).toEqual({ state: "down", detail: expect.stringContaining("deleteWebhook") });
    expect(telegram.callsTo("deleteWebhook")).toEqual([]);
  });

  it("is degraded while another installation polls with its token", async () => {
    const { telegram, service } = await converse();
    await (await startChannelRig(starter(telegram))).startReplica();
    await expect
      .poll(service.health)
      .toEqual({ state: "degraded", detail: expect.stringContaining("Another program") });
  });

  it("is degraded while Telegram fails, and then catches up", async () => {
    const { telegram, rig, service } = await converse();
    const recover = telegram.fail("getUpdates", { type: "error", code: 502 }, Number.POSITIVE_INFINITY);
    telegram.dropConnections();
    await expect.poll(service.health).toMatchObject({ state: "degraded" });
    telegram.userSays(USER, "meanwhile");
    recover();
    await expect.poll(rig.texts).toEqual(["hello", "meanwhile"]);
    expect(service.health().state).toBe("ok");
  });
});
