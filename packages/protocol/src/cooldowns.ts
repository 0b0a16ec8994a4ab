import * as z from "zod";
import type { Topic } from "./subjects.ts";

/** What is held against one entry of `model_list`. Times are milliseconds, by the clock of whoever holds it. */
export const Cooldown = z.object({
  /** The kind of failure. A newer worker may name one that this one does not know. */
  cause: z.string(),
  /** Failures with no success between them. Those of calls that overlapped count as one. */
  strikes: z.int(),
  failedAt: z.number(),
  /** Until then, any other entry is preferred. */
  until: z.number(),
  /** When the provider said to come back. Without it, `until` is a guess. */
  retryAt: z.number().optional(),
  /** The only session that has seen the failure, which its own request may have caused. No other is held back. */
  witness: z.string().optional(),
  /** A digest of the stored key that failed. */
  key: z.string().optional(),
  /** The entry's `model_name`, as stored for the console, which has no keys to make digests from. */
  model: z.string().optional(),
});
export type Cooldown = z.infer<typeof Cooldown>;

/** `entry` is a digest. Times count from the moment of sending, so clocks need not agree. No `cooldown`: it answers. */
export const cooldowns: Topic<{ from: string; entry: string; cooldown?: Cooldown }> = {
  subject: "picofleet.cooldowns",
  message: z.object({ from: z.string(), entry: z.string(), cooldown: Cooldown.optional() }),
};

/** The same cooldown by a clock that is `ms` ahead. */
export function shiftCooldown(cooldown: Cooldown, ms: number): Cooldown {
  const { failedAt, until, retryAt } = cooldown;
  return {
    ...cooldown,
    failedAt: failedAt + ms,
    until: until + ms,
    retryAt: retryAt === undefined ? retryAt : retryAt + ms,
  };
}
