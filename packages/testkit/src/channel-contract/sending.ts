import { renderReply } from "@picofleet/markdown";
import type { Abilities } from "@picofleet/protocol";
import { expect, it } from "vitest";
import { converse, converseWith, expectShown, type Harness, has, need } from "../channel-harness.ts";
import { retried, sentId } from "./rig.ts";

const EMOJI_LENGTH: Record<Abilities["lengthUnit"], number> = { utf16: 2, codepoints: 1, bytes: 4 };

/** Each word that starts with "w" and a number has to arrive, in order. */
function longReply(length: number): string {
  let reply = "";
  for (let at = 0; reply.length < length; at += 6) {
    const [a, b, c, d, e, f] = Array.from({ length: 6 }, (_, index) => `w${at + index}x`);
    reply += `## ${a} 季度报告\n\n**结论：**请看 [${b}](https://example.com/a_(b)) 和 \`${c}\`，1 < 2 & 3 > 2 😀\n\n`;
    reply += `\`\`\`js\nif (a < b && ${d}) return "<b>";\n\`\`\`\n\n| 名称 | 数量 |\n|---|---|\n| ${e} | 一二三 |\n\n> ${f}\n\n`;
  }
  return reply;
}

export function describeSending(harness: Harness): void {
  it("sends a chunk of the declared length whole", async () => {
    const { platform, rig, chat, abilities } = await converse(await harness());
    const { maxLength, lengthUnit } = abilities;
    const texts = ["a".repeat(maxLength), "😀".repeat(Math.floor(maxLength / EMOJI_LENGTH[lengthUnit]))];
    for (const text of texts) await sentId(rig.deliver(chat, text));
    await expect.poll(async () => (await platform.shown(chat)).join("")).toBe(texts.join(""));
  });

  it("delivers a long reply with code, tables and Chinese, and loses none of it", async () => {
    const { platform, rig, chat, abilities } = await converse(await harness());
    const reply = longReply(abilities.maxLength * 1.5);
    const chunks = renderReply(reply, abilities);
    expect(chunks.length).toBeGreaterThan(1);
    // A fallback to plain text would hide markup that the platform refuses.
    for (const { text } of chunks) await sentId(rig.deliver(chat, text, { chunk: { text, plain: "fell back" } }));
    const words = (text: string): string[] | null => text.match(/w\d+x|一二三|😀/g);
    await expect.poll(async () => words((await platform.shown(chat)).join("\n"))).toEqual(words(reply));
  });

  it("falls back to plain text when markup is rejected", async (test) => {
    const platform = await harness();
    const text = need(platform.badMarkup, test);
    const { rig, chat } = await converse(platform);
    await sentId(rig.deliver(chat, "", { chunk: { text, plain: "1 < 2 & *so* on" } }));
    await expectShown(platform, chat, ["1 < 2 & *so* on"]);
  });

  it("replaces a preview, also with the same text", async (test) => {
    const { platform, rig, chat } = await converseWith("edits", harness, test);
    const edit = await sentId(rig.deliver(chat, "So", { key: undefined }));
    expect(await sentId(rig.deliver(chat, "So far", { key: undefined, edit }))).toBe(edit);
    expect(await sentId(rig.deliver(chat, "So far", { edit }))).toBe(edit);
    await expectShown(platform, chat, ["So far"]);
  });

  it("lets the next holder finish a preview, with text that does not continue it", async (test) => {
    const { platform, rig, chat, service } = await converseWith("edits", harness, test);
    const edit = await sentId(rig.deliver(chat, "Let me look", { key: undefined }));
    await service.stop();
    await rig.start();
    await sentId(rig.deliver(chat, "It is 42", { edit }));
    await expect.poll(async () => (await platform.shown(chat)).at(-1)).toBe("It is 42");
  });

  it("passes a rate limit on, and keeps to it in that chat alone", async (test) => {
    const platform = await harness();
    const rateLimitNextSend = need(platform.rateLimitNextSend, test);
    const { rig, chat } = await converse(platform);
    rateLimitNextSend(600);
    const afterMs = platform.hidesWait ? expect.any(Number) : 600_000;
    expect(await rig.deliver(chat, "one")).toMatchObject({ outcome: "retry", afterMs });
    if (!platform.hidesWait) expect(await rig.deliver(chat, "two")).toMatchObject({ outcome: "retry" });
    await expectShown(platform, chat, []);
    if (!has(platform.group)) return;
    await platform.say(platform.group, "hello too");
    await expect.poll(rig.texts).toHaveLength(2);
    await sentId(rig.deliver(rig.received.at(-1)?.route.chat ?? platform.group, "three"));
  });

  it("reports a send whose connection was cut as unknown, and does not repeat it", async (test) => {
    const platform = await harness();
    const cutNextSend = need(platform.cutNextSend, test);
    const { rig, chat } = await converse(platform);
    await sentId(rig.deliver(chat, "before"));
    cutNextSend();
    expect(await rig.deliver(chat, "maybe", { key: "cut" })).toMatchObject({ outcome: "unknown" });
    if (platform.idempotent) await sentId(retried(() => rig.deliver(chat, "maybe", { key: "cut" })));
    await sentId(retried(() => rig.deliver(chat, "after")));
    await expectShown(platform, chat, ["before", "maybe", "after"]);
  });

  it("sends once for a repeated key", async () => {
    const { platform, rig, chat } = await converse(await harness());
    const send = (): Promise<string> => sentId(rig.deliver(chat, "once", { key: "same" }));
    const ids = [...(await Promise.all([send(), send()])), await send()];
    expect(new Set(ids).size).toBe(1);
    await expectShown(platform, chat, ["once"]);
  });

  it("speaks first once its reply handle has expired, or says for good that it cannot", async (test) => {
    const { platform, rig, chat } = await converseWith("handles", harness, test);
    expect(rig.received[0]?.handle?.expiresAt).toBeGreaterThan(Date.now());
    (platform.expireHandles ?? expect.unreachable("The harness has to expire handles"))();
    const results = [await rig.deliver(chat, "late"), await rig.deliver(chat, "later", { handle: undefined })];
    const outcome = platform.needsHandle ? "refused" : "sent";
    expect(results).toMatchObject([{ outcome }, { outcome }]);
    await expectShown(platform, chat, platform.needsHandle ? [] : ["late", "later"]);
  });
}
