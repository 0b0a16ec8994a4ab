import { pause } from "@picofleet/protocol";
import { Refusal } from "./text.ts";

const MAX_BATCH = 100;

/** A bot's updates. Each stays until a poll names a higher offset, and only one poll waits at a time. */
export class UpdateQueue {
  nextId = 500_000;
  #webhook: { url: string; secret: string; removed: AbortController } | undefined;
  #lastError: { last_error_date: number; last_error_message: string } | undefined;
  unconfirmed: { update_id: number }[] = [];
  /** As the last poll that named any did. Unless presses are among them, none is reported. */
  #allowed: string[] = [];
  #wake: ((conflict?: Refusal) => void) | undefined;

  push(content: object): void {
    if (this.#allowed.length > 0 && "callback_query" in content && !this.#allowed.includes("callback_query")) return;
    this.unconfirmed.push({ update_id: this.nextId++, ...content });
    this.#wake?.();
  }

  /** With no address it is removed. Unlike Telegram, it takes plain HTTP on loopback, and posts to nowhere else. */
  setWebhook({ url, secret_token: secret = "" }: { url?: string; secret_token?: string }): true {
    const isLocal = url?.startsWith("http://127.0.0.1:");
    if (url && !isLocal && !url.startsWith("https://")) {
      throw new Refusal(400, "Bad Request: bad webhook: An HTTPS URL must be provided for webhook");
    }
    if (!/^[\w-]{0,256}$/.test(secret))
      throw new Refusal(400, "Bad Request: secret token contains unallowed characters");
    if (url === this.#webhook?.url && secret === this.#webhook?.secret) return true;
    this.#webhook?.removed.abort();
    this.#webhook = url ? { url, secret, removed: new AbortController() } : undefined;
    if (this.#webhook && isLocal) void this.#post(this.#webhook.url, secret, this.#webhook.removed.signal);
    return true;
  }

  webhookInfo(): object {
    const url = this.#webhook?.url ?? "";
    return { url, has_custom_certificate: false, pending_update_count: this.unconfirmed.length, ...this.#lastError };
  }

  /** One update at a time, as Telegram does within a chat. */
  async #post(url: string, secret: string, signal: AbortSignal): Promise<void> {
    const headers = { "content-type": "application/json", "x-telegram-bot-api-secret-token": secret };
    while (!signal.aborted) {
      const [update] = this.unconfirmed;
      if (!update) {
        await this.#nextUpdate(1000, signal).catch(() => undefined);
        continue;
      }
      const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(update), signal }).catch(
        () => undefined,
      );
      if (response?.ok) this.unconfirmed.shift();
      else {
        const last_error_message = response
          ? `Wrong response from the webhook: ${response.status}`
          : "Connection refused";
        this.#lastError = { last_error_date: Math.floor(Date.now() / 1000), last_error_message };
        await pause(50, signal);
      }
    }
  }

  async poll(
    params: { offset?: number; limit?: number; timeout?: number; allowed_updates?: string[] },
    hungUp: AbortSignal,
  ): Promise<object[]> {
    const { offset = 0, limit = MAX_BATCH, timeout = 0 } = params;
    this.#allowed = params.allowed_updates ?? this.#allowed;
    if (this.#webhook) {
      throw new Refusal(
        409,
        "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
      );
    }
    this.#wake?.(
      new Refusal(
        409,
        "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running",
      ),
    );
    this.unconfirmed =
      offset < 0 ? this.unconfirmed.slice(offset) : this.unconfirmed.filter((update) => update.update_id >= offset);
    if (this.unconfirmed.length === 0 && timeout > 0) await this.#nextUpdate(timeout * 1000, hungUp);
    return this.unconfirmed.slice(0, Math.min(Math.max(limit, 1), MAX_BATCH));
  }

  #nextUpdate(timeoutMs: number, hungUp: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const wake = (conflict?: Refusal): void => {
        clearTimeout(timer);
        if (this.#wake === wake) this.#wake = undefined;
        if (conflict) reject(conflict);
        else resolve();
      };
      const timer = setTimeout(wake, timeoutMs).unref();
      hungUp.addEventListener("abort", () => wake());
      this.#wake = wake;
    });
  }
}
