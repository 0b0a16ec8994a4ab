import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { accountStarter, sentId, startChannelRig } from "@picofleet/testkit/channel-contract/rig";
import { lacks } from "@picofleet/testkit/channel-harness";
import { startNgircd } from "@picofleet/testkit/ngircd";
import { expect, it } from "vitest";
import { createChannel } from "./index.ts";

const direct = { kind: "direct", id: "ann!~ann@127.0.0.1" } as const;
const group = { kind: "group", id: "#team" } as const;

async function prepare(keys = {}, password = "") {
  const server = await startNgircd(password);
  const ann = await server.connect("Ann");
  await ann.send("JOIN #Team");
  const account = {
    server: `127.0.0.1:${server.port}`,
    tls: false,
    nick: "bot",
    channels: ["TEAM"],
    line_interval_ms: 0,
  };
  return {
    server,
    ann,
    start: accountStarter(createChannel, { type: "irc", ...account, identify_by: "hostmask", ...keys }),
  };
}

async function setUp(keys = {}, password = "") {
  const { server, ann, start } = await prepare(keys, password);
  const rig = await startChannelRig(start);
  await rig.start();
  return { server, ann, rig };
}

describeChannelContract("IRC on ngircd", async () => {
  const { ann, start } = await prepare();
  const noTags = lacks("ngircd has no message ids and no echo");
  const ownNick = () => ann.lines.findLast((line) => / (JOIN|NICK) /.test(line)).replace(/^.* NICK :|^:|!.*/g, "");
  return {
    start,
    direct,
    group,
    badMarkup: lacks("A server passes any formatting on"),
    async say({ kind }, text) {
      await ann.send();
      await ann.send(kind === "group" ? `PRIVMSG #team :${ownNick()}: ${text}` : `PRIVMSG ${ownNick()} :${text}`);
    },
    chatter: (text) => ann.send(`PRIVMSG #team :${text}`),
    quote: lacks("IRC has no quotes"),
    redeliver: noTags,
    echo: noTags,
    unacknowledged: lacks("IRC has no acknowledgements"),
    dropConnections: () => ann.send("KILL bot :dropped"),
    keepsMissed: lacks("IRC keeps nothing"),
    forge: lacks("It has no webhook"),
    shown: ({ kind, id }) => ann.heard(kind === "group" ? id : "ann"),
    rateLimitNextSend: lacks("ngircd slows a client down, and refuses nothing"),
    cutNextSend: lacks("A real server cannot be made to hang up between two lines"),
  };
});

it("keeps commands and CTCP in a reply as text", async () => {
  const { ann, rig } = await setUp();
  await sentId(rig.deliver(group, "one\r\nPART #team\rQUIT :bye\n\x01VERSION\x01\0\n:two"));
  await expect.poll(() => ann.heard("#team")).toEqual(["one", "PART #team", "QUIT :bye", "VERSION", ":two"]);
});

it("hears Latin-1, colours, actions and commands with !, but no notice, CTCP request or longer nick", async () => {
  const { ann, rig } = await setUp();
  await ann.send(
    "NOTICE bot :no",
    "PRIVMSG bot :\x01VERSION\x01",
    "PRIVMSG #team :bottle, bot_",
    "PRIVMSG #team :!help",
  );
  await ann.send(Buffer.from("PRIVMSG BOT :\x0304,01caf\xe9\x03 1", "latin1"), "PRIVMSG bot :\x01ACTION waves\x01");
  await ann.send(
    "PRIVMSG bot :!new",
    "PRIVMSG bot :!important",
    "PRIVMSG #TEAM :Bot, !stop",
    "PRIVMSG #team :ask bot?",
  );
  await expect
    .poll(() => rig.texts().sort())
    .toEqual(["!important", "* Ann waves", "/new", "/stop", "ask bot?", "café 1"]);
  expect(ann.lines.join()).not.toContain("\x01");
});

it("holds a reply back from somebody else who has taken the nick, until its owner returns", async () => {
  const { server, ann, rig } = await setUp();
  await ann.quit();
  const other = await server.connect("Ann", "other");
  await other.send("PRIVMSG bot :what do you know about me?");
  await expect.poll(() => rig.received[0]?.sender.id).toBe("ann!~other@127.0.0.1");
  expect(await rig.deliver(direct, "private")).toMatchObject({ outcome: "retry" });
  await other.quit();
  const back = await server.connect("ANN", "ann");
  await sentId(rig.deliver(direct, "private"));
  await expect.poll(() => back.heard("ann")).toEqual(["private"]);
  expect(other.heard("ann")).toEqual([]);
});

it("goes by the nick alone only where told to, under an id that no account has", async () => {
  const { ann, rig } = await setUp({ identify_by: "nick", password: "open sesame" }, "open sesame");
  await ann.send("PRIVMSG bot :hello");
  await expect.poll(() => rig.received[0]?.sender.id).toBe("ann!*@*");
  await sentId(rig.deliver(rig.received[0].route.chat, "hi"));
});

it("takes another nick while its own is in use, and its own once that is free", async () => {
  const { server, ann, start } = await prepare();
  const squatter = await server.connect("BOT");
  await squatter.send("JOIN #team");
  const rig = await startChannelRig(start);
  await rig.start();
  await ann.send("PRIVMSG #team :bot: not you", "PRIVMSG #team :bot_: you");
  await expect.poll(rig.texts).toEqual(["you"]);
  await squatter.quit();
  await expect.poll(() => ann.lines.join("\n")).toMatch(/^:bot_!\S+ NICK :bot$/m);
});

it("joins with a key, goes on past a channel that refuses it, and reports a refused message", async () => {
  const { ann, start } = await prepare({ channels: ["#closed", "#team secret"] });
  await ann.send("JOIN #closed", "MODE #closed +in", "MODE #team +nk secret");
  const rig = await startChannelRig(start);
  await rig.start();
  expect(rig.logLines.join()).toContain("Cannot join #closed");
  await sentId(rig.deliver(group, "in"));
  await ann.send("KICK #team bot :enough");
  expect(await rig.deliver(group, "out")).toMatchObject({
    outcome: "refused",
    reason: expect.stringContaining("#team"),
  });
});

it("gives nickserv_password to no person who has taken the nick NickServ", async () => {
  const { server, start } = await prepare({ nickserv_password: "hunter2" });
  const person = await server.connect("NickServ");
  await person.send("MODE NickServ -o");
  const rig = await startChannelRig(start);
  await rig.start();
  await person.send();
  expect(person.heard("NickServ")).toEqual([]);
  expect(rig.logLines.join()).toContain("nickserv_password was not sent");
});

it.each([
  [{ identify_by: undefined }, "", "identify_by"],
  [{ sasl_password: "secret" }, "", "offers no SASL"],
  [{ password: "wrong" }, "right", "Check password"],
  [{ nick: "longer_than_the_server_allows" }, "", "Change nick"],
])("is down with %o, and says why", async (keys, password, cure) => {
  const rig = await startChannelRig((await prepare(keys, password)).start);
  const service = await rig.startReplica();
  await expect.poll(service.health).toEqual({ state: "down", detail: expect.stringContaining(cure) });
});
