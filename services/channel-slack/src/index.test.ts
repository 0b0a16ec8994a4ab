import { readFileSync } from "node:fs";
import { type ChannelContext, HttpClient } from "@picofleet/channel-kit";
import { activities, type Chat, MEGABYTE } from "@picofleet/protocol";
import { accountStarter, sentId, startChannelRig, WEBHOOK_PATH } from "@picofleet/testkit/channel-contract/rig";
import { FakeSlack, slackManifest } from "@picofleet/testkit/fake-slack";
import { SLACK } from "@picofleet/testkit/fake-slack/workspace";
import { testLogger } from "@picofleet/testkit/log";
import { hasOracles, oraclePath } from "@picofleet/testkit/oracles";
import { freePorts } from "@picofleet/testkit/ports";
import { Ajv } from "ajv";
import { describe, expect, it, onTestFinished } from "vitest";
import { isSigned } from "./events-api.ts";
import { createChannel } from "./index.ts";
import { EVENTS } from "./receiver.ts";
import { SCOPES } from "./web-api.ts";

const direct: Chat = { kind: "direct", id: SLACK.direct };
const group: Chat = { kind: "group", id: SLACK.channel };
const BOT = `<@${SLACK.bot}>`;
const oracle = (...path: string[]) => JSON.parse(readFileSync(oraclePath(...path), "utf8"));

async function setUp(keys: { mode?: string; [key: string]: unknown } = {}) {
  const [port] = await freePorts(1);
  const slack = await FakeSlack.start(keys.mode ? `http://127.0.0.1:${port}${WEBHOOK_PATH}` : undefined);
  const secrets = { bot_token: slack.botToken, app_token: slack.appToken, signing_secret: slack.events.signingSecret };
  const account = { type: "slack" as const, api_root: `${slack.url}/api`, ...secrets, ...keys };
  const rig = await startChannelRig(accountStarter(createChannel, account, { port }));
  return { slack, rig, service: await rig.start() };
}

/** A thread that a mention has started. */
async function inThread(keys = {}) {
  const { slack, rig, service } = await setUp(keys);
  const chat = { ...group, thread: slack.say(group, `${BOT} hello`) };
  await expect.poll(rig.texts).toEqual(["hello"]);
  return {
    slack,
    rig,
    service,
    chat,
    preview: (text: string, edit?: string) => sentId(rig.deliver(chat, text, { key: undefined, edit })),
    methods: () => slack.calls.flatMap(({ method }) => (method.startsWith("chat.") ? method.slice(5) : [])),
  };
}

describe("hearing", () => {
  it("gives both events of a mention one id and one thread", async () => {
    const { slack, rig, chat } = await inThread();
    await expect.poll(() => slack.events.pending.size).toBe(0);
    await expect.poll(() => rig.received.length).toBeGreaterThan(1);
    const same = { messageId: chat.thread, receiver: SLACK.bot, route: { chat }, sender: { name: "Ada" } };
    for (const envelope of rig.received) expect(envelope).toMatchObject(same);
  });

  it("follows its own thread without a mention, also as the next holder, and no other thread", async () => {
    const { slack, rig, chat, service } = await inThread();
    await service.stop();
    await rig.start();
    slack.say({ ...group, thread: slack.say(group, "lunch?") }, "yes");
    slack.say(chat, `<@${SLACK.bob}> look at this`);
    slack.say(chat, `and tell <@${SLACK.bob}>`);
    await expect.poll(rig.texts).toEqual(["hello", "and tell @Bob"]);
  });

  it("quotes a thread's first message, with its files, until it has answered there", async () => {
    const { slack, rig } = await setUp();
    const files = [{ id: "F1", name: "a.png", mimetype: "image/png" }];
    const chat = { ...group, thread: slack.say(group, "1 &lt; 2", { user: SLACK.bob, files }) };
    slack.say(chat, `${BOT} true?`);
    const parts = [{ kind: "photo", handle: "F1", quoted: true }, { text: "true?" }];
    await expect.poll(() => rig.received[0]).toMatchObject({ parts, quote: { sender: "Bob", text: "1 < 2" } });
    await sentId(rig.deliver(chat, "yes"));
    slack.say(chat, `${BOT} sure?`);
    await expect.poll(() => rig.received.at(-1)?.parts).toEqual([{ type: "text", text: "sure?" }]);
    expect(rig.received.at(-1)?.quote).toBeUndefined();
  });

  it("leaves a message with Slack if it cannot tell whose thread it is in", async () => {
    const { slack, rig, chat } = await inThread({ mode: "webhook" });
    slack.failNext("conversations.replies", "service_unavailable");
    slack.say(chat, "more");
    await expect.poll(rig.texts).toEqual(["hello", "more"]);
  });

  it("takes ! for the slash of a command that is meant for it", async () => {
    const { slack, rig, chat } = await inThread();
    slack.say(group, "!help");
    for (const text of ["!Stop", "!important", `${BOT} /model x`]) slack.say(chat, text);
    await expect.poll(rig.texts).toEqual(["hello", "/Stop", "!important", "/model x"]);
  });

  it("takes a command with no mention in a thread that somebody else began, and one that is pasted as code", async () => {
    const { slack, rig } = await setUp();
    const chat = { ...group, thread: slack.say(group, "lunch?") };
    for (const text of ["`/status`", "!important", "!approve 7", `${BOT} \`/deny 7\` no`]) slack.say(chat, text);
    await expect.poll(rig.texts).toEqual(["/approve 7", "/deny 7 no"]);
  });

  it("lets no thread wait for a look-up in another", async () => {
    const { slack, rig } = await setUp();
    const lookUp = Promise.withResolvers<void>();
    slack.held.set("conversations.replies", lookUp.promise);
    slack.say({ ...group, thread: slack.say(group, "lunch?") }, `${BOT} slow`);
    slack.say(group, `${BOT} quick`);
    await expect.poll(rig.texts).toEqual(["quick"]);
    lookUp.resolve();
    await expect.poll(rig.texts).toEqual(["quick", "slow"]);
  });

  it("acknowledges and skips other bots, edits, notices and what it cannot read", async () => {
    const { slack, rig } = await setUp();
    slack.say(direct, "beep", { bot_id: "B2" });
    slack.say(direct, "edited", { subtype: "message_changed" });
    slack.say(direct, "broken", { files: 7 });
    slack.events.deliver("events_api", { type: "app_rate_limited" });
    slack.events.deliver("interactive", { type: "block_actions", actions: [] });
    slack.events.sockets[0]?.send("not JSON");
    slack.say(direct, "", { subtype: "file_share", files: [{ id: "F1", subtype: "slack_audio", duration_ms: 2500 }] });
    await expect.poll(() => slack.events.pending.size).toBe(0);
    await expect.poll(rig.texts).toHaveLength(1);
    expect(rig.received[0]?.parts).toMatchObject([{ kind: "voice", seconds: 2.5 }]);
  });

  it("opens the next socket before Slack closes the last", async () => {
    const { slack, rig } = await setUp();
    const [old] = slack.events.sockets;
    old?.send(JSON.stringify({ type: "disconnect", reason: "warning" }));
    await expect.poll(() => slack.events.sockets.length).toBe(2);
    old?.close();
    slack.say(direct, "still there?");
    await expect.poll(rig.texts).toEqual(["still there?"]);
  });

  it("says so when Socket Mode is turned off", async () => {
    const { slack, rig } = await setUp();
    slack.events.sockets[0]?.send(JSON.stringify({ type: "disconnect", reason: "link_disabled" }));
    await expect.poll(() => rig.logLines.join()).toContain("Socket Mode is off");
  });

  it("answers Slack's challenge, unless it is old", async () => {
    const { slack } = await setUp({ mode: "webhook" });
    const challenge = { type: "url_verification", challenge: "abc" };
    expect(await (await slack.events.post("events_api", challenge)).text()).toBe("abc");
    expect((await slack.events.post("events_api", challenge, { ageSeconds: 400 })).status).toBe(401);
  });
});

describe("streaming", () => {
  it("appends what is settled, and ends the stream with the rest", async () => {
    const { slack, rig, chat, preview, methods } = await inThread();
    const edit = await preview("It is very **bo");
    await preview("It is very *bold* and", edit);
    await preview("It is very *bold*.\n\nSee al", edit);
    await sentId(rig.deliver(chat, "It is very *bold*.\n\nSee also <https://example.com|this>", { edit }));
    expect(methods()).toEqual(["startStream", "appendStream", "stopStream"]);
    const text = "It is very **bold**.\n\nSee also [this](https://example.com)";
    expect(slack.botMessages(chat)).toMatchObject([{ text, stream: "stopped" }]);
  });

  it.each(["this replica", "the next holder"])("lets %s replace a stream with other text", async (who) => {
    const { slack, rig, chat, preview, service } = await inThread();
    const edit = await preview("Let me look");
    if (who === "the next holder") await service.stop().then(rig.start);
    await preview("It is", edit);
    expect(await sentId(rig.deliver(chat, "It is 42", { edit }))).toBe(edit);
    expect(slack.botMessages(chat)).toMatchObject([{ text: "It is 42", stream: "stopped" }]);
  });

  it("finishes a stream that Slack has ended", async () => {
    const { slack, rig, chat, preview } = await inThread();
    const edit = await preview("It is 4");
    Object.assign(slack.botMessages(chat)[0] ?? {}, { stream: "stopped" });
    await sentId(rig.deliver(chat, "It is 42", { edit }));
    expect(slack.shown(chat)).toEqual(["It is 42"]);
  });

  it("repeats no words after an append that got no answer", async () => {
    const { slack, rig, chat, preview } = await inThread();
    const edit = await preview("one two");
    slack.failNext("chat.appendStream", "cut");
    expect(await rig.deliver(chat, "one two three", { key: undefined, edit })).toMatchObject({ outcome: "unknown" });
    await sentId(rig.deliver(chat, "one two three four", { edit }));
    expect(slack.shown(chat)).toEqual(["one two three four"]);
  });

  it("posts a link anew, with unfurling off, rather than edit it into a stream", async () => {
    const { slack, rig, chat, preview } = await inThread();
    await sentId(rig.deliver(chat, "See https://example.com", { edit: await preview("Let me look") }));
    expect(slack.shown(chat)).toEqual(["See https://example.com"]);
    expect(slack.calls.at(-1)?.args).toMatchObject({ unfurl_links: "false", unfurl_media: "false" });
  });

  it("keeps what looks like a mention out of a stream", async () => {
    const { rig, chat, preview, methods } = await inThread();
    await sentId(rig.deliver(chat, "Now hear `&lt;!channel&gt;`", { edit: await preview("Now hear") }));
    expect(methods()).toEqual(["startStream", "stopStream", "update"]);
  });

  it("leaves a bare address whole in a stream", async () => {
    const { slack, rig, chat, preview } = await inThread();
    await sentId(rig.deliver(chat, "See it at https://example.com/a_b~c?d&amp;e.", { edit: await preview("See it") }));
    expect(slack.botMessages(chat)).toMatchObject([
      { text: "See it at https://example.com/a_b~c?d&e.", stream: "stopped" },
    ]);
  });

  it("edits in a block of code that is quoted", async () => {
    const { slack, rig, chat, preview } = await inThread();
    const text = "It says\n\n> ```a\n> b```\n\nand no more";
    await sentId(rig.deliver(chat, text, { edit: await preview("It says") }));
    expect(slack.shown(chat)).toEqual([text]);
  });

  it.each(["channel_type_not_supported", 60])("edits if a stream is refused with %s", async (fault) => {
    const { slack, rig, chat, preview, methods } = await inThread();
    slack.failNext("chat.startStream", fault);
    await sentId(rig.deliver(chat, "So far, so good", { edit: await preview("So far") }));
    expect(methods()).toEqual(["startStream", "postMessage", "update"]);
  });

  it("starts no stream if the account asks for edits", async () => {
    const { preview, methods } = await inThread({ streaming: "edits" });
    await preview("So far");
    expect(methods()).toEqual(["postMessage"]);
  });

  it("shows a status in a thread, and takes it away with the reply", async () => {
    const { slack, rig, chat, preview } = await inThread();
    const edit = await preview("So far");
    const statuses = () => slack.calls.flatMap(({ args }) => args.status ?? []);
    rig.bus.publish(activities(rig.account, chat.id), { type: "typing", chat });
    await expect.poll(statuses).toContain("is thinking…");
    await sentId(rig.deliver(chat, "So far", { edit }));
    await expect.poll(statuses).toEqual(["is thinking…", ""]);
  });
});

it("says how to type a command that a notice names, also at the end of a stream of full length", async () => {
  const { slack, rig, chat, preview } = await inThread();
  const paths = "GET /status, /new/a, /todo.txt, /etc and ```ls /new```";
  const full = "/forget-me ".padEnd(rig.received[0].route.abilities.maxLength, "a");
  await sentId(rig.deliver(chat, paths));
  await sentId(
    rig.deliver(chat, "Answer `/approve 7` or `/deny 7`", { buttons: [{ label: "Y", command: "/approve 7" }] }),
  );
  await sentId(rig.deliver(chat, full, { edit: await preview("So far") }));
  expect(slack.shown(chat)).toEqual([
    paths,
    "Answer `/approve 7` or `/deny 7`\n\nIn Slack, start a command with ! instead of /, as in !approve.",
    `${full}\n\nIn Slack, start a command with ! instead of /, as in !forget-me.`,
  ]);
  expect(slack.botMessages(chat).at(-1)?.stream).toBe("stopped");
});

it("sends its token to no host but Slack's", async () => {
  const { slack, rig } = await setUp();
  const other = await FakeSlack.start();
  const facts = { url_private_download: `${other.url}/files/F1` };
  const handle = slack.workspace.addFile({ name: "a", content: Buffer.from("a"), facts });
  expect(await rig.download(direct, { kind: "document", handle }, MEGABYTE)).toMatchObject({ status: "refused" });
  expect(other.downloads).toBe(0);
});

it("checks both tokens and the scopes, and opens no socket", async () => {
  const slack = await FakeSlack.start();
  const http = new HttpClient();
  onTestFinished(() => http.close());
  function check(bot: string, app: string) {
    const tokens = { bot_token: { reveal: () => bot }, app_token: { reveal: () => app } };
    const account = { mode: "socket", api_root: `${slack.url}/api`, ...tokens };
    const context = { account, http, log: testLogger().log } as ChannelContext<"slack">;
    return createChannel(context).check(new AbortController().signal);
  }
  expect(await check(slack.botToken, slack.appToken)).toBe("@picofleet in Team");
  await expect(check("xoxb-wrong", slack.appToken)).rejects.toThrow(/invalid_auth. Set bot_token/);
  await expect(check(slack.botToken, slack.botToken)).rejects.toThrow(/Set app_token/);
  slack.scopes = slack.scopes.filter((scope) => scope !== "files:read");
  await expect(check(slack.botToken, slack.appToken)).rejects.toThrow(/lacks files:read/);
  expect(slack.events.sockets).toEqual([]);
});

// The fake grants only the manifest's scopes and sends only its events, so every other test checks it too.
it("has a manifest that names every scope and event in use, and no other", () => {
  const { oauth_config, settings } = slackManifest();
  const kinds = SCOPES.flatMap((scope) => /^(\w+):history$/.exec(scope)?.[1] ?? []);
  const events = EVENTS.flatMap((type) => (type === "message" ? kinds.map((kind) => `message.${kind}`) : type));
  expect(oauth_config.scopes.bot).toEqual(SCOPES);
  expect(settings.event_subscriptions.bot_events.toSorted()).toEqual(events.toSorted());
});

describe.skipIf(!hasOracles)("Slack's own specifications", () => {
  it("accepts the published signature, and no other body", () => {
    const { signing_secret, timestamp, body, valid_signature } = oracle("signature-vectors", "slack.json");
    const header = (name: string) => (name === "x-slack-signature" ? valid_signature : timestamp);
    const verify = (text: string) => isSigned({ header, body: Buffer.from(text) }, signing_secret, timestamp * 1000);
    expect([verify(body), verify(`${body} `)]).toEqual([true, false]);
  });

  it("agree with the arguments and scopes of each call, and with the fake's events", async () => {
    const { slack, rig, chat, preview } = await inThread();
    const edit = await preview("one two");
    await preview("one two three", edit);
    await preview("other", edit);
    await sentId(
      rig.deliver(chat, "https://example.com", { edit, buttons: [{ label: "Yes", command: "/approve 1" }] }),
    );
    const handle = await sentId(
      rig.deliverFile(chat, { name: "a", mediaType: "text/plain", content: Buffer.from("a") }),
    );
    await rig.download(chat, { kind: "document", handle }, MEGABYTE);
    slack.say(chat, "more");
    await expect.poll(rig.texts).toContain("more");

    const { paths } = oracle("slack-openapi", "slack_web_openapi_v2_without_examples.json");
    expect(new Set(slack.calls.map(({ method }) => method)).size).toBe(13);
    for (const { method, args } of slack.calls) {
      const names = Object.keys(args);
      if (method.endsWith(".info")) {
        const known = paths[`/${method}`].get.parameters.map(({ name }) => name);
        expect(known, method).toEqual(expect.arrayContaining(names));
        continue;
      }
      const reference = oracle("slack-methods", `${method}.json`);
      const known = Object.keys(reference.args ?? {});
      expect(known, method).toEqual(expect.arrayContaining(names));
      expect(names, method).toEqual(expect.arrayContaining(known.filter((name) => reference.args[name].required)));
      expect(SCOPES, method).toEqual(expect.arrayContaining(reference.scopes?.bot?.map(({ name }) => name) ?? []));
    }
    const { $schema: _, ...wrapper } = oracle("slack-openapi", "slack_common_event_wrapper_schema.json");
    const validate = new Ajv({ strict: false }).compile(wrapper);
    for (const event of slack.events.delivered) expect(validate(event) || validate.errors).toBe(true);
  });
});
