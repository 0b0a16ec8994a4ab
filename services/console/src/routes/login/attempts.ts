import { ApiError } from "@picofleet/api/calls";
import { LRUCache } from "lru-cache";
import type { Surroundings } from "../route.ts";

const MAX_FAILURES = 10;
const WINDOW_SECONDS = 60;
const MAX_CLIENTS = 10_000;

export type Attempt = <Result>(context: Surroundings, work: () => Promise<Result>) => Promise<Result>;

/**
 * Tells a client that keeps failing to wait, and names it in the log. A good link still works, since many people can
 * share an address. What stops guessing is each link's own count, which no change of address or replica resets.
 */
export function limitAttempts(): Attempt {
  const failures = new LRUCache<string, number>({ max: MAX_CLIENTS, ttl: WINDOW_SECONDS * 1000, noUpdateTTL: true });
  return async ({ http, log }, work) => {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 401) throw error;
      const { ip, headers } = http().request;
      // A proxy adds the last entry itself. Any before it are the client's own word.
      const forwardedFor = headers["x-forwarded-for"]?.toString().split(",").at(-1)?.trim().slice(0, 45);
      const client = `${ip} ${forwardedFor}`;
      const count = (failures.get(client) ?? 0) + 1;
      failures.set(client, count);
      if (count <= MAX_FAILURES) throw error;
      if (count === MAX_FAILURES + 1) log.warn({ ip, forwardedFor }, "A client keeps failing to log in");
      throw new ApiError(429, "Too many logins have failed. Ask for a new link, or wait a minute.", WINDOW_SECONDS);
    }
  };
}
