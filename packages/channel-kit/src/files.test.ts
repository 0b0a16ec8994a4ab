import { randomUUID } from "node:crypto";
import { type DeliveryResult, FILE_HOLD_MS, MEGABYTE, transferMs } from "@picofleet/protocol";
import { NO_TELEMETRY } from "@picofleet/telemetry";
import { testLogger } from "@picofleet/testkit/log";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { Downloads } from "./inbound/downloads.ts";
import { Sending } from "./outbound/sending.ts";
import { Uploads } from "./outbound/uploads.ts";

const LARGE = 3 * MEGABYTE;
const chatOf = (id: string) => ({ kind: "direct" as const, id });
const deliveryTo = (id: string) => ({ key: id, chat: chatOf(id), chunk: { text: "", plain: "" } });
const fileOf = (bytes: number) => ({ name: "a", mediaType: "text/plain", bytes });

// The timers that return promises are not faked by themselves.
vi.mock("node:timers/promises", () => ({
  setTimeout: (ms: number) => new Promise((resolve) => setTimeout(resolve, ms)),
}));
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Lets time pass only if the answer waits for it. */
async function held<Answer>(answer: Promise<Answer>) {
  const waits = await Promise.race([answer.then(() => false), vi.advanceTimersByTimeAsync(0).then(() => true)]);
  if (waits) await vi.advanceTimersByTimeAsync(FILE_HOLD_MS);
  return answer;
}

describe("downloads", () => {
  /** A handle that starts with "slow" never ends, and heeds no signal. */
  function setUp() {
    const started = new Map<string, AbortSignal>();
    const downloads = new Downloads("main", {
      download(handle, _maxBytes, signal) {
        started.set(handle, signal);
        return handle.startsWith("slow") ? new Promise(() => {}) : Promise.resolve(Buffer.from(handle));
      },
    });
    const ask = (chat: string, handle: string, bytes: number) =>
      downloads.answer({ chat: chatOf(chat), attachment: { handle, bytes }, maxBytes: LARGE, offset: 0 });
    return { started, ask };
  }

  it("hold two large files at most, and let small ones pass", async () => {
    const { started, ask } = setUp();
    const answers = await held(Promise.all(["a", "b", "c", "d"].map((chat) => ask(chat, `slow ${chat}`, LARGE))));
    expect(answers.map(({ status }) => status)).toEqual(Array(4).fill("waiting"));
    expect(await ask("e", "small", 5)).toMatchObject({ status: "piece", bytes: 5 });
    expect([...started.keys()]).toEqual(["slow a", "slow b", "small"]);
  });

  it("end when nobody asks any more, or when the chat asks for another file", async () => {
    const { started, ask } = setUp();
    await held(Promise.all([ask("a", "slow a", LARGE), ask("b", "slow b", LARGE)]));
    expect(await ask("a", "next", LARGE)).toMatchObject({ status: "piece" });
    expect([started.get("slow a").aborted, started.get("slow b").aborted]).toEqual([true, false]);
    await vi.advanceTimersByTimeAsync(15_000);
    expect(started.get("slow b").aborted).toBe(true);
  });

  it("give up on a platform that stalls", async () => {
    const { ask } = setUp();
    for (let waited = FILE_HOLD_MS; waited < transferMs(LARGE); waited += FILE_HOLD_MS) {
      expect(await held(ask("a", "slow", LARGE))).toEqual({ status: "waiting" });
    }
    expect(await held(ask("a", "slow", LARGE))).toEqual({ status: "retry", reason: "The download took too long" });
  });
});

describe("uploads", () => {
  function setUp() {
    const uploads = new Uploads(LARGE);
    const outcome = Promise.withResolvers<DeliveryResult>();
    const send = vi.fn(() => outcome.promise);
    const begin = (chat: string, bytes: number) => {
      const id = randomUUID();
      const ask = async (request: object) => (await held(uploads.answer({ id, ...request }, send))).status;
      return {
        open: () => ask({ type: "open", delivery: deliveryTo(chat), file: fileOf(bytes) }),
        piece: (offset: number, length: number) =>
          ask({ type: "piece", offset, base64: Buffer.alloc(length).toString("base64") }),
        send: () => ask({ type: "send" }),
      };
    };
    return { begin, send, finish: () => outcome.resolve({ outcome: "sent", messageId: "1" }) };
  }

  it("send only a whole file, and once however often they are asked", async () => {
    const { begin, send, finish } = setUp();
    const upload = begin("a", 6);
    expect(await upload.send()).toBe("lost");
    expect([await upload.open(), await upload.piece(3, 3), await upload.piece(0, 3)]).toEqual([
      "ready",
      "lost",
      "ready",
    ]);
    expect([await upload.piece(0, 3), await upload.send()]).toEqual(["ready", "lost"]);
    expect([await upload.piece(3, 3), await upload.send(), await upload.send()]).toEqual([
      "ready",
      "waiting",
      "waiting",
    ]);
    finish();
    expect([await upload.send(), await upload.send()]).toEqual(["ended", "ended"]);
    expect(send).toHaveBeenCalledOnce();
  });

  it("hold two large files at most, until they are sent or their dispatcher has gone", async () => {
    const { begin } = setUp();
    const [sending, deserted, third, fourth] = ["a", "b", "c", "d"].map((chat) => begin(chat, LARGE));
    expect(await Promise.all([sending.open(), deserted.open()])).toEqual(["ready", "ready"]);
    await sending.piece(0, LARGE);
    await sending.send();
    expect([await third.open(), await begin("e", 1).open()]).toEqual(["waiting", "ready"]);
    for (let round = 0; round < 10; round++) await Promise.all([third.open(), fourth.open()]);
    expect([await third.open(), await fourth.open()]).toEqual(["ready", "waiting"]);
  });

  it("refuse a file that is too large for the platform", async () => {
    expect(
      await setUp()
        .begin("a", LARGE + 1)
        .open(),
    ).toBe("ended");
  });

  it("get longer than a text, by their size", async () => {
    const channel = {
      abilities: { markup: "plain" },
      sendFile: () => new Promise((resolve) => setTimeout(resolve, 60_000, "1")),
    };
    const pacing = { per_second: 0, per_chat_per_minute: 0, per_group_per_minute: 0 };
    const sending = new Sending("main", channel, pacing, testLogger().log, NO_TELEMETRY.tracer);
    const lease = { signal: new AbortController().signal, expired: () => false };
    const results = [1, LARGE].map((bytes) => sending.deliver(deliveryTo(`${bytes}`), lease, fileOf(bytes)));
    await vi.advanceTimersByTimeAsync(60_000);
    expect(await Promise.all(results)).toMatchObject([{ outcome: "unknown" }, { outcome: "sent" }]);
  });
});
