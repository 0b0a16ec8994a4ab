import { randomUUID } from "node:crypto";
import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { accountStarter, sentId, startChannelRig } from "@picofleet/testkit/channel-contract/rig";
import { type ChannelHarness, converse, lacks } from "@picofleet/testkit/channel-harness";
import { type FakeDingTalk, startFakeDingTalk } from "@picofleet/testkit/fake-dingtalk";
import {
  DINGTALK_CLIENT,
  DINGTALK_DIRECT,
  DINGTALK_GROUP,
  DINGTALK_SECRET,
  DINGTALK_TOPIC,
} from "@picofleet/testkit/fake-dingtalk/api";
import { expect, it } from "vitest";
import { createChannel } from "./index.ts";

async function harness(client_secret = DINGTALK_SECRET): Promise<ChannelHarness & { fake: FakeDingTalk }> {
  const fake = await startFakeDingTalk();
  const account = { client_id: DINGTALK_CLIENT, client_secret, api_root: fake.url, oapi_root: fake.url };
  const cut = () => {
    fake.cutsNextSend = true;
  };
  return {
    fake,
    start: accountStarter(createChannel, { type: "dingtalk", ...account }),
    direct: DINGTALK_DIRECT,
    group: DINGTALK_GROUP,
    badMarkup: lacks("It takes any Markdown"),
    say: (chat, text) => fake.say(chat, text),
    chatter: lacks("A robot gets only what mentions it"),
    quote(text, content) {
      const repliedMsg = { msgType: "text", content: { text } };
      fake.write(DINGTALK_DIRECT, { msgtype: "text", text: { content, isReplyMsg: true, repliedMsg } });
    },
    redeliver: (_, id) => fake.push("CALLBACK", DINGTALK_TOPIC, JSON.stringify(fake.written.get(id))),
    echo: lacks("A robot never gets a robot's message"),
    unacknowledged: () => fake.unacknowledged.size,
    hasDeadline: true,
    dropConnections: () => fake.dropConnections(),
    keepsMissed: lacks("A robot's messages are pushed once"),
    forge: lacks("Stream mode has no webhook"),
    shown: (chat) => fake.shown(chat),
    rateLimitNextSend() {
      fake.limitsNextSend = true;
    },
    hidesWait: true,
    cutNextSend: cut,
    expireHandles: () => fake.sessions.clear(),
    files: {
      send(chat, file) {
        const downloadCode = `${randomUUID()}+/=`;
        fake.files.set(downloadCode, file);
        fake.write(chat, { msgtype: "file", content: { downloadCode, fileName: file.name } });
      },
      downloads: () => fake.downloads.length,
      shown: (chat) =>
        fake.sent.flatMap(({ chat: id, fields }) => {
          const file = id === chat.id && fake.files.get(fields.mediaId ?? fields.photoURL ?? "");
          return file ? { name: fields.fileName ?? "", content: file.content, caption: "" } : [];
        }),
      cutNextUpload: cut,
    },
  };
}

describeChannelContract("DingTalk", () => harness());

async function start() {
  const platform = await harness();
  return { ...(await converse(platform)), platform, fake: platform.fake };
}

it("replies in the session, and by the OpenAPI once that has ended, also in a group and with a renewed token", async () => {
  const { rig, chat, fake } = await start();
  await sentId(rig.deliver(chat, "**Yes**, [see](https://example.com) 1 &lt; 2\\*"));
  fake.sessions.clear();
  await sentId(rig.deliver(chat, "late"));
  fake.tokens.clear();
  await sentId(rig.deliver(DINGTALK_GROUP, "reminder"));
  expect(fake.sent).toMatchObject([
    { type: "markdown", fields: { title: "Yes, see 1 < 2*" } },
    { type: "sampleMarkdown", chat: chat.id },
    { type: "sampleMarkdown", chat: DINGTALK_GROUP.id },
  ]);
});

it("posts a reply only to the configured server, wherever the message's webhook points", async () => {
  const { rig, chat, fake } = await start();
  const elsewhere = await startFakeDingTalk();
  elsewhere.sessions.set("s", chat);
  const sessionWebhook = `${elsewhere.url}/robot/sendBySession?session=s`;
  fake.write(chat, { msgtype: "text", text: { content: "again" }, sessionWebhook });
  await expect.poll(rig.texts).toContain("again");
  await sentId(rig.deliver(chat, "private"));
  expect([fake.shown(chat), elsewhere.shown(chat)]).toEqual([["private"], []]);
});

it("fits a whole chunk of Chinese into the OpenAPI", async () => {
  const { rig, chat, abilities } = await start();
  expect(await rig.deliver(chat, "报".repeat(abilities.maxLength), { handle: undefined })).toMatchObject({
    outcome: "sent",
  });
});

it("does not take a call that reached nobody for a send", async () => {
  const { rig, chat, fake } = await start();
  expect(await rig.deliver({ kind: "direct", id: "$:LWCP_v1:$guest" }, "hi")).toMatchObject({ outcome: "refused" });
  fake.limitsNextSend = true;
  expect(await rig.deliver(chat, "hi", { handle: undefined })).toMatchObject({ outcome: "retry", afterMs: 60_000 });
});

it("waits out a group's limit", async () => {
  const { rig, fake } = await start();
  fake.limitsNextSend = true;
  expect(await rig.deliver(DINGTALK_GROUP, "reminder")).toMatchObject({ outcome: "retry", afterMs: 60_000 });
});

it("sends a photo as an image, and a voice note as audio with its length", async () => {
  const { rig, chat, fake } = await start();
  const sound = Buffer.alloc(27);
  sound.write("OggS");
  sound.writeBigInt64LE(96_000n, 6);
  await sentId(
    rig.deliverFile(chat, { name: "a.png", mediaType: "image/png", content: Buffer.from("\x89PNG", "latin1") }),
  );
  await sentId(rig.deliverFile(chat, { name: "a.ogg", mediaType: "audio/ogg", content: sound, voice: true }));
  expect(fake.sent).toMatchObject([{ type: "sampleImageMsg" }, { type: "sampleAudio", fields: { duration: "2000" } }]);
});

it("gives the storage host no token", async () => {
  const { rig, chat, fake } = await start();
  fake.files.set("code", { name: "a", content: Buffer.from("a") });
  expect(await rig.download(chat, { kind: "file", handle: "code" }, 100)).toEqual(Buffer.from("a"));
  expect(fake.downloads.map((headers) => [...headers.keys()])).toEqual([["connection", "host"]]);
});

it("answers a ping, and acknowledges a message that it cannot read", async () => {
  const { rig, chat, fake } = await start();
  fake.push("SYSTEM", "ping", '{"opaque":"123"}');
  fake.push("CALLBACK", DINGTALK_TOPIC, "{damaged");
  for (const socket of fake.sockets.clients) socket.send("no frame");
  fake.say(chat, "after");
  await expect.poll(rig.texts).toEqual(["hello", "after"]);
  await expect.poll(() => fake.unacknowledged.size).toBe(0);
  expect(fake.answers).toContain('{"opaque":"123"}');
});

it("makes a new connection when it is told that the old one will end", async () => {
  const { rig, chat, fake } = await start();
  const [old] = fake.sockets.clients;
  fake.push("SYSTEM", "disconnect", '{"reason":"connection is expired"}');
  await expect.poll(() => [...fake.sockets.clients].map((each) => each === old)).toEqual([false]);
  fake.say(chat, "after");
  await expect.poll(rig.texts).toEqual(["hello", "after"]);
});

it("is down with a wrong secret, and names the cure but not the secret", async () => {
  const rig = await startChannelRig((await harness("wrong-secret")).start);
  const service = await rig.startReplica();
  await expect
    .poll(() => service.health?.())
    .toEqual({ state: "down", detail: expect.stringContaining("client_secret") });
  expect(rig.logLines.join()).not.toContain("wrong-secret");
});
