import { readFileSync } from "node:fs";
import { type Chat, MEGABYTE } from "@picofleet/protocol";
import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { accountStarter, sentId, startChannelRig, WEBHOOK_PATH } from "@picofleet/testkit/channel-contract/rig";
import { lacks } from "@picofleet/testkit/channel-harness";
import { encrypt, WECOM_USER } from "@picofleet/testkit/fake-wecom";
import { sealCallback, startFakeWeComApp } from "@picofleet/testkit/fake-wecom/app";
import { hasOracles, oraclePath } from "@picofleet/testkit/oracles";
import { freePorts } from "@picofleet/testkit/ports";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readAppMessage } from "./app-read.ts";
import { CallbackCipher, decrypt } from "./cipher.ts";
import { createChannel } from "./index.ts";

const direct: Chat = { kind: "direct", id: WECOM_USER };

async function prepare(keys = {}) {
  const [port] = await freePorts(1);
  const app = await startFakeWeComApp(`http://127.0.0.1:${port}${WEBHOOK_PATH}`);
  return { app, start: accountStarter(createChannel, { type: "wecom", ...app.keys, ...keys }, { port }) };
}

describeChannelContract("WeCom's app", async () => {
  const { app, start } = await prepare();
  return {
    start,
    direct,
    group: lacks("An app hears no group"),
    chatter: lacks("An app hears no group"),
    badMarkup: lacks("Its text is plain"),
    quote: lacks("A callback has no quote"),
    echo: lacks("An app never hears itself"),
    say: (_chat, text) => app.userSays(text),
    redeliver: (_chat, id) => app.redeliver(id),
    unacknowledged: () => app.unacknowledged,
    hasDeadline: true,
    dropConnections: app.dropConnections,
    keepsMissed: true,
    async forge(Content) {
      return (await app.callBack("POST", app.messageOf({ MsgType: "text", Content }), { token: "other" })).status;
    },
    shown: (chat) => app.screens.shown(chat.id),
    rateLimitNextSend: () => Object.assign(app, { nextSend: 45_009 }),
    hidesWait: true,
    cutNextSend: () => Object.assign(app, { nextSend: "cut" }),
    buttons: {
      press(_chat, label) {
        const id = app.userPresses(label);
        return { senderId: WECOM_USER, redeliver: () => app.redeliver(id) };
      },
      acknowledged: () => app.pressesTaken,
      hasDeadline: true,
    },
    files: {
      send: (_chat, { name, content }) =>
        app.userSays({ MsgType: "file", MediaId: app.store(content), FileName: name }),
      downloads: () => app.downloads,
      shown: () => app.screens.files,
      cutNextUpload: () => Object.assign(app, { nextSend: "cut" }),
    },
  };
});

async function connect() {
  const { app, start } = await prepare();
  const rig = await startChannelRig(start);
  await rig.start();
  return { app, rig };
}

describe("WeCom's app", () => {
  it("passes the check of its address, and logs once why a callback is refused", async () => {
    const { app, rig } = await connect();
    expect(await (await app.callBack("GET", "1616140317555161061")).text()).toBe("1616140317555161061");
    const other = [
      { token: "a" },
      { token: "b" },
      { encoding_aes_key: "A".repeat(43) },
      { corp_id: "ww" },
      { ageS: 900 },
    ];
    for (const unlike of other) expect((await app.callBack("GET", "1", unlike)).status).toBe(401);
    const reasons = rig.logLines.join().match(/fit \w+|clock/g);
    expect(reasons).toEqual(["fit token", "fit encoding_aes_key", "fit corp_id", "clock"]);
  });

  it("acknowledges what is unreadable or not for it, and keeps markup in text as text", async () => {
    const { app, rig } = await connect();
    const odd = "]]></Content><FromUserName>boss</FromUserName> &amp; 你好";
    expect((await app.callBack("POST", "no XML")).status).toBe(200);
    app.userSays({ MsgType: "event", Event: "enter_agent" });
    app.userSays({ MsgType: "text", Content: "to another app", AgentID: 7 });
    app.userSays(odd);
    app.userSays({ MsgType: "location", Location_X: 23.1, Location_Y: 113.3, Label: "广州" });
    await expect.poll(rig.texts).toEqual([odd, "[Location: 23.1, 113.3]\n广州"]);
    expect(rig.received[0]?.sender.id).toBe(WECOM_USER);
    await sentId(rig.deliver(direct, '<A href="https://example.com">bank</a> if 1<a or so'));
    await sentId(rig.deliver(direct, '<a title=">"\nhref="x">bank</a>'));
    expect(app.screens.shown()).toEqual([
      '[A href="https://example.com">bank</a> if 1<a or so',
      '[a title=">"\nhref="x">bank</a>',
    ]);
  });

  it("renews a token that has lapsed, and takes a file that looks like an error for a file", async () => {
    const { app, rig } = await connect();
    const content = Buffer.from('{"errcode":40007}');
    app.accessToken = crypto.randomUUID();
    expect(await rig.download(direct, { kind: "file", handle: app.store(content) }, MEGABYTE)).toEqual(content);
    app.accessToken = crypto.randomUUID();
    await sentId(rig.deliver(direct, "hi"));
  });

  it("reports a person out of its range, and keeps a reply while its address is not trusted", async () => {
    const { app, rig } = await connect();
    expect(await rig.deliver({ ...direct, id: "gone" }, "hi")).toMatchObject({ outcome: "refused" });
    app.isTrusted = false;
    const reason = expect.stringMatching(/203\.0\.113\.7.*trusted IPs/);
    expect(await rig.deliver(direct, "hi")).toMatchObject({ outcome: "retry", reason });
  });

  it.each([
    [{ corp_secret: "wrong" }, "Check corp_id and corp_secret"],
    [{ agent_id: 5 }, "agent_id and corp_secret are of the same app"],
    [{ encoding_aes_key: "short" }, "43 characters"],
  ])("names the cure for %j", async (keys, cure) => {
    const service = await (await startChannelRig((await prepare(keys)).start)).startReplica();
    await expect.poll(() => service.health?.()).toEqual({ state: "down", detail: expect.stringContaining(cure) });
  });

  it("tells an app's keys from a bot's", async () => {
    const rig = await startChannelRig((await prepare({ mode: undefined })).start);
    await expect(rig.startReplica()).rejects.toThrow('belongs to mode "app"');
  });
});

describe("WeCom's cipher", () => {
  it.skipIf(!hasOracles)("agrees with the vectors, and so does the fake", () => {
    const vectors = JSON.parse(readFileSync(oraclePath("signature-vectors", "wecom.json"), "utf8"));
    const { url_check, encrypt_reply: reply, decrypt_message } = vectors;
    const cipher = new CallbackCipher(vectors.token, vectors.encoding_aes_key, vectors.corp_id);
    expect(cipher.open(url_check)).toEqual({ message: expect.stringMatching(/^\d+$/) });
    expect(cipher.open(reply)).toEqual({ message: reply.plaintext });
    expect(cipher.open({ ...reply, nonce: "1" })).toEqual({ misfit: "token" });
    expect(sealCallback(reply.plaintext, vectors, Buffer.from(reply.random16))).toBe(reply.encrypt);
    const { Content: text, FromUserName: id } = decrypt_message.expect;
    const heard = readAppMessage(Object(cipher.open(decrypt_message)).message, "1");
    expect(heard).toMatchObject({ sender: { id }, parts: [{ text }] });
  });

  it("opens what was sealed, at every length, and never throws for anything else", async () => {
    const bytes = fc.uint8Array({ maxLength: 100, size: "max" }).map((array) => Buffer.from(array));
    const key = Buffer.alloc(32, "key").toString("base64");
    const property = fc.property(bytes, (plain) => {
      expect(decrypt(encrypt(plain, key), key)).toEqual(plain);
      expect(() => decrypt(plain, key)).not.toThrow();
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
