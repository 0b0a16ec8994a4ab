import type { Pacing } from "@picofleet/config";
import type { Chat } from "@picofleet/protocol";
import { LRUCache } from "lru-cache";

const CHAT_BURST = 3;
/** A forgotten chat starts again with a full bucket. */
const MAX_CHATS = 5000;

/** A token bucket, kept as the time at which it is full again. Tokens can be taken ahead, which makes a FIFO queue. */
export class Bucket {
  readonly #intervalMs: number;
  readonly #burst: number;
  #fullAt = 0;
  #pausedUntil = 0;

  constructor(intervalMs: number, burst: number) {
    this.#intervalMs = intervalMs;
    this.#burst = burst;
  }

  /** How long until it holds `tokens`. */
  waitMs(tokens: number, now: number): number {
    const heldAt = this.#fullAt - (this.#burst - tokens) * this.#intervalMs;
    return Math.ceil(Math.max(heldAt, this.#pausedUntil, now) - now);
  }

  take(now: number): void {
    this.#fullAt = Math.max(this.#fullAt, this.#pausedUntil, now) + this.#intervalMs;
  }

  pauseUntil(time: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, time);
  }
}

/** The buckets of one account. The threads of a chat share its bucket, as they share the platform's limit. */
export class Pacer {
  readonly #account: Bucket | undefined;
  readonly #chats = new LRUCache<string, Bucket>({ max: MAX_CHATS });
  readonly #intervalMs: Record<Chat["kind"], number>;

  constructor({ per_second, per_chat_per_minute, per_group_per_minute }: Pacing) {
    const direct = per_chat_per_minute && 60_000 / per_chat_per_minute;
    this.#intervalMs = { direct, group: Math.max(direct, per_group_per_minute && 60_000 / per_group_per_minute) };
    this.#account = per_second ? new Bucket(1000 / per_second, Math.max(per_second, CHAT_BURST)) : undefined;
  }

  /** What a message has to pass. The chat's bucket comes first, so that a wait for it holds none of the account's tokens. */
  buckets(chat: Chat): Bucket[] {
    const own = this.#intervalMs[chat.kind] ? this.#bucketOf(chat) : this.#chats.get(chat.id);
    return [own, this.#account].filter((bucket) => bucket !== undefined);
  }

  /** How long until a message could go and leave a token for the next. At 0 its tokens have been taken. */
  takeSpare(chat: Chat, now: number): number {
    const buckets = this.buckets(chat);
    const waitMs = Math.max(0, ...buckets.map((bucket) => bucket.waitMs(2, now)));
    if (waitMs === 0) for (const bucket of buckets) bucket.take(now);
    return waitMs;
  }

  /** A sign of typing is no message, and at its rate would use up a group's tokens. It counts only for the account. */
  allowsTyping(chat: Chat, now: number): boolean {
    if (this.#chats.get(chat.id)?.waitMs(0, now) || this.#account?.waitMs(2, now)) return false;
    this.#account?.take(now);
    return true;
  }

  pause(chat: Chat, until: number): void {
    this.#bucketOf(chat).pauseUntil(until);
  }

  #bucketOf(chat: Chat): Bucket {
    const bucket = this.#chats.get(chat.id) ?? new Bucket(this.#intervalMs[chat.kind], CHAT_BURST);
    this.#chats.set(chat.id, bucket);
    return bucket;
  }
}
