import { activities, type Chat, MEGABYTE } from "@picofleet/protocol";
import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { accountStarter, sentId, startChannelRig } from "@picofleet/testkit/channel-contract/rig";
import { lacks } from "@picofleet/testkit/channel-harness";
import { type FakeMatrix, matrixError, startFakeMatrix } from "@picofleet/testkit/fake-matrix";
import { MATRIX_BOT as BOT } from "@picofleet/testkit/fake-matrix/rooms";
import { startFakeProxy, useProxy } from "@picofleet/testkit/fake-proxy";
import { describe, expect, it } from "vitest";
import { createChannel } from "./index.ts";

const [ALICE, BOB, OUTSIDER] = ["@alice:example.org", "@bob:example.org", "@eve:elsewhere.test"];
const MENTION = { "m.mentions": { user_ids: [BOT] } };
const replyTo = (event_id) => ({ "m.relates_to": { "m.in_reply_to": { event_id } } });
const inThread = (event_id, previous = event_id) => ({
  "m.relates_to": { rel_type: "m.thread", event_id, is_falling_back: true, "m.in_reply_to": { event_id: previous } },
});
const roomOf = (chat: Chat) => chat.id.split(" ")[0];
const visible = (content) => content.formatted_body?.replace(/<[^>]*>/g, " ") ?? content.body;

function starter(matrix: FakeMatrix, keys = {}) {
  return accountStarter(createChannel, { type: "matrix", homeserver: matrix.url, access_token: matrix.token, ...keys });
}

describeChannelContract("Matrix", async () => {
  const matrix = await startFakeMatrix();
  const { rooms } = matrix;
  const [room, hall] = [rooms.create([ALICE, BOT]), rooms.create([ALICE, BOB, BOT])];
  const again = (_chat, id) => rooms.append(rooms.event(id));
  return {
    start: starter(matrix),
    direct: { kind: "direct", id: `${room} ${ALICE}` },
    group: { kind: "group", id: hall },
    thread: { kind: "group", id: hall, thread: rooms.say(hall, BOB, "a topic") },
    badMarkup: lacks("A homeserver does not read the HTML"),
    say: (chat, text) =>
      chat.kind === "direct"
        ? rooms.say(room, ALICE, text)
        : rooms.say(hall, ALICE, `Bot: ${text}`, { ...MENTION, ...(chat.thread && inThread(chat.thread)) }),
    chatter: (text) => rooms.say(hall, ALICE, text),
    quote: (quoted, text) => rooms.say(room, ALICE, text, replyTo(rooms.say(room, ALICE, quoted))),
    redeliver: again,
    echo: again,
    unacknowledged: () => matrix.unacknowledged(),
    dropConnections: () => matrix.dropConnections(),
    keepsMissed: true,
    forge: lacks("Syncing has no webhook"),
    shown: (chat) => rooms.shown(roomOf(chat), chat.thread).map(visible),
    rateLimitNextSend: (seconds) =>
      matrix.fail("/send/", matrixError(429, "M_LIMIT_EXCEEDED", { retry_after_ms: seconds * 1000 })),
    cutNextSend: () => matrix.fail("/send/", "cut"),
    idempotent: true,
    files: {
      send: (_chat, { name, content, claimedBytes = content.length }) =>
        rooms.say(room, ALICE, name, { msgtype: "m.file", url: matrix.store(content), info: { size: claimedBytes } }),
      downloads: () => matrix.requests.filter(({ path }) => path.includes("/download/")).length,
      shown: () =>
        rooms.shown(room).map(({ filename, url, body }) => ({
          name: filename,
          content: matrix.media.get(url),
          caption: body === filename ? "" : body,
        })),
      cutNextUpload: () => matrix.fail("/send/", "cut"),
    },
  };
});

async function setUp(keys = {}, before = (_matrix: FakeMatrix, _room: string) => {}) {
  const matrix = await startFakeMatrix();
  const { rooms } = matrix;
  const room = rooms.create([ALICE, BOT]);
  before(matrix, room);
  const rig = await startChannelRig(starter(matrix, keys));
  let service = await rig.start();
  return {
    matrix,
    rooms,
    room,
    rig,
    direct: { kind: "direct", id: `${room} ${ALICE}` },
    bodies: (where) => rooms.shown(where).map(({ body }) => body),
    /** Each message that was heard, by its text. */
    heard: (text) => rig.received.find(({ parts }) => parts.at(-1).text === text),
    async whileDown(act) {
      await expect.poll(() => matrix.unacknowledged()).toBe(0);
      await service.stop();
      act();
      service = await rig.start();
    },
    invite(from) {
      const invited = rooms.create([from]);
      rooms.setMember(invited, BOT, "invite", from);
      return invited;
    },
  };
}

describe("syncing", () => {
  it("answers no history at its first start, not even behind an invitation that it accepts", async () => {
    let waiting: string;
    const { rooms, room, rig } = await setUp({}, ({ rooms }, room) => {
      rooms.say(room, ALICE, "old");
      waiting = rooms.create([BOB]);
      rooms.setMember(waiting, BOT, "invite", BOB);
      rooms.event(rooms.say(waiting, BOB, "old too")).origin_server_ts -= 60_000;
    });
    await expect.poll(() => rooms.membership(waiting, BOT)).toBe("join");
    rooms.say(waiting, BOB, "new");
    await expect.poll(rig.texts).toEqual(["new"]);
    expect(rooms.shown(room)).toEqual([]);
  });

  it("fills the gap of a limited timeline, in order, and no further back", async () => {
    const { rooms, room, rig, whileDown } = await setUp({}, ({ rooms }, room) => rooms.say(room, ALICE, "old"));
    const texts = Array.from({ length: 11 }, (_, index) => `missed ${index}`);
    rooms.maxTimeline = 3;
    await whileDown(() => texts.map((text) => rooms.say(room, ALICE, text)));
    await expect.poll(rig.texts).toEqual(texts);
  });

  it.each([100, 2])("reads a new room from its invitation on, with timelines of %i", async (maxTimeline) => {
    const { rooms, rig } = await setUp();
    rooms.maxTimeline = maxTimeline;
    const room = rooms.create([BOB]);
    rooms.say(room, BOB, "before");
    rooms.setMember(room, BOT, "invite", BOB);
    for (const text of ["one", "two", "three"]) rooms.say(room, BOB, text);
    await expect.poll(rig.texts).toEqual(["one", "two", "three"]);
    expect(rig.received[0].route.chat).toEqual({ kind: "direct", id: `${room} ${BOB}` });
  });

  it.each([
    [{}, ["join", "leave"]],
    [{ accept_invites: "anyone" }, ["join", "join"]],
    [{ accept_invites: "listed", allow_from: ["Eve:elsewhere.test"] }, ["leave", "join"]],
  ])("answers a neighbour's and an outsider's invitation under %j with %j", async (keys, answers) => {
    const { rooms, invite } = await setUp(keys);
    const invited = [invite(BOB), invite(OUTSIDER)];
    await expect.poll(() => invited.map((room) => rooms.membership(room, BOT))).toEqual(answers);
  });

  it("tries a failed join again, after a restart too", async () => {
    const { matrix, rooms, rig, invite, whileDown } = await setUp();
    matrix.fail("/join", matrixError(502, "M_UNKNOWN"));
    const room = invite(BOB);
    await expect.poll(() => rig.state.get("sync")).toContain(room);
    await whileDown(() => expect(rooms.membership(room, BOT)).toBe("invite"));
    await expect.poll(() => rooms.membership(room, BOT)).toBe("join");
  });

  it("keeps a message whose room cannot be looked up just now", async () => {
    const { matrix, rooms, room, rig } = await setUp();
    matrix.fail("/state", matrixError(500, "M_UNKNOWN"));
    rooms.say(room, ALICE, "kept");
    await expect.poll(rig.texts).toEqual(["kept"]);
  });

  it.each([
    ["fails", matrixError(502, "M_UNKNOWN")],
    ["is answered by a proxy", { status: 404, body: {} }],
  ])("keeps a room's messages in order while every look-up %s, and holds no other room up", async (_name, answer) => {
    const { matrix, rooms, room, rig, whileDown } = await setUp();
    matrix.outage = { path: /room0/, answer };
    rooms.say(room, ALICE, "one");
    await expect.poll(() => rig.state.get("sync")).toContain(room);
    rooms.say(room, ALICE, "two");
    rooms.say(rooms.create([BOB, BOT]), BOB, "elsewhere");
    await expect.poll(rig.texts).toEqual(["elsewhere"]);
    await whileDown(() => rig.state.set("sync", rig.state.get("sync").replace(/"tries":\d+/, '"tries":100')));
    matrix.outage = undefined;
    await whileDown(() => rig.state.set("sync", rig.state.get("sync").replace(/"retryAt":\d+/, '"retryAt":0')));
    rooms.say(room, ALICE, "three");
    await expect.poll(rig.texts).toEqual(["elsewhere", "one", "two", "three"]);
    await expect.poll(() => rig.state.get("sync")).not.toContain(room);
  });

  it("gives up on a room's messages after a week, and says so", async () => {
    const { matrix, rooms, room, rig, whileDown } = await setUp();
    matrix.outage = { path: /room0/, answer: matrixError(500, "M_UNKNOWN") };
    rooms.say(room, ALICE, "stuck");
    await expect.poll(() => rig.state.get("sync")).toContain(room);
    await whileDown(() => rig.state.set("sync", rig.state.get("sync").replace(/"failedAt":\d+/, '"failedAt":0')));
    await expect.poll(() => rig.state.get("sync")).not.toContain(room);
    expect(rig.logLines.join()).toContain("Gave up on a week");
  });

  it("reads a reply without its quote if only that cannot be fetched", async () => {
    const { matrix, rooms, room, rig } = await setUp();
    matrix.outage = { path: /\/event\//, answer: matrixError(500, "M_UNKNOWN") };
    rooms.say(room, ALICE, "why?", replyTo("$broken"));
    await expect.poll(rig.texts).toEqual(["why?"]);
  });

  it("says once in an encrypted room that it cannot read there", async () => {
    const { matrix, rooms, room, rig, bodies, whileDown } = await setUp();
    const whisper = () => rooms.add(room, ALICE, "m.room.encrypted", { ciphertext: "…" });
    whisper();
    await expect.poll(() => rig.state.get("sync")).toContain(room);
    await whileDown(whisper);
    rooms.say(room, ALICE, "in the clear");
    await expect.poll(() => matrix.unacknowledged()).toBe(0);
    expect(bodies(room)).toEqual([expect.stringContaining("encryption turned off")]);
    expect(matrix.requests.filter(({ path }) => path.includes("/send/"))).toHaveLength(1);
  });

  it("goes on from now when the homeserver no longer knows its token", async () => {
    const { rooms, room, rig, whileDown } = await setUp();
    await whileDown(() => rig.state.set("sync", rig.state.get("sync").replace(/"s\d+"/, '"unknown"')));
    rooms.say(room, ALICE, "new");
    await expect.poll(rig.texts).toEqual(["new"]);
    expect(rig.logLines.join()).toContain("stored position is not accepted");
  });

  it.each([
    ["a wrong token", () => ({ access_token: "syt_wrong" }), /401 M_UNKNOWN_TOKEN.*new token in access_token/],
    ["a wrong address", ({ url }) => ({ homeserver: `${url}/web` }), /does not answer as a Matrix homeserver/],
  ])("is down with %s, and names the cure", async (_name, keys, detail) => {
    const matrix = await startFakeMatrix();
    const service = await (await startChannelRig(starter(matrix, keys(matrix)))).startReplica();
    await expect.poll(() => service.health()).toEqual({ state: "down", detail: expect.stringMatching(detail) });
  });
});

describe("privacy", () => {
  it("reads each message that waited by who was in the room when it was written", async () => {
    const { rooms, room, rig, whileDown } = await setUp();
    await whileDown(() => {
      rooms.say(room, ALICE, "alone");
      rooms.setMember(room, BOB, "invite", ALICE);
      rooms.say(room, ALICE, "chatter");
      rooms.say(room, ALICE, "Bot: invited", MENTION);
      rooms.setMember(room, BOB, "leave");
      rooms.say(room, ALICE, "alone again");
      rooms.setMember(room, BOB, "join");
    });
    await expect.poll(rig.texts).toEqual(["alone", "invited", "alone again"]);
    expect(rig.received.at(0).route.chat.kind).toBe("direct");
    expect(rig.received.find(({ parts }) => parts[0].text === "invited").route.chat.kind).toBe("group");
  });

  it.each([
    ["m.room.member", { membership: "invite" }, BOB],
    ["m.room.join_rules", { join_rule: "public" }, ""],
    ["m.room.history_visibility", { history_visibility: "world_readable" }, ""],
  ])("makes a group of a room after %s %j, and sends private words elsewhere", async (type, content, key) => {
    const { rooms, room, rig, direct, bodies, heard } = await setUp();
    rooms.say(room, ALICE, "first");
    await expect.poll(rig.texts).toEqual(["first"]);
    const edit = await sentId(rig.deliver(direct, "Your", { key: undefined }));
    rooms.add(room, ALICE, type, content, key);

    expect(await rig.deliver(direct, "Your code", { key: undefined, edit })).toMatchObject({ outcome: "refused" });
    const other = rooms.event(await sentId(rig.deliver(direct, "Your code is 42", { edit }))).room_id;
    await sentId(rig.deliver({ ...direct, thread: edit }, "A reminder"));
    expect([bodies(room), bodies(other)]).toEqual([["Your"], ["Your code is 42", "A reminder"]]);
    expect(rooms.membership(other, ALICE)).toBe("invite");

    rooms.say(room, ALICE, "Bot: second", MENTION);
    await expect.poll(() => heard("second")?.route.chat).toEqual({ kind: "group", id: room });
  });

  it("gives nothing of one person to the next in the same room", async () => {
    const { rooms, room, rig, direct, bodies } = await setUp();
    rooms.setMember(room, BOB, "join");
    rooms.setMember(room, ALICE, "leave");
    expect(await rig.deliver(direct, "Your code is 42")).toMatchObject({ outcome: "refused" });
    expect(bodies(room)).toEqual([]);
  });
});

describe("reading", () => {
  it("ignores notices, edits and malformed events", async () => {
    const { rooms, room, rig } = await setUp();
    const event_id = rooms.say(room, ALICE, "beep", { msgtype: "m.notice" });
    rooms.say(room, ALICE, "* boop", { "m.relates_to": { rel_type: "m.replace", event_id } });
    rooms.add(room, ALICE, "m.room.message", { msgtype: "m.text", body: 7 });
    rooms.say(room, ALICE, "odd details", { info: "none", "m.mentions": [], ...replyTo("$missing") });
    await expect.poll(rig.texts).toEqual(["odd details"]);
  });

  it("hears mentions as each kind of client writes them, and replies to itself", async () => {
    const { rooms, rig, heard } = await setUp();
    const hall = rooms.create([ALICE, BOB, BOT]);
    const chat = { kind: "group", id: hall };
    const edit = await sentId(rig.deliver(chat, "It is", { key: undefined }));
    await sentId(rig.deliver(chat, "It is 42", { edit }));
    const pill = `<a href="https://matrix.to/#/${BOT}">Bot</a>`;
    rooms.say(hall, ALICE, "Bot is a silly name");
    rooms.say(hall, ALICE, "further down", inThread(rooms.say(hall, BOB, "a topic"), edit));
    rooms.say(hall, ALICE, `${BOT}: typed`);
    rooms.say(hall, ALICE, `[${BOT}](https://matrix.to/#/${BOT}) linked`, MENTION);
    rooms.say(hall, ALICE, "Bot: old", { "m.mentions": undefined, formatted_body: `${pill}: old` });
    rooms.say(hall, ALICE, "ask Bot", MENTION);
    rooms.say(hall, ALICE, `> <${BOT}> It is 42\n\nwhy?`, replyTo(edit));
    await expect.poll(rig.texts).toEqual(["typed", "linked", "old", "ask Bot", "why?"]);
    expect(heard("why?")).toMatchObject({ sender: { id: ALICE, name: "Alice" }, quote: { text: "It is 42" } });
  });

  it("describes voice notes, captions and the file that is replied to", async () => {
    const { matrix, rooms, room, rig, heard } = await setUp();
    const url = matrix.store(Buffer.from("x"));
    const voice = { msgtype: "m.audio", url, info: { duration: 1500 }, "org.matrix.msc3245.voice": {} };
    rooms.say(room, ALICE, "Voice message", voice);
    const photo = rooms.say(room, ALICE, "look", { msgtype: "m.image", filename: "a.png", url });
    rooms.say(room, ALICE, "and this?", replyTo(photo));
    await expect.poll(rig.texts).toEqual(["", "look", "and this?"]);
    expect(rig.received[0].parts).toMatchObject([{ kind: "voice", seconds: 1.5 }]);
    expect(heard("look").parts[0]).toMatchObject({ kind: "photo", name: "a.png" });
    expect(heard("and this?").parts[0]).toMatchObject({ kind: "photo", quoted: true });
  });

  it("follows a download to a CDN without the token, and takes no other address", async () => {
    const { matrix, rig, direct } = await setUp();
    matrix.hasCdn = true;
    const download = (handle) => rig.download(direct, { kind: "file", handle }, MEGABYTE);
    expect(await download(matrix.store(Buffer.from("x")))).toEqual(Buffer.from("x"));
    expect(matrix.requests.find(({ path }) => path.startsWith("/cdn/")).authorization).toBeUndefined();
    for (const handle of ["mxc://../config", `${matrix.url}/cdn/example.org/media0`]) {
      expect(await download(handle)).toMatchObject({ status: "refused" });
    }
    expect(matrix.requests.filter(({ path }) => /cdn|config/.test(path))).toHaveLength(1);
  });
});

describe("sending", () => {
  it("mentions nobody, carries plain text beside the HTML, and fits an edit that JSON doubles", async () => {
    const { rooms, room, rig, direct } = await setUp();
    const edit = await sentId(rig.deliver(direct, "", { chunk: { text: "<b>@room</b>", plain: "@room" } }));
    expect(rooms.shown(room)).toMatchObject([{ body: "@room", formatted_body: "<b>@room</b>" }]);
    expect(rooms.shown(room)[0]["m.mentions"]).toEqual({});
    expect(await sentId(rig.deliver(direct, '"'.repeat(14_000), { edit }))).toBe(edit);
  });

  it("sends the reply anew if its preview was deleted", async () => {
    const { rooms, room, rig, direct, bodies } = await setUp();
    const edit = await sentId(rig.deliver(direct, "So", { key: undefined }));
    rooms.event(edit).content = {};
    await sentId(rig.deliver(direct, "So far", { edit }));
    expect(bodies(room)).toEqual(["So far"]);
  });

  it("keeps a reply for later while a proxy answers in the homeserver's place", async () => {
    const { matrix, rig, direct } = await setUp();
    matrix.fail("/send/", { status: 404, body: {} });
    expect(await rig.deliver(direct, "hi")).toMatchObject({ outcome: "retry" });
  });

  it("shows typing until the reply is there", async () => {
    const { matrix, rig, direct } = await setUp();
    const signs = () =>
      matrix.requests.flatMap(({ path, body }) => (path.includes("/typing/") ? JSON.parse(body).typing : []));
    rig.bus.publish(activities(rig.account, direct.id), { type: "typing", chat: direct });
    await expect.poll(signs).toEqual([true]);
    await sentId(rig.deliver(direct, "done"));
    expect(signs()).toEqual([true, false]);
  });

  it("syncs, uploads, sends and downloads through the proxy", async () => {
    const matrix = await startFakeMatrix();
    const chat = { kind: "group", id: matrix.rooms.create([ALICE, BOB, BOT]) };
    useProxy((await startFakeProxy({ routes: { "matrix.test": matrix.url } })).url);
    const rig = await startChannelRig(starter(matrix, { homeserver: "http://matrix.test" }));
    await rig.start();
    const content = Buffer.from("OggS");
    await sentId(rig.deliverFile(chat, { name: "a.ogg", mediaType: "audio/ogg", voice: true, content }));
    const [sent] = matrix.rooms.shown(chat.id);
    expect(sent).toMatchObject({ msgtype: "m.audio", "org.matrix.msc3245.voice": {} });
    expect(await rig.download(chat, { kind: "voice", handle: sent.url }, MEGABYTE)).toEqual(content);
  });
});
