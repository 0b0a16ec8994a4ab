import { createHmac } from "node:crypto";
import { pause } from "@picofleet/protocol";
import { onTestFinished } from "vitest";

export const BUSINESS = { phone_number_id: "106540352242922", display_phone_number: "15550100000" };
export const APP_SECRET = "0123456789abcdef0123456789abcdef";

export interface Posted {
  id: string;
  from?: string;
  [field: string]: unknown;
}

/** Meta's side of a webhook. It posts one notification at a time, each until it is answered 200. */
export class FakeWebhooks {
  /** What has been answered 200, with a message's id once for each time. */
  readonly acknowledged: string[] = [];
  readonly #url: string;
  readonly #ended = new AbortController();
  readonly #posted = new Map<string, Posted>();
  #queue = Promise.resolve();
  #waiting = 0;

  constructor(url: string) {
    this.#url = url;
    onTestFinished(() => this.#ended.abort());
  }

  unacknowledged = (): number => this.#waiting;

  /** A message from a person, with a new id, which it gives. */
  says(fields: object): string {
    const id = `wamid.in${this.#posted.size}`;
    this.#posted.set(id, { id, timestamp: String(Math.floor(Date.now() / 1000)), ...fields });
    this.redeliver(id);
    return id;
  }

  find(id: string): Posted | undefined {
    return this.#posted.get(id);
  }

  redeliver(id: string): void {
    const message = this.#posted.get(id);
    const contacts = [{ profile: { name: "Ann" }, wa_id: message?.from, user_id: message?.from_user_id }];
    this.notify({ contacts, messages: [message] }, id);
  }

  notify(value: object, id = ""): void {
    this.#waiting++;
    this.#queue = this.#queue.then(async () => {
      const { signal } = this.#ended;
      while (!signal.aborted && (await this.post(value).catch(() => 0)) !== 200) await pause(50, signal);
      this.acknowledged.push(id);
      this.#waiting--;
    });
  }

  /** Once, and gives the status. */
  async post(value: object, secret = APP_SECRET): Promise<number> {
    const change = { field: "messages", value: { messaging_product: "whatsapp", metadata: BUSINESS, ...value } };
    // Meta escapes all that is not ASCII, so a signature over a parsed and rewritten body would differ.
    const body = JSON.stringify({
      object: "whatsapp_business_account",
      entry: [{ id: "1", changes: [change] }],
    }).replaceAll(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
    const headers = { "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}` };
    const response = await fetch(this.#url, { method: "POST", headers, body, signal: this.#ended.signal });
    await response.arrayBuffer();
    return response.status;
  }
}
