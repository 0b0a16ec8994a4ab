import { MEGABYTE } from "@picofleet/protocol";
import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { accountStarter, sentId, startChannelRig } from "@picofleet/testkit/channel-contract/rig";
import { lacks } from "@picofleet/testkit/channel-harness";
import { startFakeBridge } from "@picofleet/testkit/fake-whatsapp/bridge";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { createChannel } from "./index.ts";
import { readFrame } from "./read-frame.ts";

const ANN = "15550100001@s.whatsapp.net";
const OWN = "15550100000";
const GROUP = "120363000000000001@g.us";
const starter = (bridge, keys = {}) =>
  accountStarter(createChannel, { type: "whatsapp", bridge_url: bridge.url, ...keys });

describeChannelContract("A WhatsApp bridge", async () => {
  const bridge = await startFakeBridge("bridge-token");
  return {
    start: starter(bridge, { bridge_token: "bridge-token", own_number: "+1 555 010 0000" }),
    direct: { kind: "direct", id: ANN },
    group: { kind: "group", id: GROUP },
    badMarkup: lacks("WhatsApp shows markup that it cannot read as text"),
    say: ({ kind, id }, text) =>
      bridge.says({ from: ANN, chat: id, content: kind === "group" ? `@${OWN} ${text}` : text }),
    chatter: (content) => bridge.says({ from: ANN, chat: GROUP, content }),
    quote: (quoted, content) => bridge.says({ from: ANN, content, quote: { content: quoted } }),
    redeliver: (_chat, id) => bridge.says({ from: ANN, id, content: "hello" }),
    echo: (chat) => bridge.says({ from: ANN, chat: chat.id, content: "echo" }),
    unacknowledged: lacks("The protocol has no acknowledgements"),
    dropConnections: bridge.dropConnections,
    keepsMissed: lacks("The protocol has no replay"),
    forge: lacks("It has no webhook"),
    shown: ({ id }) => bridge.shown(id),
    rateLimitNextSend: lacks("The protocol has no answers"),
    cutNextSend: bridge.cutNextSend,
    files: {
      send: (_chat, { name, content }) => bridge.says({ from: ANN, media: [bridge.serve(name, content)] }),
      downloads: () => bridge.downloads.length,
      shown: () => [],
      cutNextUpload: bridge.cutNextSend,
    },
  };
});

async function setUp(token?: string) {
  const bridge = await startFakeBridge(token);
  const rig = await startChannelRig(starter(bridge, { bridge_token: token }));
  await rig.start();
  return { bridge, rig };
}

it("speaks PicoClaw's protocol as it stands, discreetly, past frames that it cannot read", async () => {
  const { bridge, rig } = await setUp();
  for (const frame of ["{", "7", { type: "qr" }, { type: "message", from: {} }]) bridge.emit(frame);
  bridge.emit({ type: "message", from: ANN, content: "yes" });
  bridge.emit({ type: "message", from: ANN, chat: ANN, from_name: "Ann", content: "yes" });
  await expect.poll(rig.texts).toEqual(["yes", "yes"]);
  const { sender, route } = rig.received.at(-1);
  expect([sender, route.abilities.discreet]).toEqual([{ id: "15550100001", name: "Ann" }, true]);
  await sentId(rig.deliver(route.chat, "good"));
  expect(bridge.frames).toEqual([{ type: "message", to: ANN, content: "good" }]);
});

it("reads no path, and no other server on the operator's network", async () => {
  const { bridge, rig } = await setUp("bridge-token");
  const other = await startFakeBridge();
  bridge.says({ from: ANN, media: [import.meta.filename, import.meta.url, other.serve("a.jpg", Buffer.from("a"))] });
  await expect.poll(() => rig.received[0]?.parts).toHaveLength(3);
  for (const part of rig.received[0].parts) {
    expect(await rig.download(rig.received[0].route.chat, part, MEGABYTE)).toMatchObject({ status: "refused" });
  }
  expect(other.downloads).toEqual([]);
});

it("is down, and names the key, if the bridge refuses the token", async () => {
  const rig = await startChannelRig(starter(await startFakeBridge("right"), { bridge_token: "wrong" }));
  const service = await rig.startReplica();
  await expect.poll(service.health).toEqual({ state: "down", detail: expect.stringContaining("bridge_token") });
});

const NOW = 1_800_000_000_000;

it.each([
  [{ history: true }, "history"],
  [{ timestamp: NOW / 1000 - 3600 }, "history"],
  [{ timestamp: String(NOW - 3_600_000) }, "history"],
  [{ timestamp: new Date(NOW - 3_600_000).toISOString() }, "history"],
  [{ from_me: true }, "own"],
  [{ from: `${OWN}:12@s.whatsapp.net`, chat: GROUP }, "own"],
  [{ from: "9876543210987@lid", chat: ANN }, "own"],
  [{ chat: "status@broadcast" }, "broadcast"],
])("ignores a message with %j", (fields, reason) => {
  expect(readFrame({ from: ANN, content: "hi", ...fields }, OWN, NOW)).toContain(reason);
});

it("hears a direct chat whose address is the sender's other id, if the bridge says that it is not the account's own", () => {
  const frame = { from: ANN, chat: "9876543210987@lid", content: "hi", from_me: false };
  expect(readFrame(frame, OWN, NOW)).toMatchObject({ chat: { kind: "direct", id: frame.chat } });
});

it.each([
  [{ content: `ask @${OWN} too` }, "mention"],
  [{ content: `@${OWN}1 hi` }, undefined],
  [{ mentioned: true }, "mention"],
  [{ quote: { from_me: true } }, "reply"],
])("tells how %j turns to the bot", (fields, addressed) => {
  expect(readFrame({ from: ANN, chat: GROUP, ...fields }, OWN, NOW)).toMatchObject({
    addressed,
    chat: { kind: "group" },
  });
});

it("reads any frame without failing, and gives a handle only to a web address", async () => {
  const value = fc.oneof(fc.jsonValue(), fc.webUrl(), fc.constantFrom(ANN, GROUP));
  const fields = { from: value, chat: value, content: value, timestamp: value, quote: value, media: fc.array(value) };
  const property = fc.property(fc.record(fields, { requiredKeys: ["from"] }), (frame) => {
    const message = readFrame(frame, OWN, NOW);
    if (typeof message === "string") return;
    expect(Number.isSafeInteger(message.sentAt)).toBe(true);
    for (const { handle = "" } of message.parts) expect(handle).toMatch(/^(https?:|$)/i);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
