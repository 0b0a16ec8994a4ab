import { inbound } from "@picofleet/protocol";
import { expect, it } from "vitest";
import { converse, converseWith, expectShown, type Harness, has, need } from "../channel-harness.ts";
import { retried, sentId } from "./rig.ts";

export function describeReceiving(harness: Harness): void {
  it("carries a message in and its reply out", async () => {
    const { platform, rig, chat, messageId } = await converse(await harness());
    expect(rig.received[0]).toMatchObject({ route: { account: rig.account, chat: platform.direct } });
    expect(Math.abs(Date.now() - (rig.received[0]?.sentAt ?? 0))).toBeLessThan(3_600_000);
    await sentId(rig.deliver(chat, "hi there", { replyTo: messageId }));
    await expectShown(platform, chat, ["hi there"]);
  });

  it("acknowledges a message only once it is stored", async (test) => {
    const platform = await harness();
    const unacknowledged = need(platform.unacknowledged, test);
    const { rig, chat } = await converse(platform);
    await expect.poll(unacknowledged).toBe(0);
    const confirm = rig.holdRouter();
    await platform.say(chat, "keep me");
    const copies = (): number => rig.received.filter(({ parts }) => JSON.stringify(parts).includes("keep me")).length;
    // A second copy is the bus asking again, so the channel has had ample time to acknowledge early.
    await expect.poll(copies).toBeGreaterThan(platform.hasDeadline ? 0 : 1);
    if (platform.hasDeadline) {
      await expect.poll(unacknowledged).toBe(0);
      // The second copy is the one that the queue confirmed.
      expect((await rig.bus.backlog(inbound)).depth).toBeGreaterThan(1);
    } else expect(unacknowledged()).toBe(1);
    confirm();
    await expect.poll(unacknowledged).toBe(0);
  });

  it("leaves a message that it could not store with the platform when it stops", async (test) => {
    const platform = await harness();
    const unacknowledged = need(platform.unacknowledged, test);
    const { rig, chat, service } = await converse(platform);
    await expect.poll(unacknowledged).toBe(0);
    if (platform.hasDeadline) await rig.nats.server.stop();
    else rig.holdRouter();
    await platform.say(chat, "keep me");
    if (!platform.hasDeadline) await expect.poll(rig.texts).toContain("keep me");
    await service.stop();
    expect(unacknowledged()).toBe(1);
  });

  it("gives a redelivered message the same id", async (test) => {
    const platform = await harness();
    const redeliver = need(platform.redeliver, test);
    const { rig, chat, messageId } = await converse(platform);
    if (has(platform.unacknowledged)) await expect.poll(platform.unacknowledged).toBe(0);
    await redeliver(chat, messageId);
    await platform.say(chat, "after");
    // The rig counts messages by id, as the router does.
    await expect.poll(rig.texts).toEqual(["hello", "after"]);
    expect(new Set(rig.received.map(({ receiver }) => receiver)).size).toBe(1);
  });

  it("keeps one chat's messages in order", async () => {
    const { platform, rig, chat } = await converse(await harness());
    const texts = ["one", "two", "three"];
    for (const text of texts) await platform.say(chat, text);
    await expect.poll(rig.texts).toEqual(["hello", ...texts]);
  });

  it("ignores the echo of its own message", async (test) => {
    const platform = await harness();
    const echo = need(platform.echo, test);
    const { rig, chat } = await converse(platform);
    await echo(chat, await sentId(rig.deliver(chat, "echo")));
    await platform.say(chat, "after");
    await expect.poll(rig.texts).toEqual(["hello", "after"]);
  });

  it("hears a group only when it is addressed, names the speaker, and answers there", async (test) => {
    const platform = await harness();
    const group = need(platform.group, test);
    const { rig, chat } = await converse(platform);
    if (has(platform.chatter)) await platform.chatter("lunch?");
    await platform.say(group, "book a table");
    await expect.poll(rig.texts).toEqual(["hello", "book a table"]);
    const { route, sender, messageId } = rig.received.at(-1) ?? expect.unreachable();
    expect(route.chat).toMatchObject({ kind: "group", id: group.id });
    expect(sender.name).not.toBe("");
    await sentId(rig.deliver(route.chat, "booked", { replyTo: messageId }));
    await expectShown(platform, route.chat, ["booked"]);
    await expectShown(platform, chat, []);
    if (has(platform.unacknowledged)) await expect.poll(platform.unacknowledged).toBe(0);
  });

  it("passes on the message that is replied to", async (test) => {
    const platform = await harness();
    const quote = need(platform.quote, test);
    const { rig } = await converse(platform);
    await quote("the door code is 42", "is that right?");
    const heard = { parts: [{ text: "is that right?" }], quote: { text: "the door code is 42" } };
    await expect.poll(() => rig.received.at(-1)).toMatchObject(heard);
  });

  it("keeps a thread's message and reply in the thread", async (test) => {
    const { platform, rig } = await converseWith("threads", harness, test);
    const thread = platform.thread ?? expect.unreachable("The harness needs a thread");
    await platform.say(thread, "in here");
    await expect.poll(() => rig.received.at(-1)?.route.chat).toEqual(thread);
    await sentId(rig.deliver(thread, "still in here"));
    await expectShown(platform, thread, ["still in here"]);
    await expectShown(platform, { ...thread, thread: undefined }, []);
  });

  it("refuses a webhook with a bad signature", async (test) => {
    const platform = await harness();
    const forge = need(platform.forge, test);
    const { rig, chat } = await converse(platform);
    expect([401, 403]).toContain(await forge("forged"));
    await platform.say(chat, "after");
    await expect.poll(rig.texts).toEqual(["hello", "after"]);
  });

  it("comes back after a dropped connection, with what the platform kept meanwhile", async () => {
    const { platform, rig, chat, service } = await converse(await harness());
    await platform.dropConnections();
    const isHeard = async (): Promise<boolean> => {
      if (rig.texts().includes("again")) return true;
      await platform.say(chat, "again");
      return false;
    };
    if (has(platform.keepsMissed)) {
      await platform.say(chat, "meanwhile");
      await expect.poll(rig.texts).toEqual(["hello", "meanwhile"]);
    } else await expect.poll(isHeard, { interval: 200 }).toBe(true);
    await expect.poll(() => service.health?.().state).toBe("ok");
    await sentId(retried(() => rig.deliver(chat, "back")));
    await expectShown(platform, chat, ["back"]);
  });

  it("stands by while another replica holds the account, and takes over when that one stops", async () => {
    const { platform, rig, chat, service: holder } = await converse(await harness());
    const standby = await rig.startReplica();
    // Only the holder remembers the key, so a standby that served would show the chunk again.
    for (let round = 0; round < 20; round++) await sentId(rig.deliver(chat, "first", { key: "same" }));
    expect([holder.health?.().state, standby.health?.().state]).toEqual(["ok", "standby"]);

    await holder.stop();
    if (has(platform.keepsMissed)) await platform.say(chat, "two");
    await expect.poll(() => standby.health?.().state).toBe("ok");
    if (!has(platform.keepsMissed)) await platform.say(chat, "two");
    await expect.poll(rig.texts).toEqual(["hello", "two"]);
    await sentId(retried(() => rig.deliver(chat, "second")));
    await expectShown(platform, chat, ["first", "second"]);
  });
}
