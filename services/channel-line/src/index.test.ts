import { readFileSync } from "node:fs";
import { type ChannelContext, HttpClient } from "@picofleet/channel-kit";
import { activities, type Chat, MEGABYTE } from "@picofleet/protocol";
import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import {
  accountStarter,
  retried,
  sentId,
  startChannelRig,
  WEBHOOK_PATH,
} from "@picofleet/testkit/channel-contract/rig";
import { lacks } from "@picofleet/testkit/channel-harness";
import { FakeLine, LINE_PUBLIC_URL } from "@picofleet/testkit/fake-line";
import { LINE } from "@picofleet/testkit/fake-line/chats";
import { hasOracles, oraclePath } from "@picofleet/testkit/oracles";
import { freePorts } from "@picofleet/testkit/ports";
import { Ajv } from "ajv";
import { describe, expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { createChannel } from "./index.ts";
import { MAX_PACKED } from "./pack.ts";
import { isSigned } from "./webhook.ts";

const direct: Chat = { kind: "direct", id: LINE.ada };
const group: Chat = { kind: "group", id: LINE.group };
const buttons = [{ label: "Yes", command: "/approve 1" }];
const PNG = { name: "a.png", mediaType: "image/png", content: Buffer.from("89504e470d0a1a0a", "hex") };
const IMAGE = { type: "image", contentProvider: { type: "line" } };

async function startFake() {
  const [port] = await freePorts(1);
  const webhook = `http://127.0.0.1:${port}${WEBHOOK_PATH}`;
  const line = await FakeLine.start(webhook);
  const keys = { channel_secret: line.secret, channel_access_token: line.token };
  const account = { type: "line" as const, ...keys, api_root: line.url, data_api_root: line.url };
  return { line, webhook, start: accountStarter(createChannel, account, { port, public_url: LINE_PUBLIC_URL }) };
}

async function setUp() {
  const { line, webhook, start } = await startFake();
  const rig = await startChannelRig(start);
  const service = await rig.start();
  line.say(direct.id, "hello");
  await expect.poll(rig.texts).toEqual(["hello"]);
  return { line, webhook, rig, service };
}

describeChannelContract("LINE", async () => {
  const { line, start } = await startFake();
  const forged = (text: string) =>
    line.event(direct.id, LINE.ada, { type: "message", message: { id: "1", type: "text", text } });
  return {
    start,
    direct,
    group,
    badMarkup: lacks("LINE has no markup"),
    say: (chat, text) => (chat.kind === "direct" ? line.say(chat.id, text) : line.mention(chat.id, text)),
    chatter: (text) => line.say(group.id, text),
    quote: (quoted, text) => line.say(direct.id, { text, quotedMessageId: line.say(direct.id, quoted) }),
    redeliver: (_chat, id) =>
      line.deliver(line.events.find(({ message }) => message?.id === id) ?? expect.unreachable()),
    echo: lacks("LINE does not deliver a bot's own messages"),
    unacknowledged: () => line.unacknowledged,
    hasDeadline: true,
    dropConnections: () => line.dropConnections(),
    keepsMissed: true,
    forge: async (text) => (await line.post([forged(text)], "another")).status,
    shown: (chat) => line.shown(chat.id),
    rateLimitNextSend: () => Object.assign(line, { fault: "rate-limit" }),
    hidesWait: true,
    cutNextSend: () => Object.assign(line, { fault: "cut" }),
    idempotent: true,
    expireHandles: () => line.chats.replyTokens.clear(),
    buttons: {
      press(chat, label) {
        const event = line.press(chat.id, label);
        return { senderId: chat.kind === "direct" ? chat.id : LINE.bob, redeliver: () => line.deliver(event) };
      },
      acknowledged: () => line.pressesAcknowledged,
      hasDeadline: true,
    },
    files: {
      send: (chat, { name, content, claimedBytes = content.length }) =>
        line.say(chat.id, { type: "file", fileName: name, fileSize: claimedBytes }, content),
      downloads: () => line.downloads,
      shown: (chat) => line.files.filter((file) => file.chat === chat.id),
      cutNextUpload: () => Object.assign(line, { fault: "cut" }),
    },
  };
});

describe("sending", () => {
  it("packs five messages and the buttons on the reply token, and then pushes", async () => {
    const { line, rig } = await setUp();
    await sentId(rig.deliver(direct, "a".repeat(MAX_PACKED), { buttons }));
    await sentId(rig.deliver(direct, "more"));
    expect(line.chats.sent.map(({ by }) => by)).toEqual([...Array(5).fill("reply"), "push"]);
    expect(line.chats.sent[4]?.quickReply?.items).toMatchObject([{ action: { data: "/approve 1" } }]);
    expect(line.calls.filter(({ path }) => path.endsWith("/reply"))).toHaveLength(1);
  });

  it("reports a spent quota as permanent, and still replies", async () => {
    const { line, rig } = await setUp();
    line.chats.pushesLeft = 0;
    const reason = expect.stringMatching(/monthly limit. Until next month/);
    expect(await rig.deliver(direct, "late", { handle: "expired" })).toMatchObject({ outcome: "refused", reason });
    await sentId(rig.deliver(direct, "prompt"));
    expect(line.shown(direct.id)).toEqual(["prompt"]);
  });

  it("repeats an unanswered push as a push, though a reply token has come since", async () => {
    const { line, rig } = await setUp();
    line.fault = "cut";
    expect(await rig.deliver(direct, "once", { key: "k", handle: undefined })).toMatchObject({ outcome: "unknown" });
    const id = await sentId(retried(() => rig.deliver(direct, "once", { key: "k" })));
    expect(line.chats.sent).toMatchObject([{ id, by: "push" }]);
  });

  it("quotes what it answers in a room, unless LINE refuses the quote", async () => {
    const { line, rig } = await setUp();
    const room = { ...group, id: LINE.room };
    const replyTo = line.mention(room.id, "hi");
    await expect.poll(() => rig.received.at(-1)).toMatchObject({ route: { chat: room }, sender: { id: LINE.ada } });
    await sentId(rig.deliver(room, "one", { replyTo }));
    line.chats.quoteTokens.clear();
    await sentId(rig.deliver(room, "two", { replyTo }));
    expect(line.chats.sent.map(({ quoteToken }) => quoteToken)).toEqual([expect.any(String), undefined]);
  });

  it("shows the loading animation in direct chats alone", async () => {
    const { line, rig } = await setUp();
    for (const chat of [group, direct]) rig.bus.publish(activities(rig.account, chat.id), { type: "typing", chat });
    const loading = () => line.calls.flatMap(({ path, body }) => (path.includes("loading") ? body : []));
    await expect.poll(loading).toEqual([{ chatId: direct.id, loadingSeconds: 5 }]);
  });

  it("shows an image as one, serves a page only as a download, and serves nothing else", async () => {
    const { line, rig, webhook } = await setUp();
    await sentId(rig.deliverFile(direct, PNG));
    await sentId(rig.deliverFile(direct, { name: "a.html", mediaType: "text/html", content: Buffer.from("<p>") }));
    expect(line.chats.sent.map(({ type }) => type)).toEqual(["image", "text"]);
    expect(line.files.map(({ headers }) => headers.get("content-type"))).toEqual([
      "image/png",
      "application/octet-stream",
    ]);
    expect((await fetch(`${webhook}?file=unknown`)).status).toBe(404);
  });

  it("deletes an expired file without being sent another", async () => {
    const { rig, service } = await setUp();
    await sentId(rig.deliverFile(direct, PNG));
    await service.stop();
    rig.state.set("shelf", rig.state.get("shelf").replace(/(?<="expiresAt":)\d+/, "0"));
    await rig.start();
    await expect.poll(() => rig.state.size).toBe(0);
  });
});

describe("hearing", () => {
  it("hears a reply to its own message in a group, also as the next holder", async () => {
    const { line, rig, service } = await setUp();
    const quotedMessageId = await sentId(rig.deliver(group, "It is 42"));
    line.say(group.id, { text: "why?", quotedMessageId });
    await expect.poll(() => rig.received.at(-1)?.quote?.text).toBe("It is 42");
    await expect.poll(() => [...rig.state.values()]).toEqual([quotedMessageId]);
    await service.stop();
    await rig.start();
    line.say(group.id, { text: "not for the bot", quotedMessageId: "1" });
    line.say(group.id, { text: "really?", quotedMessageId });
    await expect.poll(rig.texts).toEqual(["hello", "why?", "really?"]);
  });

  it("takes a group's image from a quote, and waits until LINE has it ready", async () => {
    const { line, rig } = await setUp();
    const handle = line.say(group.id, IMAGE, PNG.content);
    line.mention(group.id, "what is this?", { quotedMessageId: handle });
    const parts = [{ kind: "photo", handle, quoted: true }, { text: "what is this?" }];
    await expect.poll(() => rig.received.at(-1)).toMatchObject({ parts });
    line.preparing = 1;
    expect(await rig.download(group, { kind: "photo", handle }, MEGABYTE)).toEqual(PNG.content);
  });

  it("forgets a message that was taken back", async () => {
    const { line, rig } = await setUp();
    const messageId = line.say(group.id, "my password");
    line.deliver(line.event(group.id, LINE.ada, { type: "unsend", unsend: { messageId } }));
    line.mention(group.id, "what was that?", { quotedMessageId: messageId });
    await expect.poll(rig.texts).toContain("what was that?");
    expect(rig.received.at(-1)?.quote).toBeUndefined();
  });

  it("keeps a batch's order, and skips what is unreadable or not for it", async () => {
    const { line, rig } = await setUp();
    const event = (user: string, message: object, more = {}) =>
      line.event(group.id, user, { type: "message", message: { id: line.chats.nextId(), ...message }, ...more });
    const events = [
      null,
      event(LINE.ada, { type: "image" }),
      event(LINE.ada, { type: "text", text: "/stop" }, { mode: "standby" }),
      line.event(group.id, LINE.ada, { type: "postback", postback: { data: "menu=1" } }),
      // Only this sender's name has to be looked up.
      event(LINE.bob, { type: "text", text: "/new" }),
      event(LINE.ada, { type: "text", text: "/help" }),
    ];
    expect([(await line.post([])).status, (await line.post(events)).status]).toEqual([200, 200]);
    await expect.poll(rig.texts).toEqual(["hello", "/new", "/help"]);
  });
});

it("checks the token, and that the webhook is turned on", async () => {
  const { line } = await startFake();
  const http = new HttpClient();
  onTestFinished(() => http.close());
  function check(token: string) {
    const secret = { reveal: () => token };
    const account = { api_root: line.url, channel_secret: secret, channel_access_token: secret };
    return createChannel({ name: "line", account, http } as ChannelContext<"line">).check(new AbortController().signal);
  }
  expect(await check(line.token)).toBe("picofleet (@123abcde)");
  await expect(check("wrong")).rejects.toThrow(/401.*Set channel_access_token/);
  line.usesWebhook = false;
  await expect(check(line.token)).rejects.toThrow(/webhooks\/line and turn on "Use webhook"/);
});

describe.skipIf(!hasOracles)("LINE's own specifications", () => {
  /** A subtype inherits from its base, so a reference to the base from anywhere else becomes a choice of subtypes. */
  function load(file: string) {
    const spec = parse(readFileSync(oraclePath("line-openapi", file), "utf8"));
    function widen(node: unknown, key = ""): unknown {
      if (Array.isArray(node)) return node.map((each) => widen(each, key));
      if (typeof node !== "object" || node === null) return node;
      const choices = key !== "allOf" && spec.components.schemas[node.$ref?.split("/").at(-1)]?.discriminator?.mapping;
      if (!choices) return Object.fromEntries(Object.entries(node).map(([name, value]) => [name, widen(value, name)]));
      return {
        anyOf: Object.entries(choices).map(([type, $ref]) => ({ $ref, properties: { type: { const: type } } })),
      };
    }
    const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false });
    ajv.addSchema({ components: widen(spec.components) }, "line");
    const problems = ($ref: string, value: unknown) => (ajv.validate(`line${$ref}`, value) ? "" : ajv.errorsText());
    return { paths: spec.paths, problems };
  }

  it("accepts the published signature, and no other body", () => {
    const vector = JSON.parse(readFileSync(oraclePath("signature-vectors", "line.json"), "utf8"));
    const verify = (body: string) => isSigned(Buffer.from(body), vector.signature, vector.channel_secret);
    expect([verify(vector.body), verify(`${vector.body} `)]).toEqual([true, false]);
  });

  it("agree with each request, and with the fake's answers and events", async () => {
    const { line, rig } = await setUp();
    await sentId(rig.deliver(direct, "May I?", { buttons, replyTo: rig.received[0]?.messageId }));
    await sentId(rig.deliver(direct, "a".repeat(MAX_PACKED), { buttons }));
    await sentId(rig.deliverFile(direct, PNG, "a chart"));
    rig.bus.publish(activities(rig.account, direct.id), { type: "typing", chat: direct });
    line.press(direct.id, "Yes");
    line.say(LINE.room, IMAGE);
    line.mention(group.id, "hi");
    await expect.poll(() => new Set(line.calls.map(({ path }) => path)).size).toBe(5);

    const { paths, problems } = load("messaging-api.yml");
    const refOf = (part) => part?.content["application/json"].schema.$ref;
    for (const { method, path, body, answer } of line.calls) {
      const operation = paths[path.replace(LINE.ada, "{userId}")][method.toLowerCase()];
      if (body) expect(problems(refOf(operation.requestBody), body), path).toBe("");
      const answerRef = refOf(operation.responses[answer[0]]);
      if (answerRef) expect(problems(answerRef, answer[1]), path).toBe("");
    }
    const wrong = { to: direct.id, messages: [{ type: "image" }] };
    expect(problems("#/components/schemas/PushMessageRequest", wrong)).toContain("originalContentUrl");
    const callback = { destination: LINE.bot, events: line.events };
    expect(load("webhook.yml").problems("#/components/schemas/CallbackRequest", callback)).toBe("");
  });
});
