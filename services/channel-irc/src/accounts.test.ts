import { activities } from "@picofleet/protocol";
import { describeReceiving } from "@picofleet/testkit/channel-contract/receiving";
import { accountStarter, retried, sentId, startChannelRig } from "@picofleet/testkit/channel-contract/rig";
import { describeSending } from "@picofleet/testkit/channel-contract/sending";
import { lacks } from "@picofleet/testkit/channel-harness";
import { startFakeIrc } from "@picofleet/testkit/fake-irc";
import { startFakeProxy, useProxy } from "@picofleet/testkit/fake-proxy";
import { describe, expect, it } from "vitest";
import { createChannel } from "./index.ts";

const direct = { kind: "direct", id: "ann" } as const;
const group = { kind: "group", id: "#team" } as const;
const starter = (fake, keys = {}) => accountStarter(createChannel, { type: "irc", ...fake.keys, ...keys });

function once(fake, verdict, at?: string) {
  fake.onSay = (text) => {
    if (at && text !== at) return undefined;
    fake.onSay = () => undefined;
    return verdict;
  };
}

async function harness() {
  const fake = await startFakeIrc();
  fake.people.set("ann|work", "Ann");
  return {
    start: starter(fake),
    direct,
    group,
    badMarkup: lacks("A server passes any formatting on"),
    say: ({ kind, id }, text) =>
      kind === "group" ? fake.says("ann|work", id, `bot: ${text}`) : fake.says("ann|work", "bot", text),
    chatter: (text) => fake.says("ann|work", group.id, text),
    quote: lacks("IRC has no quotes"),
    redeliver: (_chat, id) => fake.says("ann|work", "bot", "hello", id),
    echo: () => fake.emit("@account=botaccount :Bot!u@h PRIVMSG #team :bot: echo"),
    unacknowledged: lacks("IRC has no acknowledgements"),
    dropConnections: () => fake.dropConnections(),
    keepsMissed: lacks("IRC keeps nothing"),
    forge: lacks("It has no webhook"),
    shown: ({ id }) => fake.shown(id),
    rateLimitNextSend: () => once(fake, "707"),
    hidesWait: true,
    cutNextSend: () => once(fake, "cut"),
    expireHandles() {
      fake.people.set("ann|work", "somebody").set("Ann", "Ann");
    },
  };
}

// The whole contract runs against ngircd. Accounts change only who is heard and where a reply goes.
describe("IRC with accounts keeps the contract for text", () => {
  describeReceiving(harness);
  describeSending(harness);
});

async function setUp(keys = {}) {
  const fake = await startFakeIrc();
  fake.people.set("ann", "Ann");
  const rig = await startChannelRig(starter(fake, keys));
  return { fake, rig, service: await rig.start() };
}

it("takes the holder of a nick for their own account, and without one only tells them to log in", async () => {
  const { fake, rig } = await setUp();
  fake.people.set("ann", undefined);
  for (const text of ["what do you know about me?", "hello?"]) fake.says("ann", "bot", text);
  fake.people.set("ann", "Bob");
  fake.says("ann", "bot", "and now?");
  await expect.poll(rig.texts).toEqual(["and now?"]);
  expect(rig.received[0]).toMatchObject({
    sender: { id: "bob", name: "bob (as ann)" },
    route: { chat: { id: "bob" } },
  });
  expect(await rig.deliver(direct, "private", { handle: "ann" })).toMatchObject({ outcome: "retry" });
  expect(fake.commands.filter((line) => /^(NOTICE|PRIVMSG)/.test(line))).toEqual([
    expect.stringMatching(/^NOTICE ann :.*Log in/),
  ]);
});

it("stops a reply when the nick changes hands, and gives the rest to its owner's new nick", async () => {
  const { fake, rig } = await setUp();
  fake.onSay = (text) => void (text === "4" && fake.people.set("ann", "Bob"));
  const deliver = () => rig.deliver(direct, "1\n2\n3\n4\n5\n6", { key: "same" });
  expect(await deliver()).toMatchObject({ outcome: "retry" });
  fake.people.set("away", "Ann");
  fake.emit("@account=Ann :other!u@h NICK :away");
  await sentId(retried(deliver));
  expect([fake.shown("ann").join(""), fake.shown("bob")]).toEqual(["123456", []]);
});

it("finds a person's nick after a restart", async () => {
  const { fake, rig, service } = await setUp();
  fake.people.clear();
  fake.people.set("a[1]", "Ann");
  fake.says("a[1]", "bot", "remind me");
  await expect.poll(rig.texts).toHaveLength(1);
  await service.stop();
  await rig.start();
  await sentId(rig.deliver(direct, "now"));
  expect(fake.shown("ann")).toEqual(["now"]);
});

it("answers in private through a bouncer, whose PONG overtakes the network's answers", async () => {
  const { fake, rig } = await setUp();
  fake.isBouncer = true;
  await sentId(rig.deliver(direct, "private"));
  expect(fake.shown("ann")).toEqual(["private"]);
});

it("paces by lines, and hands a chunk back once its next lines would be too late", async () => {
  const { fake, rig } = await setUp({ line_interval_ms: 10_000 });
  const result = await rig.deliver(group, "1\n2\n3\n4\n5\n6\n7\n8");
  expect(result).toMatchObject({ outcome: "retry", afterMs: expect.toSatisfy((ms) => ms > 10_000) });
  expect(fake.shown("#team")).toEqual(["1", "2", "3", "4"]);
});

it("folds names as the server does, and ignores history, bots, and lines that it cannot read", async () => {
  const { fake, rig } = await setUp({ nick: "bot[1]" });
  fake.emit("BATCH +h chathistory #a\r\n@batch=h;account=Ann :ann!u@h PRIVMSG #a :bot[1]: old\r\nBATCH -h");
  fake.emit("@bot;account=Other :other!u@h PRIVMSG #a :bot[1]: beep\r\nPRIVMSG\r\nBATCH\r\n@\r\n:");
  fake.says("ann", "@#a", "bot[1]: among operators");
  fake.says("ann", "#A[x]", "BOT{1}: new");
  await expect.poll(rig.texts).toEqual(["new"]);
  expect(rig.received[0].route.chat.id).toBe("#a{x}");
});

it("marks itself as a bot, and shows typing", async () => {
  const { fake, rig } = await setUp();
  rig.bus.publish(activities(rig.account, group.id), { type: "typing", chat: group });
  await expect
    .poll(() => fake.commands)
    .toEqual(expect.arrayContaining(["MODE bot +B", "@+typing=active TAGMSG #team"]));
});

it("is down with a wrong SASL password, and joins nothing", async () => {
  const fake = await startFakeIrc();
  const rig = await startChannelRig(starter(fake, { sasl_password: "hunter2", channels: ["#team"] }));
  const service = await rig.startReplica();
  await expect.poll(service.health).toEqual({ state: "down", detail: expect.stringContaining("sasl_password") });
  expect([...fake.commands, ...rig.logLines].join()).not.toMatch(/JOIN|hunter2/);
});

it("goes through the proxy, and sends no password to a server whose certificate is not trusted", async () => {
  const fake = await startFakeIrc();
  const proxy = await startFakeProxy({ routes: { "irc.test": `http://127.0.0.1:${fake.port}` } });
  useProxy(proxy.url);
  const rig = await startChannelRig(starter(fake, { server: "irc.test:443", tls: undefined, password: "secret" }));
  const service = await rig.startReplica();
  await expect.poll(() => service.health().detail).toContain("self-signed certificate");
  expect([proxy.seen[0], fake.commands]).toEqual(["CONNECT irc.test:443", []]);
});
