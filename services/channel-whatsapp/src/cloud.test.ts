import { readFileSync } from "node:fs";
import { activities, MEGABYTE } from "@picofleet/protocol";
import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { accountStarter, sentId, startChannelRig, WEBHOOK_PATH } from "@picofleet/testkit/channel-contract/rig";
import { lacks } from "@picofleet/testkit/channel-harness";
import { startEcho } from "@picofleet/testkit/fake-proxy";
import { startFakeCloud } from "@picofleet/testkit/fake-whatsapp/cloud";
import { BUSINESS } from "@picofleet/testkit/fake-whatsapp/webhooks";
import { hasOracles, oraclePath } from "@picofleet/testkit/oracles";
import { freePorts } from "@picofleet/testkit/ports";
import { Ajv } from "ajv";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { createChannel } from "./index.ts";

const ANN = "15550100001";
const direct = { kind: "direct", id: ANN } as const;
const PNG = Buffer.from("89504e470d0a1a0a", "hex");
const text = (body, fields = {}) => ({ type: "text", text: { body }, ...fields });
const secondsAgo = (seconds) => String(Math.floor(Date.now() / 1000) - seconds);

async function prepare(keys = {}) {
  const [port] = await freePorts(1);
  const url = `http://127.0.0.1:${port}${WEBHOOK_PATH}`;
  const cloud = await startFakeCloud(url);
  return { cloud, url, start: accountStarter(createChannel, { type: "whatsapp", ...cloud.keys, ...keys }, { port }) };
}

async function setUp() {
  const { cloud, url, start } = await prepare();
  const rig = await startChannelRig(start);
  await rig.start();
  /** Gives what the router has got last, once the webhook is answered. */
  async function hear(content, from = ANN) {
    cloud.says(from, content);
    await expect.poll(cloud.webhooks.unacknowledged).toBe(0);
    return rig.received.at(-1);
  }
  return { cloud, url, rig, hear };
}

describeChannelContract("WhatsApp's Cloud API", async () => {
  const { cloud, start } = await prepare();
  const { webhooks } = cloud;
  const noGroups = lacks(
    "Only official business accounts have groups, and those take no buttons. They have a case below",
  );
  return {
    start,
    direct,
    group: noGroups,
    chatter: noGroups,
    badMarkup: lacks("WhatsApp shows markup that it cannot read as text"),
    say: (_chat, body) => cloud.says(ANN, body),
    quote: (quoted, body) => cloud.says(ANN, text(body, { context: { from: ANN, id: cloud.says(ANN, quoted) } })),
    redeliver: (_chat, id) => webhooks.redeliver(id),
    echo: (_chat, id) => webhooks.notify({ statuses: [{ id, status: "delivered", recipient_id: ANN }] }),
    unacknowledged: webhooks.unacknowledged,
    dropConnections: () => cloud.server.closeAllConnections(),
    keepsMissed: true,
    forge: (body) =>
      webhooks.post({ messages: [text(body, { id: "x", from: ANN, timestamp: secondsAgo(0) })] }, "guess"),
    shown: ({ id }) => cloud.shown(id),
    rateLimitNextSend: () => Object.assign(cloud, { nextSend: "rate-limit" }),
    hidesWait: true,
    cutNextSend: () => Object.assign(cloud, { nextSend: "cut" }),
    expireHandles: () => cloud.windows.clear(),
    needsHandle: true,
    files: {
      send: (_chat, { name, content }) =>
        cloud.says(ANN, { type: "document", document: { id: cloud.store(content, "text/plain"), filename: name } }),
      downloads: () => cloud.downloads,
      shown: ({ id }) =>
        cloud
          .sentTo(id)
          .flatMap(({ document }) => document ?? [])
          .map(({ id, filename, caption = "" }) => ({ name: filename, caption, content: cloud.media.get(id).content })),
      cutNextUpload: () => Object.assign(cloud, { nextSend: "cut" }),
    },
    buttons: {
      press({ id: chat }, label) {
        const { buttons } = cloud.sentTo(chat).findLast(({ interactive }) => interactive).interactive.action;
        const button_reply = buttons.find(({ reply }) => reply.title === label).reply;
        const id = cloud.says(ANN, { type: "interactive", interactive: { type: "button_reply", button_reply } });
        return { senderId: ANN, redeliver: () => webhooks.redeliver(id) };
      },
      acknowledged: () => webhooks.acknowledged.filter((id) => webhooks.find(id).interactive).length,
    },
  };
});

it("echoes the challenge only for the verify token, and takes nothing unsigned", async () => {
  const { url } = await setUp();
  const verify = (token) => fetch(`${url}?hub.mode=subscribe&hub.challenge=1158201444&hub.verify_token=${token}`);
  expect(await (await verify("let-me-in")).text()).toBe("1158201444");
  const refused = [await verify("other"), await verify(""), await fetch(url, { method: "POST", body: "{}" })];
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 401]);
});

it("refuses for good, without calling Meta, once 24 hours have passed", async () => {
  const { cloud, rig, hear } = await setUp();
  await hear(text("held up", { timestamp: secondsAgo(25 * 3600) }));
  const refusal = { outcome: "refused", reason: expect.stringContaining("24 hours") };
  expect(await rig.deliver(direct, "late")).toEqual(refusal);
  expect(await rig.deliverFile(direct, { name: "a.png", mediaType: "image/png", content: PNG })).toEqual(refusal);
  expect([cloud.sent, cloud.media.size]).toEqual([[], 0]);
});

it("refuses a reply that Meta accepts and then reports as failed, and waits if that was for its pace", async () => {
  const { cloud, rig, hear } = await setUp();
  await hear("hello");
  cloud.failsWith = 131026;
  expect(await rig.deliver(direct, "one")).toEqual({ outcome: "refused", reason: expect.stringContaining("131026") });
  cloud.failsWith = 131056;
  expect(await rig.deliver(direct, "two")).toMatchObject({ outcome: "retry", afterMs: 6000 });
});

it("logs a failure that comes too late for its send, and takes the rest of a batch in order, past what it cannot use", async () => {
  const { cloud, rig, hear } = await setUp();
  const message = (body, age) => text(body, { id: body, from: ANN, timestamp: secondsAgo(age) });
  cloud.webhooks.notify({
    statuses: [null, { id: "a", status: "failed", errors: [{ code: 131026, title: "Undeliverable" }] }],
  });
  cloud.webhooks.notify({
    metadata: { ...BUSINESS, phone_number_id: "7" },
    messages: [message("another number's", 0)],
  });
  cloud.webhooks.notify({ messages: [message("二 😀", 1), null, message("replayed", 40 * 86_400), message("one", 5)] });
  await hear({ type: "reaction", reaction: { emoji: "👍" } });
  expect(rig.texts()).toEqual(["one", "二 😀"]);
  expect(rig.logLines.join()).toMatch(/did not deliver it: Undeliverable/);
});

it("describes each kind of content", async () => {
  const { hear } = await setUp();
  const audio = { id: "1", mime_type: "audio/ogg; codecs=opus", voice: true };
  for (const [content, parts] of [
    [{ type: "audio", audio }, [{ kind: "voice", mediaType: "audio/ogg" }]],
    [{ type: "audio", audio, context: { forwarded: true } }, [{ kind: "audio" }]],
    [{ type: "image", image: { id: "2", caption: "look" } }, [{ kind: "photo", handle: "2" }, { text: "look" }]],
    [
      { type: "location", location: { latitude: 0, longitude: 2.5, name: "Buoy" } },
      [{ text: "[Location: Buoy, 0, 2.5]" }],
    ],
    [
      { type: "contacts", contacts: [{ name: { formatted_name: "Bo" }, phones: [{ phone: "+1" }] }] },
      [{ text: "[Contact: Bo, +1]" }],
    ],
    [{ type: "unsupported" }, [{ kind: "unsupported message" }]],
  ]) {
    expect((await hear(content)).parts).toMatchObject(parts);
  }
});

it("answers at the address that WhatsApp gave, whatever the sender is listed as", async () => {
  const { cloud, rig, hear } = await setUp();
  for (const [from, id] of [
    ["5215512345678", "525512345678"],
    ["US.13491208655302741918", "US.13491208655302741918"],
  ]) {
    const { sender, route } = await hear("hola", from);
    expect(sender).toEqual({ id, name: "Ann" });
    await sentId(rig.deliver(route.chat, "hi"));
    expect(cloud.shown(from)).toEqual(["hi"]);
  }
});

it("hears a group when it is addressed, and answers there without buttons", async () => {
  const { cloud, rig, hear } = await setUp();
  const group_id = "Y2FwaV9ncm91cDox";
  await hear(text("lunch?", { group_id }));
  const { route } = await hear(text(`@${BUSINESS.display_phone_number} book it`, { group_id }));
  const buttons = [{ label: "Yes", command: "/approve 1" }];
  const id = await sentId(rig.deliver(route.chat, "May I?", { buttons, replyTo: "wamid.gone" }));
  const reply = await hear(text("sure", { group_id, context: { id, from: BUSINESS.display_phone_number } }));
  expect([rig.texts(), reply.quote.text]).toEqual([["book it", "sure"], "May I?"]);
  expect(cloud.sent).toMatchObject([{ recipient_type: "group", to: group_id, type: "text" }]);
});

it("sends the token to no host but Meta's", async () => {
  const { cloud, rig } = await setUp();
  const elsewhere = await startEcho();
  cloud.mediaOrigin = elsewhere.url;
  const attachment = { kind: "photo", handle: cloud.store(PNG, "image/png") };
  expect(await rig.download(direct, attachment, MEGABYTE)).toMatchObject({ status: "refused" });
  expect(elsewhere.requests).toBe(0);
});

it.each(["access_token", "phone_number_id"])("is down with a wrong %s, names it, and logs no token", async (key) => {
  const rig = await startChannelRig((await prepare({ access_token: "EAAtest0123456789", [key]: "987654321" })).start);
  const service = await rig.startReplica();
  await expect.poll(service.health).toEqual({ state: "down", detail: expect.stringContaining(key) });
  expect(rig.logLines.join()).not.toMatch(/token (987654321|EAA)/);
});

async function sendOneOfEach() {
  const { cloud, rig, hear } = await setUp();
  const { messageId } = await hear("hello");
  rig.bus.publish(activities(rig.account, ANN), { type: "typing", chat: direct });
  await expect.poll(() => cloud.sent).toMatchObject([{ message_id: messageId, typing_indicator: { type: "text" } }]);
  await sentId(rig.deliver(direct, "https://example.com", { replyTo: messageId }));
  await sentId(rig.deliver(direct, "May I?", { buttons: [{ label: "Yes", command: "/approve 1" }] }));
  await sentId(rig.deliverFile(direct, { name: "a.png", mediaType: "image/png", content: PNG }, "a picture"));
  await sentId(rig.deliverFile(direct, { name: "a.ogg", mediaType: "audio/ogg", content: PNG, voice: true }));
  await sentId(rig.deliverFile(direct, { name: "a.pdf", mediaType: "application/pdf", content: PNG }));
  return cloud.sent;
}

it("shows typing, text with no link preview, buttons, a photo, a voice note and a document", async () => {
  expect((await sendOneOfEach()).slice(1)).toMatchObject([
    { text: { preview_url: false } },
    { type: "interactive" },
    { image: { caption: "a picture" } },
    { audio: { voice: true } },
    { document: { filename: "a.pdf" } },
  ]);
});

it.runIf(hasOracles)("sends what Meta's OpenAPI description allows", async () => {
  const source = readFileSync(oraclePath("whatsapp-cloud-openapi", "business-messaging-api_v23.0.yaml"), "utf8");
  const { components } = parse(source.slice(0, source.indexOf("\npaths:")));
  // As published, each half of a message forbids the other half's properties, so that no message could pass.
  for (const { allOf = [] } of Object.values(components.schemas))
    for (const half of allOf) delete half.additionalProperties;
  const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false }).addSchema(
    { components },
    "api",
  );
  const passes = (name, body) => ajv.validate(`api#/components/schemas/${name}`, body) || ajv.errorsText();
  const [receipt, ...messages] = await sendOneOfEach();
  expect(passes("MarkMessageRequestPayload", receipt)).toBe(true);
  for (const message of messages) {
    expect(passes("Message", message)).toBe(true);
    expect(passes("Message", { ...message, [message.type]: { unknown: 1 } })).not.toBe(true);
  }
});
