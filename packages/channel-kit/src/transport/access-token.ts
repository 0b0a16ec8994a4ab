import { unlessAborted } from "@picofleet/protocol";
import { ChannelError } from "../channel.ts";
import { unsent } from "../plumbing.ts";

const FETCH_MS = 10_000;
/** QQ gives the same token again until its last minute. */
const RENEW_EARLY_MS = 50_000;

/** The platform no longer takes the token, and has done nothing. */
export class StaleToken extends ChannelError {
  constructor(message: string) {
    super("unavailable", message);
  }
}

type FetchToken = (signal: AbortSignal) => Promise<{ token: string; seconds: number }>;

/** A short-lived token, fetched once for all who need it. */
export class AccessToken {
  readonly #fetch: FetchToken;
  #current: { token: Promise<string>; renewAt: number } | undefined;

  constructor(fetch: FetchToken) {
    this.#fetch = fetch;
  }

  /** If `call` throws `StaleToken`, it is made once more with a new one. */
  async use<Result>(signal: AbortSignal, call: (token: string) => Promise<Result>): Promise<Result> {
    for (let isLast = false; ; isLast = true) {
      if (!this.#current || Date.now() >= this.#current.renewAt) this.#current = this.#renew();
      const used = this.#current;
      const token = await unlessAborted(used.token, signal).catch(unsent);
      try {
        return await call(token);
      } catch (error) {
        if (!(error instanceof StaleToken)) throw error;
        used.renewAt = 0;
        if (isLast) throw error;
      }
    }
  }

  #renew(): { token: Promise<string>; renewAt: number } {
    const fetching = this.#fetch(AbortSignal.timeout(FETCH_MS));
    const entry = { token: fetching.then(({ token }) => token), renewAt: Number.POSITIVE_INFINITY };
    fetching.then(
      ({ seconds }) => {
        entry.renewAt = Date.now() + seconds * 1000 - RENEW_EARLY_MS;
      },
      () => {
        entry.renewAt = 0;
      },
    );
    return entry;
  }
}
