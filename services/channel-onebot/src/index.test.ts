import { once } from "node:events";
import { activities, MEGABYTE } from "@picofleet/protocol";
import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { describeReceiving } from "@picofleet/testkit/channel-contract/receiving";
import { accountStarter, sentId, startChannelRig } from "@picofleet/testkit/channel-contract/rig";
import { lacks } from "@picofleet/testkit/channel-harness";
import { SELF, startFakeOneBot, TOKEN } from "@picofleet/testkit/fake-onebot";
import { freePorts } from "@picofleet/testkit/ports";
import { describe, expect, it, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { createChannel } from "./index.ts";

const [ANN, GROUP] = [2002, 1001];
const direct = { kind: "direct", id: String(ANN) } as const;
const group = { kind: "group", id: String(GROUP) } as const;
const text = (text) => ({ type: "text", data: { text } });
const starter = (fake, keys = {}) => accountStarter(createChannel, { type: "onebot", ...fake.keys, ...keys });

async function harness(mode) {
  const fake = await startFakeOneBot(mode);
  const events = new Map();
  function say(chat, said) {
    const event =
      chat.kind === "group"
        ? fake.says(ANN, [{ type: "at", data: { qq: SELF } }, text(` ${said}`)], GROUP)
        : fake.says(ANN, [text(said)]);
    events.set(`${event.message_id}@${event.time}`, event);
    return `${event.message_id}@${event.time}`;
  }
  return {
    start: starter(fake),
    direct,
    group,
    badMarkup: lacks("QQ shows plain text"),
    say,
    chatter: (said) => fake.says(ANN, [text(said)], GROUP),
    quote: (quoted, said) => fake.says(ANN, `[CQ:reply,id=${fake.says(ANN, quoted).message_id}]${said}`),
    redeliver: (_chat, id) => fake.emit(events.get(id)),
    echo: (_chat, id) => fake.emit(fake.messages.get(Number(id))),
    unacknowledged: lacks("Events are not acknowledged"),
    dropConnections: () => fake.dropConnections(),
    keepsMissed: lacks("Events are not replayed"),
    forge: lacks("It has no webhook"),
    shown: (chat) => fake.shown(chat, "text").map(({ text }) => text),
    rateLimitNextSend: lacks("The standard has no answer for a rate limit"),
    cutNextSend: () => Object.assign(fake, { nextSend: "cut" }),
    files: {
      send: (_chat, { name, content, claimedBytes = content.length }) =>
        fake.says(ANN, [{ type: "file", data: { file: name, file_id: fake.store(content), file_size: claimedBytes } }]),
      downloads: () => fake.downloads,
      shown: (chat) =>
        fake
          .shown(chat, "file")
          .map(({ name, file }) => ({ name, caption: "", content: Buffer.from(file.slice(9), "base64") })),
      cutNextUpload: () => Object.assign(fake, { nextSend: "cut" }),
    },
  };
}

describeChannelContract("OneBot", () => harness("forward"));
// The two differ in how a connection comes about, and share all that is done with it.
describe("OneBot in reverse keeps the contract for receiving", () => describeReceiving(() => harness("reverse")));

async function setUp(mode = "forward", keys = {}) {
  const fake = await startFakeOneBot(mode);
  const rig = await startChannelRig(starter(fake, keys));
  const service = await rig.start();
  async function hear(...said) {
    const { message_id, time } = fake.says(...said);
    const find = () => rig.received.find(({ messageId }) => messageId === `${message_id}@${time}`);
    await expect.poll(find).toBeDefined();
    return find();
  }
  return { fake, rig, service, hear };
}

it("keeps a group apart from a person with the same number, and a CQ code in a reply as text", async () => {
  const { fake, rig } = await setUp();
  const code = "[CQ:at,qq=all][CQ:image,file=file:///picture.png]";
  await sentId(rig.deliver({ kind: "group", id: String(ANN) }, code));
  await sentId(rig.deliver(direct, "private"));
  expect(fake.calls.slice(-2)).toMatchObject([
    { action: "send_group_msg", params: { group_id: ANN, message: [text(code)] } },
    { action: "send_private_msg", params: { user_id: ANN, message: [text("private")] } },
  ]);
});

it("matches answers to calls by their echo, whatever their order", async () => {
  const { fake, rig } = await setUp();
  fake.nextSend = "hold";
  const muted = rig.deliver(group, "one");
  await expect.poll(() => fake.held).toBeDefined();
  await sentId(rig.deliver(direct, "two"));
  fake.held({ retcode: 100, wording: "禁言中" });
  expect(await muted).toEqual({ outcome: "refused", reason: "send_group_msg failed with 100: 禁言中" });
});

it("takes the implementation's own timeout for an unknown outcome, and does without a reply's lost target", async () => {
  const { fake, rig } = await setUp();
  await sentId(rig.deliver(group, "anyway", { replyTo: "404@1" }));
  expect(fake.shown(group, "text")).toEqual([{ text: "anyway" }]);
  fake.nextSend = "hold";
  const slow = rig.deliver(group, "slow");
  await expect.poll(() => fake.held).toBeDefined();
  fake.held({ retcode: 1200, message: "Timeout: NTEvent" });
  expect(await slow).toMatchObject({ outcome: "unknown" });
});

it("reads a CQ string, spells mentions as names, and hears a reply to itself", async () => {
  const { fake, rig, hear } = await setUp();
  fake.says(ANN, `&#91;CQ:at,qq=${SELF}&#93; only text`, GROUP);
  fake.says(ANN, "[CQ:at,qq=all] everybody", GROUP);
  await hear(ANN, `[CQ:at,qq=${SELF}] ask [CQ:at,qq=3003] &amp; me[CQ:face,id=1]`, GROUP);
  const id = await sentId(rig.deliver(group, "Done"));
  expect((await hear(ANN, `[CQ:reply,id=${id}]thanks`, GROUP)).quote.text).toBe("Done");
  expect(rig.texts()).toEqual(["ask @member 3003 & me[emoji]", "thanks"]);
});

it("quotes a picture from the same chat, in order, and nothing from another chat", async () => {
  const { fake, rig, hear } = await setUp();
  const picture = fake.says(3003, "[CQ:image,file=a.jpg]", GROUP);
  const secret = fake.says(3003, "private words");
  fake.says(ANN, `[CQ:reply,id=${picture.message_id}][CQ:at,qq=${SELF}] what is it?`, GROUP);
  await hear(ANN, `[CQ:at,qq=${SELF}] well?`, GROUP);
  expect(rig.texts().slice(1)).toEqual(["what is it?", "well?"]);
  expect(rig.received.find(({ parts }) => parts.length > 1).parts[0]).toMatchObject({ kind: "photo", quoted: true });
  expect((await hear(ANN, `[CQ:reply,id=${secret.message_id}]and this?`)).quote).toBeUndefined();
});

it("quotes its own private message only to the person who was sent it, and nothing from an unnamed group", async () => {
  const { fake, rig, hear } = await setUp();
  const id = await sentId(rig.deliver(direct, "your code is 42"));
  expect((await hear(3003, `[CQ:reply,id=${id}]what?`)).quote).toBeUndefined();
  expect((await hear(ANN, `[CQ:reply,id=${id}]thanks`)).quote.text).toBe("your code is 42");
  // The standard's get_msg names no group.
  const elsewhere = Object.assign(fake.says(3003, "another group's words", 7), { group_id: undefined });
  expect(
    (await hear(ANN, `[CQ:reply,id=${elsewhere.message_id}][CQ:at,qq=${SELF}] and?`, GROUP)).quote,
  ).toBeUndefined();
});

it("sends nothing over a connection whose account is not yet known to be online", async () => {
  const fake = Object.assign(await startFakeOneBot("forward"), { isStarting: true });
  const rig = await startChannelRig(starter(fake));
  await rig.startReplica();
  await expect.poll(() => fake.calls.at(-1)?.action).toBe("get_status");
  expect(await rig.deliver(direct, "early")).toMatchObject({ outcome: "retry" });
});

it("is discreet, and ignores history, anonymous members and what it cannot read", async () => {
  const { fake, rig, hear } = await setUp();
  const event = {
    post_type: "message",
    message_type: "private",
    self_id: SELF,
    user_id: ANN,
    message_id: 1,
    message: "/help",
  };
  fake.emit({ ...event, time: Date.now() / 1000 - 3600 });
  fake.emit({ ...event, message_type: "group", group_id: GROUP, anonymous: { id: 1 } });
  for (const frame of [null, 7, { post_type: "message" }, { ...event, time: "soon", message: 7 }]) fake.emit(frame);
  expect((await hear(ANN, "after")).route.abilities.discreet).toBe(true);
  expect(rig.texts()).toEqual(["after"]);
});

it("has a voice note converted, and a picture whose address has expired fetched anew", async () => {
  const { fake, rig, hear } = await setUp();
  const id = fake.store(Buffer.from("content"));
  const { parts } = await hear(ANN, `[CQ:record,file=${id}][CQ:image,file=${id},url=${fake.origin}/expired]`);
  for (const part of parts) expect(String(await rig.download(direct, part, MEGABYTE))).toBe("content");
  expect(parts.map(({ kind }) => kind)).toEqual(["voice", "photo"]);
  expect(fake.calls.slice(-2)).toMatchObject([
    { action: "get_record", params: { out_format: "mp3" } },
    { action: "get_image" },
  ]);
});

it("reads no path, passes back neither that nor a document's name, and fetches from no private host that is not listed", async () => {
  const { fake, rig, hear } = await setUp("forward", { media_hosts: [] });
  const places = [
    import.meta.filename,
    import.meta.url,
    "C:\\a.png",
    "a/../../b",
    `${fake.origin}/${fake.store(Buffer.from("a"))}`,
  ];
  const { parts } = await hear(ANN, [
    ...places.map((place) => ({ type: "image", data: { file: place, url: place } })),
    { type: "file", data: { file: "salaries.xlsx" } },
  ]);
  expect(parts).toHaveLength(places.length + 1);
  for (const part of parts) expect(await rig.download(direct, part, MEGABYTE)).toMatchObject({ status: "refused" });
  expect([fake.downloads, fake.calls.at(-1).action]).toEqual([0, "get_status"]);
});

it("shows typing, a photo and a voice note", async () => {
  const { fake, rig } = await setUp();
  rig.bus.publish(activities(rig.account, direct.id), { type: "typing", chat: direct });
  await expect.poll(() => fake.calls.at(-1).action).toBe("set_input_status");
  const content = Buffer.from("89504e47", "hex");
  await sentId(rig.deliverFile(direct, { name: "a.png", mediaType: "image/png", content }));
  await sentId(rig.deliverFile(direct, { name: "a.ogg", mediaType: "audio/ogg", content, voice: true }));
  for (const type of ["image", "record"])
    expect(fake.shown(direct, type)).toMatchObject([{ file: "base64://iVBORw==" }]);
});

it.each(["forward", "reverse"])("is not healthy while the account is offline (%s)", async (mode) => {
  const { fake, service } = await setUp(mode);
  fake.isOnline = false;
  fake.emit({ post_type: "meta_event", meta_event_type: "heartbeat", status: { online: false } });
  await expect.poll(service.health).toEqual({ state: "degraded", detail: expect.stringContaining("offline") });
  fake.isOnline = true;
  await expect.poll(() => service.health().state).toBe("ok");
});

it.each([
  ["forward", "status"],
  ["forward", "frame"],
  ["reverse", "status"],
])("is down, and names the key, if the tokens differ (%s, refused with a %s)", async (mode, refusesWith) => {
  const fake = Object.assign(await startFakeOneBot(mode), { refusesWith });
  const service = await (await startChannelRig(starter(fake, { access_token: "wrong" }))).startReplica();
  await expect.poll(service.health).toEqual({ state: "down", detail: expect.stringContaining("access_token") });
});

describe("the reverse port", () => {
  async function knock(address, headers) {
    const socket = new WebSocket(address, { headers });
    onTestFinished(() => socket.terminate());
    return once(socket, "open").then(
      () => "open",
      ({ message }) => message,
    );
  }

  it("admits only the token, one account, and one connection for both directions", async () => {
    const { fake, hear } = await setUp("reverse");
    const address = `ws://127.0.0.1:${fake.keys.listen_port}/onebot/v11/ws`;
    const authorization = `Token ${TOKEN}`;
    expect(await knock(address, {})).toContain("401");
    expect(await knock(address, { authorization: "Bearer guess" })).toContain("403");
    expect(await knock(address, { authorization, "x-client-role": "Event" })).toContain("400");
    expect(await knock(address, { authorization, "x-self-id": "7" })).toContain("409");
    await hear(ANN, "still here");
    expect(await knock(`${address}?access_token=${TOKEN}`, { "x-self-id": String(SELF) })).toBe("open");
  });

  it("is open only on the replica that holds the lease, and only until that stops", async () => {
    const fake = await startFakeOneBot("reverse");
    const ports = [fake.keys.listen_port, ...(await freePorts(1))];
    const starters = ports.map((listen_port) => starter(fake, { listen_port }));
    const rig = await startChannelRig((options) => starters.shift()(options));
    const holder = await rig.start();
    await rig.startReplica();
    const answers = () => Promise.all(ports.map((port) => knock(`ws://127.0.0.1:${port}`, {})));
    const [open, closed] = [expect.stringContaining("401"), expect.stringContaining("ECONNREFUSED")];
    await sentId(rig.deliver(direct, "meanwhile"));
    expect(await answers()).toEqual([open, closed]);
    await holder.stop();
    await expect.poll(answers).toEqual([closed, open]);
  });
});
