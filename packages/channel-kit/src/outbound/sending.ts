import { randomUUID } from "node:crypto";
import type { Lease } from "@picofleet/bus";
import type { Pacing } from "@picofleet/config";
import {
  type Chat,
  chatKey,
  DELIVERY_DEADLINE_MS,
  type Delivery,
  type DeliveryResult,
  pause,
  SENT_TWICE,
  transferMs,
} from "@picofleet/protocol";
import type { Logger, Tracer } from "@picofleet/telemetry";
import { LRUCache } from "lru-cache";
import { type Channel, ChannelError } from "../channel.ts";
import { Lanes } from "../lanes.ts";
import { Pacer } from "./pacer.ts";
import { transmit } from "./transmit.ts";
import type { WholeFile } from "./uploads.ts";

/**
 * A delivery starts within MAX_WAIT_MS of its arrival or not at all, and then takes CALL_MS at most.
 * So does each one ahead of it in its chat, which keeps the deadline however long the queue is.
 * A file may take longer, and its dispatcher sends nothing else to the chat meanwhile.
 */
const MAX_WAIT_MS = 5000;
const CALL_MS = DELIVERY_DEADLINE_MS - 2 * MAX_WAIT_MS;
const REMEMBERED_KEYS = 5000;
const DEFAULT_RATE_LIMIT_MS = 5000;

/** All that an account says. It outlives a lease, so a lost connection to NATS forgets no key and no pause. */
export class Sending {
  readonly #account: string;
  readonly #channel: Channel;
  readonly #log: Logger;
  readonly #tracer: Tracer;
  readonly #pacer: Pacer;
  readonly #lanes = new Lanes();
  readonly #typing = new Set<string>();
  /** Deliveries that are under way or were sent. */
  readonly #byKey = new LRUCache<string, Promise<DeliveryResult>>({ max: REMEMBERED_KEYS });
  /** The same for repeats, and for those whose outcome is unknown. Apart, so that ordinary traffic evicts none. */
  readonly #repeats = new LRUCache<string, Promise<DeliveryResult>>({ max: REMEMBERED_KEYS });
  /** Stands for those memories, so a restarted process has another. */
  readonly #name = randomUUID();
  /** Preview messages that a reply has replaced, which a late preview must not overwrite. */
  readonly #finished = new LRUCache<string, true>({ max: REMEMBERED_KEYS });
  readonly #abandoners = new Set<() => void>();

  constructor(account: string, channel: Channel, pacing: Pacing, log: Logger, tracer: Tracer) {
    this.#account = account;
    this.#channel = channel;
    this.#log = log;
    this.#tracer = tracer;
    this.#pacer = new Pacer(pacing);
  }

  /** Never rejects. Once the lease has ended, a delivery that has not started is handed back. */
  async deliver(delivery: Delivery, lease: Lease, file?: WholeFile): Promise<DeliveryResult> {
    const { key, chat, repeater } = delivery;
    const lane = chatKey(this.#account, chat);
    if (key === undefined) return this.#preview(lane, delivery);
    if (delivery.edit !== undefined) this.#finished.set(lane + delivery.edit, true);
    const earlier = this.#repeats.get(key) ?? this.#byKey.get(key);
    if (earlier) return earlier;
    const isRepeat = repeater !== undefined;
    if (isRepeat && repeater !== this.#name) {
      return { outcome: "retry", reason: "An earlier send has an unknown outcome", repeater: this.#name };
    }

    const startBy = performance.now() + MAX_WAIT_MS;
    const memory = isRepeat ? this.#repeats : this.#byKey;
    const sending = this.#lanes.run(lane, async (): Promise<DeliveryResult> => {
      const result = (await this.#awaitPace(chat, startBy, lease)) ?? (await this.#transmitTraced(delivery, file));
      if (isRepeat && result.outcome === "unknown")
        return { outcome: "refused", reason: `${SENT_TWICE}: ${result.reason}` };
      if (result.outcome !== "sent") memory.delete(key);
      return result;
    });
    memory.set(key, sending);
    return sending;
  }

  /** Runs beside the chat's lane, so that a slow sign of typing never holds up a reply. */
  async showTyping(chat: Chat): Promise<void> {
    const typing = this.#channel.typing?.bind(this.#channel, chat);
    const lane = chatKey(this.#account, chat);
    if (!typing || this.#lanes.busy(lane) || this.#typing.has(lane)) return;
    if (!this.#pacer.allowsTyping(chat, performance.now())) return;
    this.#typing.add(lane);
    try {
      await this.#withDeadline(CALL_MS, typing);
    } catch (error) {
      this.#failed(chat, error);
    } finally {
      this.#typing.delete(lane);
    }
  }

  /** Ends the calls under way. */
  abandon(): void {
    for (const abandon of this.#abandoners) abandon();
  }

  async #preview(lane: string, delivery: Delivery): Promise<DeliveryResult> {
    if (this.#finished.has(lane + delivery.edit)) return { outcome: "refused", reason: "The reply has been sent" };
    if (this.#lanes.busy(lane)) return { outcome: "retry", reason: "An earlier message is on its way" };
    const afterMs = this.#pacer.takeSpare(delivery.chat, performance.now());
    return afterMs > 0 ? paced(afterMs) : this.#lanes.run(lane, () => this.#transmit(delivery));
  }

  /** Resolves with nothing when the message may go. */
  async #awaitPace(chat: Chat, startBy: number, lease: Lease): Promise<DeliveryResult | undefined> {
    if (performance.now() > startBy) return { outcome: "retry", reason: "An earlier message took too long" };
    for (const bucket of this.#pacer.buckets(chat)) {
      const now = performance.now();
      const waitMs = bucket.waitMs(1, now);
      if (waitMs > 0 && now + waitMs > startBy) return paced(waitMs);
      bucket.take(now);
      if (waitMs > 0) await pause(waitMs, lease.signal);
    }
    return lease.signal.aborted || lease.expired()
      ? { outcome: "retry", reason: "The channel is handing the account over" }
      : undefined;
  }

  #transmitTraced(delivery: Delivery, file: WholeFile | undefined): Promise<DeliveryResult> {
    const attributes = { "picofleet.account": this.#account };
    return this.#tracer.span(
      `send ${this.#account}`,
      { parent: delivery.trace, kind: "client", attributes },
      async (span) => {
        const result = await this.#transmit(delivery, file);
        if (result.outcome !== "sent") span.fail(result.outcome);
        return result;
      },
    );
  }

  async #transmit(delivery: Delivery, file?: WholeFile): Promise<DeliveryResult> {
    try {
      const ms = file ? transferMs(file.bytes) : CALL_MS;
      const messageId = await this.#withDeadline(ms, (signal) => transmit(this.#channel, delivery, file, signal));
      return { outcome: "sent", messageId };
    } catch (error) {
      return this.#failed(delivery.chat, error);
    }
  }

  #failed(chat: Chat, error: unknown): DeliveryResult {
    const { kind, message: reason, retryAfterMs } = ChannelError.from(error);
    this.#log.debug({ chat: chat.id, kind }, reason);
    switch (kind) {
      case "rate-limited": {
        const afterMs = retryAfterMs ?? DEFAULT_RATE_LIMIT_MS;
        this.#pacer.pause(chat, performance.now() + afterMs);
        return { outcome: "retry", reason, afterMs };
      }
      case "unavailable":
      case "misconfigured":
      case "conflict":
        return { outcome: "retry", reason };
      case "unanswered":
        return { outcome: "unknown", reason };
      default:
        return { outcome: "refused", reason };
    }
  }

  /** The channel gets a moment to say whether an aborted request had left. One that ignores its signal is left behind. */
  async #withDeadline<Result>(ms: number, call: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const controller = new AbortController();
    const outcome = Promise.withResolvers<Result>();
    const abandon = (): void => {
      controller.abort();
      setImmediate(() => outcome.reject(new ChannelError("unanswered", "The platform did not answer in time")));
    };
    const timer = setTimeout(abandon, ms);
    this.#abandoners.add(abandon);
    try {
      call(controller.signal).then(outcome.resolve, outcome.reject);
      return await outcome.promise;
    } finally {
      clearTimeout(timer);
      this.#abandoners.delete(abandon);
    }
  }
}

function paced(afterMs: number): DeliveryResult {
  return { outcome: "retry", reason: "Waiting for the platform's rate limit", afterMs };
}
