import { once } from "node:events";
import { activities, type Chat, DELIVERY_DEADLINE_MS } from "@picofleet/protocol";
import { NO_TELEMETRY } from "@picofleet/telemetry";
import { sentId, startChannelRig } from "@picofleet/testkit/channel-contract/rig";
import { testLogger } from "@picofleet/testkit/log";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { Channel, Inbox } from "./channel.ts";
import { hostChannel } from "./host.ts";
import { Sending } from "./outbound/sending.ts";

const UNPACED = { per_second: 0, per_chat_per_minute: 0, per_group_per_minute: 0 };
const chat: Chat = { kind: "direct", id: "1" };
const other: Chat = { kind: "direct", id: "2" };

/** A send of "slow" lasts until `finish`, and typing never ends. Neither heeds its signal. */
function scriptedChannel() {
  const slow = Promise.withResolvers<void>();
  const started: string[] = [];
  const inboxes: Inbox[] = [];
  const channel: Channel = {
    abilities: { maxLength: 100, lengthUnit: "utf16", markup: "plain", media: false, threads: false },
    async receive(inbox, signal) {
      inboxes.push(inbox);
      inbox.alive();
      await once(signal, "abort");
    },
    async send({ text }) {
      started.push(text);
      if (text === "slow") await slow.promise;
      return text;
    },
    typing() {
      started.push("typing");
      return new Promise(() => {});
    },
  };
  return { channel, started, inboxes, finish: slow.resolve };
}

async function setUp(pacing = UNPACED) {
  const { channel, ...script } = scriptedChannel();
  const rig = await startChannelRig(({ name, ...rest }) =>
    hostChannel({
      ...rest,
      triggers: { group_triggers: ["always"], group_prefixes: [] },
      account: name,
      pacing,
      channel,
    }),
  );
  return { rig, service: await rig.start(), ...script };
}

describe("the host", () => {
  it("logs a message that can never be stored, clips one that is too long, and goes on", async () => {
    const { rig, inboxes } = await setUp();
    const accept = (messageId: string, ...texts: string[]) => {
      const parts = texts.map((text) => ({ type: "text" as const, text }));
      return inboxes[0].accept({ chat, sender: { id: "1", name: "A" }, messageId, sentAt: 0, parts });
    };
    await Promise.all([accept("\0", "a"), accept("2", ...Array(32).fill("b".repeat(128_000))), accept("3", "c")]);
    expect(rig.texts().map(({ length }) => length)).toEqual([128_000, 1]);
    expect(rig.logLines).toEqual([expect.stringContaining("messageId: ")]);
  });

  it("queues a chat's replies behind a slow one, turns its previews away, and serves other chats", async () => {
    const { rig, started, finish } = await setUp();
    const replies = [rig.deliver(chat, "slow"), rig.deliver(chat, "next")];
    rig.bus.publish(activities(rig.account, chat.id), { type: "typing", chat });
    expect(await rig.deliver(chat, "preview", { key: undefined })).toMatchObject({ outcome: "retry" });
    await sentId(rig.deliver(other, "elsewhere"));
    expect(started).toEqual(["slow", "elsewhere"]);
    finish();
    expect(await Promise.all(replies.map(sentId))).toEqual(["slow", "next"]);
  });

  it("lets no sign of typing hold up a reply, or pile up", async () => {
    const { rig, started } = await setUp();
    for (const _ of [1, 2]) rig.bus.publish(activities(rig.account, chat.id), { type: "typing", chat });
    await sentId(rig.deliver(chat, "reply"));
    expect(started).toEqual(["typing", "reply"]);
  });

  it("waits briefly for its pace, in order", async () => {
    const { rig, started } = await setUp({ ...UNPACED, per_chat_per_minute: 600 });
    const before = performance.now();
    await Promise.all([..."abcdef"].map((text) => sentId(rig.deliver(chat, text))));
    expect(started).toEqual([..."abcdef"]);
    expect(performance.now() - before).toBeGreaterThan(290);
  });

  it("hands back a reply that would wait long, with the time to come again", async () => {
    const { rig, started } = await setUp({ ...UNPACED, per_chat_per_minute: 1 });
    const results = await Promise.all([..."abcd"].map((text) => rig.deliver(chat, text)));
    expect(results[3]).toMatchObject({ outcome: "retry", afterMs: expect.closeTo(60_000, -5) });
    expect(started).toEqual([..."abc"]);
  });

  it("finishes a send under way when it stops, and hands back the one behind it", async () => {
    const { rig, service, started, finish } = await setUp();
    const results = Promise.all([rig.deliver(chat, "slow"), rig.deliver(chat, "next")]);
    await sentId(rig.deliver(other, "elsewhere"));
    const stopped = service.stop();
    finish();
    await stopped;
    expect(await results).toMatchObject([{ outcome: "sent" }, { outcome: "retry" }]);
    expect(started).not.toContain("next");
  });

  it("stops although a send never ends, and reports that send as unknown", async () => {
    const { rig, service, started } = await setUp();
    const result = rig.deliver(chat, "slow");
    await expect.poll(() => started).toEqual(["slow"]);
    await service.stop();
    expect(await result).toMatchObject({ outcome: "unknown" });
  });

  it("takes the account back after NATS restarts, with its send still under way and remembered", async () => {
    const { rig, started, inboxes, finish } = await setUp();
    rig.deliver(chat, "slow", { key: "same" }).catch(() => {});
    await expect.poll(() => started).toEqual(["slow"]);
    process.kill(rig.nats.server.pid(), "SIGKILL");
    await expect.poll(() => inboxes).toHaveLength(2);
    await expect.poll(() => rig.deliver(other, "elsewhere", { key: "probe" })).toMatchObject({ outcome: "sent" });
    const again = rig.deliver(chat, "slow", { key: "same" });
    finish();
    await sentId(again);
    expect(started).toEqual(["slow", "elsewhere"]);
  });

  it("stops without complaint when NATS is gone", async () => {
    const { rig, service } = await setUp();
    await rig.nats.server.stop();
    await expect.poll(service.health).toMatchObject({ state: "standby" });
    await service.stop();
    expect(rig.logLines).toEqual([]);
  });

  it("answers a whole queue within the deadline when the platform hangs", async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const sending = new Sending("a", scriptedChannel().channel, UNPACED, testLogger().log, NO_TELEMETRY.tracer);
    const outcomes: string[] = [];
    for (const key of "abc") {
      const delivery = { key, chat, chunk: { text: "slow", plain: "slow" } };
      sending
        .deliver(delivery, { signal: new AbortController().signal, expired: () => false })
        .then(({ outcome }) => outcomes.push(outcome));
    }
    await vi.advanceTimersByTimeAsync(DELIVERY_DEADLINE_MS - 1000);
    expect(outcomes).toEqual(["unknown", "retry", "retry"]);
  });
});
