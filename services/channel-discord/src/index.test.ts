import { readFileSync } from "node:fs";
import { activities, type Chat, COMMAND_MENU } from "@picofleet/protocol";
import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { accountStarter, sentId, startChannelRig } from "@picofleet/testkit/channel-contract/rig";
import { lacks } from "@picofleet/testkit/channel-harness";
import { FakeDiscord } from "@picofleet/testkit/fake-discord";
import {
  ALICE,
  BOB,
  BOT,
  DM,
  GENERAL,
  MESSAGE_CONTENT,
  PRIVATE_THREAD,
  THREAD,
} from "@picofleet/testkit/fake-discord/channels";
import { hasOracles, oraclePath } from "@picofleet/testkit/oracles";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, it } from "vitest";
import { createChannel } from "./index.ts";
import { sessionWaitMs } from "./login.ts";

const direct: Chat = { kind: "direct", id: DM };
const group: Chat = { kind: "group", id: GENERAL };
const MENTION = `<@${BOT.id}>`;
const SEND = /^POST .*messages$/;
const RECEIPT = /callback$/;

const starter = (discord: FakeDiscord, keys = {}) =>
  accountStarter(createChannel, { type: "discord", token: discord.token, api_root: discord.apiRoot, ...keys });

describeChannelContract("Discord", async () => {
  const discord = await new FakeDiscord().start();
  const channelOf = (chat: Chat) => chat.thread ?? chat.id;
  return {
    start: starter(discord),
    direct,
    group,
    thread: { ...group, thread: THREAD },
    badMarkup: lacks("Discord rejects no markup"),
    say: (chat, text) => discord.say(channelOf(chat), chat.kind === "direct" ? text : `${MENTION} ${text}`),
    chatter: (text) => discord.say(GENERAL, text),
    quote: (quoted, text) => discord.say(DM, text, { replyTo: discord.say(DM, quoted) }),
    redeliver: (_chat, id) => discord.deliver(id),
    echo: (_chat, id) => discord.deliver(id),
    unacknowledged: lacks("The gateway takes no acknowledgements"),
    dropConnections: () => discord.gateway.drop(),
    keepsMissed: true,
    forge: lacks("The gateway has no webhook"),
    shown: (chat) => discord.shown(channelOf(chat)),
    rateLimitNextSend: (seconds) =>
      discord.fail(SEND, [429, { retry_after: seconds }, { "retry-after": `${seconds}` }]),
    cutNextSend: () => discord.fail(SEND, "cut"),
    idempotent: true,
    buttons: {
      press: (chat, label) => ({ senderId: BOB.id, redeliver: discord.press(channelOf(chat), label) }),
      acknowledged: () => discord.callsTo(RECEIPT).filter(({ status }) => status === 204).length,
      hasDeadline: true,
    },
    files: {
      send: (_chat, file) => discord.say(DM, "", { file }),
      downloads: () => discord.downloads,
      shown: () => discord.botMessages(DM).flatMap(({ file, content }) => (file ? { ...file, caption: content } : [])),
      cutNextUpload: () => discord.fail(SEND, "cut"),
    },
  };
});

async function prepare(keys = {}, settings = {}) {
  const discord = Object.assign(await new FakeDiscord().start(), settings);
  return { discord, gateway: discord.gateway, rig: await startChannelRig(starter(discord, keys)) };
}

async function converse(keys = {}, settings = {}) {
  const prepared = await prepare(keys, settings);
  const service = await prepared.rig.start();
  const hello = prepared.discord.say(DM, "hello");
  await expect.poll(() => prepared.rig.state.get("cursors")).toContain(hello);
  return { ...prepared, service, hello };
}

describe("the gateway", () => {
  it("resumes after a restart, with a message that was not stored and one from a chat that it never saw", async () => {
    const { discord, gateway, rig, service } = await converse();
    const confirm = rig.holdRouter();
    discord.say(GENERAL, `${MENTION} keep me`);
    discord.say(GENERAL, "later chatter");
    await expect.poll(rig.texts).toContain("keep me");
    await service.stop();
    await expect.poll(() => gateway.connections).toBe(0);
    confirm();
    discord.say(THREAD, `${MENTION} meanwhile`);
    await rig.start();
    // A cursor is set only by a message that this holder has stored.
    await expect.poll(() => rig.state.get("cursors")).toContain(GENERAL);
    await expect.poll(rig.texts).toContain("meanwhile");
    expect(gateway.identifies).toHaveLength(1);
  });

  it("identifies afresh after three failed resumes, and reads what it missed before what is new", async () => {
    const { discord, gateway, rig } = await converse();
    gateway.trouble = "no-resume";
    gateway.drop();
    discord.say(DM, "missed");
    discord.fail(/^GET .*messages$/, [502]);
    await expect.poll(() => gateway.identifies).toHaveLength(2);
    discord.say(DM, "new");
    await expect.poll(rig.texts).toEqual(["hello", "missed", "new"]);
    expect(gateway.resumes).toBe(3);
  });

  it("reconnects when heartbeats go unanswered, and when it is asked to", async () => {
    const { gateway, rig } = await prepare();
    await rig.start();
    gateway.heartbeatMs = 100;
    gateway.sendRaw('{"op":7,"d":null}');
    await expect.poll(() => gateway.heartbeats).toBeGreaterThan(1);
    const { resumes } = gateway;
    gateway.trouble = "deaf";
    await expect.poll(() => gateway.resumes).toBeGreaterThan(resumes);
    expect(gateway.identifies).toHaveLength(1);
  });

  it("logs an event that it cannot read, and goes on", async () => {
    const { discord, gateway, rig } = await converse();
    gateway.sendRaw("not JSON");
    for (const data of [null, { channel_id: DM }]) gateway.dispatch("MESSAGE_CREATE", () => data);
    gateway.dispatch("INTERACTION_CREATE", () => null);
    discord.say(DM, "after");
    await expect.poll(rig.texts).toEqual(["hello", "after"]);
    expect(rig.logLines.join()).toContain("cannot be read");
    expect(gateway.resumes).toBe(0);
  });
});

describe("history", () => {
  it("gives the last day's messages for the bot, where it was spoken to, once the session has expired", async () => {
    const { discord, gateway, rig } = await prepare();
    const service = await rig.start();
    const daysAgo = (days: number) => ({ at: Date.now() - days * 86_400_000 });
    discord.say(THREAD, `${MENTION} first`, daysAgo(3));
    await expect.poll(() => rig.state.get("cursors")).toContain(THREAD);
    await service.stop();
    gateway.expireSessions();
    discord.say(THREAD, `${MENTION} stale`, daysAgo(2));
    discord.say(THREAD, `${MENTION} one`);
    for (let count = 0; count < 150; count++) discord.say(THREAD, "chatter");
    discord.say(THREAD, `${MENTION} two`);
    await rig.start();
    await expect.poll(rig.texts).toEqual(["first", "one", "two"]);
    expect(rig.received.at(-1).route.chat).toEqual({ ...group, thread: THREAD });
  });

  it("is read for 500 messages at most, and the log says so", async () => {
    const { discord, gateway, rig, service } = await converse();
    await service.stop();
    gateway.expireSessions();
    discord.say(DM, "too far back");
    for (let count = 0; count < 499; count++) discord.say(DM, "own", { author: BOT });
    discord.say(DM, "newest");
    await rig.start();
    await expect.poll(rig.texts).toEqual(["hello", "newest"]);
    expect(rig.logLines.join()).toContain("Only the newest 500");
  });

  it.each(["goes on running", "restarts"])("is asked for again after an outage, if the bot %s", async (then) => {
    const { discord, gateway, rig, service } = await converse();
    await service.stop();
    gateway.expireSessions();
    discord.say(DM, "missed");
    for (let count = 0; count < 4; count++) discord.fail(/^GET .*messages$/, [502]);
    const second = await rig.start();
    discord.say(DM, "new");
    await expect.poll(rig.texts).toContain("new");
    if (then === "restarts") await second.stop().then(rig.start);
    await expect.poll(rig.texts).toContain("missed");
  });

  it("does not hold new messages up where the bot may not read it", async () => {
    const { discord, rig, service } = await converse();
    await service.stop();
    discord.fail(/^GET .*messages$/, [403, { code: 50001, message: "Missing Access" }]);
    await rig.start();
    discord.say(DM, "new");
    await expect.poll(rig.texts).toEqual(["hello", "new"]);
    expect(rig.logLines.join()).toContain("Missing Access");
  });
});

describe("the login", () => {
  it.each([
    ["a wrong token", { token: "wrong.secret.token" }, {}, /401.*channels.tested.token/],
    ["a client secret", { token: "secretWithoutDots" }, {}, /is not a bot token/],
    ["a missing intent", { group_prefixes: ["bot"] }, {}, /Turn on Message Content Intent/],
    ["a day's sessions that are nearly spent", {}, { sessionsPerDay: 20 }, /only 20 more sessions/],
  ])("names the cure for %s, and spends no session", async (_name, keys, settings, detail) => {
    const { gateway, rig } = await prepare(keys, settings);
    const service = await rig.startReplica();
    await expect.poll(() => service.health()).toEqual({ state: "down", detail: expect.stringMatching(detail) });
    expect(gateway.identifies).toEqual([]);
    expect(rig.logLines.join()).not.toMatch(/wrong\.secret|secretWithout/);
  });

  it("never starts all of a day's sessions, however often it is made to try", () => {
    let [remaining, last] = [1000, Number.NEGATIVE_INFINITY];
    for (let now = 0; now < 86_400_000; now += 1000) {
      const limit = { total: 1000, remaining, reset_after: 86_400_000 - now, max_concurrency: 1 };
      if (sessionWaitMs(limit, now - last) === 0) [remaining, last] = [remaining - 1, now];
    }
    expect(remaining).toBeGreaterThanOrEqual(20);
    expect(last).toBeGreaterThan(23 * 3_600_000);
  });
});

describe("messages", () => {
  it("are heard by mention and reply without the privileged intent, and never from a bot", async () => {
    const { discord, gateway, rig } = await converse();
    const own = await sentId(rig.deliver(group, "Tea?"));
    discord.say(GENERAL, `${MENTION} beep`, { author: { ...BOB, bot: true } });
    discord.say(GENERAL, `${MENTION} a thread's name`, { extra: { type: 18 } });
    discord.say(GENERAL, "yes", { replyTo: own });
    discord.say(GENERAL, `<@!${BOT.id}>: ask <@${ALICE.id}> <:wave:123456789012345678>`);
    await expect.poll(rig.texts).toEqual(["hello", "yes", "ask @Alice :wave:"]);
    expect(rig.received.at(-1).sender).toEqual({ id: ALICE.id, name: "Alice", username: "alice" });
    expect(gateway.identifies[0] & MESSAGE_CONTENT).toBe(0);
  });

  it("are heard by prefix with the intent, and a private thread is a group of its own", async () => {
    const { discord, rig } = await converse({ group_prefixes: ["bot"] }, { mayReadContent: true });
    discord.say(PRIVATE_THREAD, "chatter");
    discord.say(PRIVATE_THREAD, "bot, hush");
    await expect.poll(rig.texts).toEqual(["hello", "hush"]);
    expect(rig.received.at(-1).route.chat).toEqual({ kind: "group", id: PRIVATE_THREAD });
  });

  it("bring a voice note, which is nobody's own words once it is forwarded", async () => {
    const { discord, rig } = await converse();
    const attachments = [{ id: "1", url: "u", filename: "voice-message.ogg", content_type: "audio/ogg", size: 1 }];
    const note = { attachments, flags: 1 << 13 };
    discord.say(DM, "", { extra: note });
    discord.say(DM, "", { extra: { message_snapshots: [{ message: { ...note, content: "theirs" } }] } });
    await expect.poll(rig.texts).toEqual(["hello", "", "(forwarded)"]);
    const [own, forwarded] = ["", "theirs"].map((text) =>
      rig.received.findLast((each) => (each.quote?.text ?? "") === text),
    );
    expect(own.parts).toMatchObject([{ kind: "voice" }]);
    expect(own.parts[0].quoted).toBeUndefined();
    expect(forwarded.parts[0]).toMatchObject({ kind: "voice", quoted: true });
  });

  it("give a new address for a file whose address has expired", async () => {
    const { discord, rig } = await converse();
    discord.say(DM, "see", { file: { name: "a.png", type: "image/png", content: Buffer.from("abc") } });
    await expect.poll(rig.texts).toContain("see");
    discord.signature++;
    const [photo] = rig.received.at(-1).parts;
    expect(photo.kind).toBe("photo");
    expect(await rig.download(direct, photo, 1000)).toEqual(Buffer.from("abc"));
  });

  it("go out with mentions and embeds off, and arrive if their preview or their parent is out of reach", async () => {
    const { discord, rig, hello } = await converse();
    discord.fail(SEND, [400, { code: 160002, message: "Cannot reply without permission to read message history" }]);
    await sentId(rig.deliver(direct, "@everyone", { replyTo: hello }));
    await sentId(rig.deliver(direct, "whole", { edit: "123456789012345678", replyTo: "123456789012345679" }));
    expect(discord.shown(DM)).toEqual(["@everyone", "whole"]);
    for (const { body } of discord.callsTo(/^(POST|PATCH) .*messages/)) {
      expect(body).toMatchObject({ allowed_mentions: { parse: [], replied_user: false }, flags: 4 });
    }
  });

  it("are refused for good where the bot may not write, and wait for a bucket that is empty", async () => {
    const { discord, rig } = await converse();
    discord.fail(SEND, [403, { code: 50013, message: "Missing Permissions" }]);
    expect(await rig.deliver(group, "a")).toEqual({
      outcome: "refused",
      reason: "Discord answered 403 (Missing Permissions)",
    });
    discord.fail(SEND, [200, { id: "1" }, { "x-ratelimit-remaining": "0", "x-ratelimit-reset-after": "600" }]);
    await sentId(rig.deliver(direct, "b"));
    expect(await rig.deliver(direct, "c")).toMatchObject({ outcome: "retry" });
    expect(discord.callsTo(SEND)).toHaveLength(2);
  });
});

describe("slash commands", () => {
  it("are published, heard as typed commands, and acknowledged without their text", async () => {
    const { discord, rig } = await converse();
    await expect.poll(() => discord.callsTo(/^PUT/)[0]?.body).toMatchObject(COMMAND_MENU.map(({ name }) => ({ name })));
    discord.command(THREAD, "model", "fast");
    await expect
      .poll(() => discord.callsTo(RECEIPT))
      .toMatchObject([{ body: { type: 4, data: { content: "`/model`" } } }]);
    await expect.poll(rig.texts).toContain("/model fast");
    expect(rig.received.at(-1)).toMatchObject({ route: { chat: { thread: THREAD } }, sender: { name: "Bobby" } });
  });

  it("are left alone if the operator says so", async () => {
    const { discord } = await converse({ slash_commands: false });
    expect(discord.callsTo(/^PUT/)).toEqual([]);
  });
});

it.skipIf(!hasOracles)("makes only requests that Discord's OpenAPI description allows", async () => {
  const { discord, rig, service, hello } = await converse();
  await service.stop();
  await rig.start();
  rig.bus.publish(activities(rig.account, DM), { type: "typing", chat: direct });
  await expect.poll(() => discord.callsTo(/typing/)).toHaveLength(1);
  const edit = await sentId(rig.deliver(direct, "So", { key: undefined }));
  const buttons = [{ label: "Yes", command: "/approve 1" }];
  await sentId(rig.deliver(direct, "So far", { edit, buttons }));
  await sentId(rig.deliver(direct, "May I?", { replyTo: hello, buttons }));
  await sentId(rig.deliverFile(direct, { name: "a.txt", mediaType: "text/plain", content: Buffer.from("a") }));
  discord.press(DM, "Yes");
  discord.command(GENERAL, "status");
  discord.say(GENERAL, `${MENTION} hi`);
  await expect.poll(() => discord.callsTo(/callback$|^GET \/channels\/\d+$/)).toHaveLength(3);

  const spec = JSON.parse(readFileSync(oraclePath("discord-openapi", "openapi.json"), "utf8"));
  const ajv = new Ajv2020({ strict: false, validateFormats: false, code: { optimize: false }, inlineRefs: false });
  ajv.addSchema({ components: spec.components }, "spec");
  const check = (schema, value) => {
    const validate = ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"spec#/')));
    return validate(value) ? [] : validate.errors;
  };
  const operations = new Set();
  for (const { method, path, query, body } of discord.calls) {
    const fits = (template) => new RegExp(`^${template.replace(/\{\w+\}/g, "[^/]+")}$`).test(path);
    const operation = (spec.paths[path] ?? spec.paths[Object.keys(spec.paths).find(fits)])[method.toLowerCase()];
    operations.add(operation.operationId);
    for (const [name, value] of query) {
      const { schema } = operation.parameters.find((each) => each.name === name);
      expect(check(schema, name === "limit" ? Number(value) : value)).toEqual([]);
    }
    if (!body) continue;
    const { schema } = operation.requestBody.content["application/json"];
    expect(check(schema, body), `${method} ${path}`).toEqual([]);
    expect(check(schema, { ...body, content: 5, type: "none" })).not.toEqual([]);
  }
  expect(operations.size).toBe(10);
});
