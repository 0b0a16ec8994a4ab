import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hasOracles } from "../oracles.ts";
import { departuresFromSpec } from "./telegram/spec.ts";
import { visibleText } from "./telegram/text.ts";
import { startFakeTelegram } from "./telegram.ts";

async function setUp() {
  const telegram = await startFakeTelegram();
  const call = async (method: string, params = {}, token = telegram.token) =>
    (await fetch(`${telegram.url}/bot${token}/${method}`, { method: "POST", body: JSON.stringify(params) })).json();
  const upload = async (method: string, content: Buffer, fields = {}) => {
    const body = new FormData();
    for (const [name, value] of Object.entries({ chat_id: 7, ...fields })) body.set(name, String(value));
    body.set(method.slice(4).toLowerCase(), new Blob([new Uint8Array(content)]), "résumé 1.bin");
    return (await fetch(`${telegram.url}/bot${telegram.token}/${method}`, { method: "POST", body })).json();
  };
  telegram.userSays(7, "hello");
  return { telegram, call, upload };
}

function png(width: number, height: number, bytes = 64) {
  const content = Buffer.alloc(bytes).fill("\x89PNG", 0, 4, "latin1");
  content.writeUInt32BE(width, 16);
  content.writeUInt32BE(height, 20);
  return content;
}

describe("the fake Telegram", () => {
  it("repeats an update until a higher offset confirms it", async () => {
    const { telegram, call } = await setUp();
    const { result } = await call("getUpdates");
    expect((await call("getUpdates", { offset: result[0].update_id })).result).toEqual(result);
    expect((await call("getUpdates", { offset: result[0].update_id + 1 })).result).toEqual([]);
    expect(telegram.unconfirmed()).toBe(0);
  });

  it("ends a poll with 409 when a second arrives, and refuses polls while a webhook is set", async () => {
    const { telegram, call } = await setUp();
    const first = call("getUpdates", { offset: 1e9, timeout: 30 });
    await expect.poll(telegram.unconfirmed).toBe(0);
    await call("getUpdates");
    expect(await first).toMatchObject({ error_code: 409 });
    await call("setWebhook", { url: "https://bot.example/hook" });
    expect((await call("getUpdates")).description).toContain("webhook is active");
  });

  it("refuses a wrong token with 401, and a malformed one with 404", async () => {
    const { call } = await setUp();
    expect(await call("getMe", {}, "1:wrong")).toMatchObject({ error_code: 401 });
    expect(await call("getMe", {}, "wrong")).toMatchObject({ error_code: 404 });
  });

  it.each([
    [{ text: "😀".repeat(2049) }, "message is too long"],
    [{ text: `<a href="https://a.example/${"x".repeat(32_768)}">a</a>` }, "text is too long"],
    [{ text: "<b> </b>" }, "text is empty"],
    [{ text: "1 < 2" }, "can't parse entities"],
    [{ text: "<p>a</p>" }, "can't parse entities"],
    [{ text: "<b><i>a</b></i>" }, "can't parse entities"],
    [{ text: "<b>a" }, "can't parse entities"],
    [{ text: "\ud83d" }, "UTF-8"],
    [{ chat_id: 8 }, "chat not found"],
    [{ message_thread_id: 5 }, "thread not found"],
    [{ reply_parameters: { message_id: 99 } }, "to be replied not found"],
  ])("refuses bad message %#", async (params, description) => {
    const { telegram, call } = await setUp();
    const answer = await call("sendMessage", { chat_id: 7, text: "a", parse_mode: "HTML", ...params });
    expect(answer).toMatchObject({ error_code: 400, description: expect.stringContaining(description) });
    expect(telegram.shown(7)).toEqual([]);
  });

  it("applies an edit, and refuses one that changes nothing", async () => {
    const { telegram, call } = await setUp();
    const { result } = await call("sendMessage", { chat_id: 7, text: "a" });
    const edit = { chat_id: 7, message_id: result.message_id, text: "<b>&#x1F600;&#98;</b>", parse_mode: "HTML" };
    await call("editMessageText", edit);
    expect(telegram.shown(7)).toEqual(["😀b"]);
    expect((await call("editMessageText", edit)).description).toContain("not modified");
  });

  it("shows escaped text as it was", async () => {
    const texts = fc.string({ unit: fc.constantFrom(..."<>&;#ab1 😀", "amp", "lt") }).map((text) => `.${text}.`);
    const property = fc.property(texts, (text) => {
      expect(visibleText(`<pre>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`, "HTML")).toBe(text);
    });
    await fc.assert(property, { seed: 1 });
  });

  it("keeps a held call waiting, and applies a call whose socket it resets", async () => {
    const { telegram, call } = await setUp();
    const release = telegram.hold("sendMessage");
    telegram.fail("sendMessage", { type: "reset" });
    const sending = call("sendMessage", { chat_id: 7, text: "a" });
    await expect.poll(() => telegram.calls).toHaveLength(1);
    expect(telegram.shown(7)).toEqual([]);
    release();
    await expect(sending).rejects.toThrow();
    expect(telegram.shown(7)).toEqual(["a"]);
  });

  it("serves a user's file of up to 20 MB, to the bot's token alone", async () => {
    const { telegram, call } = await setUp();
    const small = telegram.userSays(7, "", { media: "document", file: { content: Buffer.from("words") } });
    const large = telegram.userSays(7, "", { media: "document", file: { content: Buffer.alloc(20 * 2 ** 20 + 1) } });
    const { result } = await call("getFile", { file_id: `document-7-${small}` });
    expect(await (await fetch(`${telegram.url}/file/bot${telegram.token}/${result.file_path}`)).text()).toBe("words");
    expect((await fetch(`${telegram.url}/file/bot1:wrong/${result.file_path}`)).status).toBe(401);
    expect((await call("getFile", { file_id: `document-7-${large}` })).description).toContain("file is too big");
  });

  it.each([
    ["sendDocument", () => Buffer.alloc(0), {}, "must be non-empty"],
    ["sendDocument", () => Buffer.alloc(50 * 2 ** 20 + 1), {}, "Too Large"],
    ["sendVoice", () => Buffer.from("a"), { caption: "a".repeat(1025) }, "caption is too long"],
    ["sendPhoto", () => Buffer.from("no image"), {}, "IMAGE_PROCESS_FAILED"],
    ["sendPhoto", () => png(9000, 1001), {}, "PHOTO_INVALID_DIMENSIONS"],
    ["sendPhoto", () => png(2100, 100), {}, "PHOTO_INVALID_DIMENSIONS"],
    ["sendPhoto", () => png(10, 10, 10 * 2 ** 20 + 1), {}, "too big for a photo"],
  ])("refuses bad upload %#", async (method, content, fields, description) => {
    const { telegram, upload } = await setUp();
    expect((await upload(method, content(), fields)).description).toContain(description);
    expect(telegram.sentFiles(7)).toEqual([]);
  });

  it.skipIf(!hasOracles)("answers in the shapes of the published Bot API", async () => {
    const { telegram, call, upload } = await setUp();
    const topic = telegram.createTopic(-5);
    const replyTo = telegram.userSays(7, "/help @somebody", { group: -5, topic });
    for (const media of ["photo", "voice", "audio", "document", "video", "video_note", "sticker"] as const) {
      telegram.userSays(7, "@somebody", { group: -5, topic, replyTo, media });
    }
    await call("getMe");
    expect((await call("getUpdates")).result).toHaveLength(9);
    const { result } = await call("sendMessage", { chat_id: -5, message_thread_id: topic, text: "a" });
    await call("editMessageText", { chat_id: -5, message_id: result.message_id, text: "b" });
    await call("getFile", { file_id: `photo--5-${replyTo + 1}` });
    for (const method of ["sendPhoto", "sendDocument", "sendVoice"]) await upload(method, png(4, 3), { caption: "c" });
    expect(telegram.sentFiles(7)).toEqual(
      ["photo", "document", "voice"].map((kind) => ({ kind, name: "résumé 1.bin", content: png(4, 3), caption: "c" })),
    );
    expect(telegram.calls.filter(({ refused }) => refused)).toEqual([]);
    expect(departuresFromSpec(telegram.calls)).toEqual([]);
    expect(departuresFromSpec([{ method: "sendMessage", params: { chat_id: 1.5, txt: "a" } }])).toHaveLength(4);
  });
});
