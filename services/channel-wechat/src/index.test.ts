import { HttpClient } from "@picofleet/channel-kit";
import { activities, type Chat, MEGABYTE } from "@picofleet/protocol";
import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { accountStarter, sentId, startChannelRig } from "@picofleet/testkit/channel-contract/rig";
import { lacks } from "@picofleet/testkit/channel-harness";
import { type FakeWeChat, startFakeWeChat, WECHAT_USER } from "@picofleet/testkit/fake-wechat";
import { testLogger } from "@picofleet/testkit/log";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { isPlatformUrl } from "./ilink.ts";
import { createChannel } from "./index.ts";
import { logInByQr } from "./qr-login.ts";

const direct: Chat = { kind: "direct", id: WECHAT_USER };
const starter = (wechat: FakeWeChat) => accountStarter(createChannel, { type: "wechat", ...wechat.keys });
const quoting = (text: string, ref_msg: object) => ({ type: 1, text_item: { text }, ref_msg });

describeChannelContract("WeChat", async () => {
  const wechat = await startFakeWeChat();
  return {
    start: starter(wechat),
    login: wechat.login(),
    direct,
    group: lacks("iLink bots have no groups"),
    chatter: lacks("iLink bots have no groups"),
    badMarkup: lacks("Any Markdown is taken"),
    forge: lacks("Polling has no webhook"),
    say: (_chat, text) => wechat.userSays(text),
    quote: (quoted, text) => wechat.userSays(quoting(text, { message_item: { type: 1, text_item: { text: quoted } } })),
    redeliver: (_chat, id) => wechat.redeliver(id),
    echo: (_chat, message_id) => wechat.userSays("echo", { message_id, message_type: 2 }),
    unacknowledged: wechat.unacknowledged,
    dropConnections: wechat.dropConnections,
    keepsMissed: true,
    shown: (chat) => wechat.shown(chat.id),
    rateLimitNextSend: (retryAfter) => Object.assign(wechat, { nextSend: { retryAfter } }),
    cutNextSend: () => Object.assign(wechat, { nextSend: "cut" }),
    expireHandles: wechat.expireTokens,
    needsHandle: true,
    files: {
      send(_chat, { name, content, claimedBytes = content.length }) {
        const { key, ...place } = wechat.store(content);
        const media = { ...place, aes_key: btoa(key.toString("hex")) };
        wechat.userSays({ type: 4, file_item: { media, file_name: name, len: String(claimedBytes) } });
      },
      downloads: () => wechat.downloads,
      shown: () => wechat.files,
      cutNextUpload: () => Object.assign(wechat, { nextSend: "cut" }),
    },
  };
});

async function converse() {
  const wechat = await startFakeWeChat();
  const rig = await startChannelRig(starter(wechat), wechat.login());
  const service = await rig.start();
  const messageId = wechat.userSays("hello");
  await expect.poll(wechat.unacknowledged).toBe(0);
  return { wechat, rig, service, messageId };
}

describe("on WeChat", () => {
  it("ignores history and groups, and reads on past what is unreadable", async () => {
    const { wechat, rig } = await converse();
    wechat.userSays("last week", { create_time_ms: Date.now() - 7 * 86_400_000 });
    wechat.userSays("to all", { group_id: "group" });
    wechat.userSays("broken", { item_list: [null] });
    wechat.userSays("after");
    await expect.poll(wechat.unacknowledged).toBe(0);
    expect(rig.texts()).toEqual(["hello", "after"]);
    expect(rig.received[0]?.route.abilities.discreet).toBe(true);
    expect(rig.logLines.join()).toContain("cannot be read");
  });

  it("stores the cursor only after its messages, and resumes from it", async () => {
    const { wechat, rig, service } = await converse();
    const before = rig.state.get("cursor");
    const confirm = rig.holdRouter();
    wechat.userSays("held");
    await expect.poll(rig.texts).toContain("held");
    expect(rig.state.get("cursor")).toBe(before);
    confirm();
    await expect.poll(wechat.unacknowledged).toBe(0);
    await service.stop();
    wechat.calls.length = 0;
    await rig.start();
    await expect.poll(() => wechat.callsTo("getupdates")[0]?.get_updates_buf).toBe(`${wechat.botId} 2`);
  });

  it("does not spin when messages come with no new cursor", async () => {
    const { wechat, rig } = await converse();
    wechat.givesNoCursor = true;
    const [began, before] = [performance.now(), wechat.callsTo("getupdates").length];
    wechat.userSays("again and again");
    await expect.poll(() => wechat.callsTo("getupdates").length).toBeGreaterThanOrEqual(before + 2);
    expect(performance.now() - began).toBeGreaterThan(900);
    expect(rig.texts()).toEqual(["hello", "again and again"]);
  });

  it("takes the transcript for a voice note, and opens a photo with either form of key", async () => {
    const { wechat, rig } = await converse();
    const content = Buffer.from("a picture");
    const { key, ...media } = wechat.store(content);
    wechat.userSays({ type: 3, voice_item: { media, text: "明天几点开会" } });
    wechat.userSays({ type: 2, image_item: { media, aeskey: key.toString("hex") } });
    const elsewhere = {
      ...media,
      aes_key: key.toString("base64"),
      full_url: `${(await startFakeWeChat()).url}/c2c/download`,
    };
    wechat.userSays({ type: 2, image_item: { media: elsewhere } });
    await expect.poll(rig.texts).toEqual(["hello", "明天几点开会", "", ""]);
    const photos = rig.received.flatMap(({ parts }) => parts.filter((part) => part.type === "media"));
    for (const photo of photos) expect(await rig.download(direct, photo, MEGABYTE)).toEqual(content);
    expect(wechat.downloads).toBeGreaterThan(1);
  });

  it("finds a message that is quoted by its id alone, in that chat only", async () => {
    const { wechat, rig, messageId } = await converse();
    const reply = await sentId(rig.deliver(direct, "It is 42"));
    wechat.userSays(quoting("mine", { svr_id: messageId }));
    wechat.userSays(quoting("yours", { svr_id: reply }));
    wechat.userSays(quoting("theirs", { svr_id: reply }), { from_user_id: "other@im.wechat" });
    await expect.poll(wechat.unacknowledged).toBe(0);
    const quotes = Object.fromEntries(rig.received.map(({ parts, quote }) => [Object(parts[0]).text, quote?.text]));
    expect(quotes).toEqual({ mine: "hello", yours: "It is 42", theirs: expect.stringContaining("did not pass on") });
  });

  it("sends a photo as one, and a voice note as a file", async () => {
    const { wechat, rig } = await converse();
    const content = Buffer.from("ffd8ffe0", "hex");
    await sentId(rig.deliverFile(direct, { name: "a.jpg", mediaType: "image/jpeg", content }));
    await sentId(rig.deliverFile(direct, { name: "a.ogg", mediaType: "audio/ogg", voice: true, content }));
    expect(wechat.files).toMatchObject([{ name: "a photo", content }, { name: "a.ogg" }]);
  });

  it("shows typing until the reply", async () => {
    const { wechat, rig } = await converse();
    rig.bus.publish(activities(rig.account, direct.id), { type: "typing", chat: direct });
    await expect.poll(() => wechat.callsTo("sendtyping")).toHaveLength(1);
    await sentId(rig.deliver(direct, "done"));
    const typing_ticket = `ticket for ${rig.received[0]?.handle?.value}`;
    expect(wechat.callsTo("sendtyping")).toMatchObject([1, 2].map((status) => ({ status, typing_ticket })));
  });

  it("tells a stale token from a spent allowance and from a burst", async () => {
    const { wechat, rig } = await converse();
    wechat.expireTokens();
    const reason = expect.stringContaining("Once they have written again");
    expect(await rig.deliver(direct, "spent")).toMatchObject({ outcome: "refused", reason });
    wechat.takesNoToken = true;
    await sentId(rig.deliver(direct, "stale"));
    wechat.takesNoToken = false;
    expect(await rig.deliver(direct, "burst")).toMatchObject({ outcome: "retry", afterMs: 10_000 });
  });

  it("says how to cure an ended login, keeps replies, and leaves the platform alone", async () => {
    const { wechat, rig, service } = await converse();
    wechat.replaceBot();
    wechat.dropConnections();
    const detail = expect.stringMatching(/-14.*picofleet channels login tested/);
    await expect.poll(() => service.health?.()).toEqual({ state: "down", detail });
    expect(await rig.deliver(direct, "later")).toMatchObject({ outcome: "retry", reason: detail });
    expect(wechat.callsTo("sendmessage")).toEqual([]);
  });

  it("reports a missing login once, then waits for one", async () => {
    const wechat = await startFakeWeChat();
    const [http, stopping] = [new HttpClient(), new AbortController()];
    onTestFinished(() => stopping.abort());
    const login = vi.fn(async (): Promise<string | undefined> => undefined);
    const state = { get: async () => undefined, set: async () => undefined };
    const parts = { name: "ana", account: wechat.keys, log: testLogger().log, hideInLogs() {}, http, state, login };
    const channel = createChannel(parts as never);
    const inbox = { accept: vi.fn(), alive: vi.fn() };
    await expect(channel.receive(inbox, stopping.signal)).rejects.toThrow("picofleet channels login ana");
    channel.receive(inbox, stopping.signal).catch(() => undefined);
    expect(login).toHaveBeenCalledTimes(2);
    login.mockResolvedValue(wechat.login());
    expect(await channel.check(stopping.signal)).toBe(wechat.botId);
    await expect.poll(() => inbox.alive).toHaveBeenCalled();
    wechat.replaceBot();
    await expect(channel.check(stopping.signal)).rejects.toThrow("-14");
  });

  it.each([
    ["https://ilinkai.weixin.qq.com/x", true],
    ["https://own.example/x", true],
    ["http://ilinkai.weixin.qq.com", false],
    ["https://qq.com.example", false],
    ["https://a.qq.com@other.example", false],
    ["nothing", false],
  ])("takes %s for the platform: %s", (address, verdict) => {
    expect(isPlatformUrl(address, "https://own.example")).toBe(verdict);
  });
});

describe("the QR login", () => {
  async function scan(statuses: string[], typed: string[] = []) {
    const wechat = Object.assign(await startFakeWeChat(), { scan: statuses });
    const [links, said]: [string[], string[]] = [[], []];
    const login = await logInByQr(wechat.url, {
      show: (link) => links.push(link),
      say: (news) => said.push(news),
      ask: async () => typed.shift() ?? expect.unreachable(),
    });
    return { wechat, login, links, said };
  }

  it("replaces an expired code, and asks for the phone's number until it is right", async () => {
    const { wechat, login, links, said } = await scan(["expired", "need_verifycode"], ["41", "42"]);
    expect(new Set(links).size).toBe(2);
    expect(said).toEqual(["That code has expired.", "That is not the number."]);
    expect(login).toMatchObject({ token: wechat.token, userId: WECHAT_USER, baseUrl: wechat.url });
  });

  it("gives up after three codes", async () => {
    await expect(scan(["expired", "verify_code_blocked", "expired"])).rejects.toThrow("none of 3 codes");
  });
});
