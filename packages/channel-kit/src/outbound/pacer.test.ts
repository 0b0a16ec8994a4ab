import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Bucket, Pacer } from "./pacer.ts";

const PACING = { per_second: 30, per_chat_per_minute: 60, per_group_per_minute: 20 };
const direct = { kind: "direct", id: "1" } as const;
const group = { kind: "group", id: "2" } as const;

function take(bucket: Bucket, now: number) {
  const waitMs = bucket.waitMs(1, now);
  bucket.take(now);
  return waitMs;
}

describe("pacing", () => {
  it("lets a burst through, then queues at the chat's rate, shared by its threads", () => {
    const pacer = new Pacer(PACING);
    const waits = (chat) => [..."abcde"].map((thread) => take(pacer.buckets({ ...chat, thread })[0], 0));
    expect(waits(direct)).toEqual([0, 0, 0, 1000, 2000]);
    expect(waits(group)).toEqual([0, 0, 0, 3000, 6000]);
  });

  it("never exceeds the burst and the rate, and keeps the order of arrival", async () => {
    const property = fc.property(fc.array(fc.nat(400), { maxLength: 40, size: "max" }), (gaps) => {
      const bucket = new Bucket(100, 3);
      let now = 0;
      const times = gaps.map((gap) => {
        now += gap % 3 ? 0 : gap;
        return now + take(bucket, now);
      });
      expect(times).toEqual(times.toSorted((a, b) => a - b));
      const tooClose = times.some((time, i) => times.slice(i).some((later, n) => later - time < (n - 2) * 100));
      expect(tooClose).toBe(false);
    });
    await fc.assert(property, { seed: 1 });
  });

  it("keeps the last token from previews", () => {
    const pacer = new Pacer(PACING);
    expect([1, 2, 3].map(() => pacer.takeSpare(direct, 0))).toEqual([0, 0, 1000]);
    expect(take(pacer.buckets(direct)[0], 0)).toBe(0);
  });

  it("keeps the account's last token, and all of a chat's, from typing", () => {
    const pacer = new Pacer({ ...PACING, per_second: 10 });
    expect(Array.from({ length: 50 }, () => pacer.allowsTyping(group, 0)).filter(Boolean)).toHaveLength(9);
    const [own, account] = pacer.buckets(group);
    expect([own.waitMs(3, 0), take(account, 0), take(account, 0)]).toEqual([0, 0, 100]);
  });

  it("keeps nothing when the limits are lifted, but still obeys a pause", () => {
    const pacer = new Pacer({ per_second: 0, per_chat_per_minute: 0, per_group_per_minute: 0 });
    expect(pacer.buckets(group)).toEqual([]);
    pacer.pause(group, 700);
    expect([pacer.takeSpare(group, 0), pacer.allowsTyping(group, 0)]).toEqual([700, false]);
    expect([pacer.takeSpare(direct, 0), pacer.takeSpare(group, 700), pacer.allowsTyping(group, 700)]).toEqual([
      0,
      0,
      true,
    ]);
  });
});
