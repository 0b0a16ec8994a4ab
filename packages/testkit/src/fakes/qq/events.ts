// What a fake QQ's people do, and how it reaches the bot.
import { createPrivateKey, randomUUID, sign } from "node:crypto";
import { pause } from "@picofleet/protocol";
import { onTestFinished } from "vitest";
import { FakeGateway } from "../gateway.ts";

export const ALICE: string = "A1".repeat(16);
export const BOB: string = "B2".repeat(16);
export const GROUP: string = "C3".repeat(16);
export const INTENTS = { chats: 1 << 25, presses: 1 << 26 };

interface Event {
  t: string;
  id: string;
  d: object | null;
}

export class FakeQqEvents {
  readonly appId = "102000001";
  readonly secret = "fakeSecretForTests";
  readonly gateway = new FakeGateway();
  /** If set, events go there, one at a time, each until it is acknowledged. */
  webhookUrl: string | undefined;
  unacknowledged = 0;
  /** By the id of a message or a press. */
  readonly anchors = new Map<string, { chat: string; repliesLeft: number; seqs: Set<number> }>();
  protected readonly files: Buffer[] = [];
  readonly #events = new Map<string, Event>();
  readonly #ended = new AbortController();
  #posting: Promise<void> = Promise.resolve();

  constructor() {
    onTestFinished(() => this.#ended.abort());
  }

  /** Alice writes. In the group she mentions the bot, of which QQ leaves a space. */
  say(chat: string, content: string, more: object = {}, type?: string): string {
    const id = `ROBOT1.0_${randomUUID()}!`;
    const where =
      chat === GROUP
        ? { group_openid: chat, author: { member_openid: ALICE }, content: ` ${content}` }
        : { author: { user_openid: chat }, content };
    const t = type ?? (chat === GROUP ? "GROUP_AT_MESSAGE_CREATE" : "C2C_MESSAGE_CREATE");
    this.#open(id, chat, { t, id: `${t}:${id}`, d: { id, timestamp: new Date().toISOString(), ...where, ...more } });
    return id;
  }

  /** Bob presses in the group, and Alice in her own chat. Returns the id to redeliver. */
  press(chat: string, button_data: string | undefined): string {
    const id = randomUUID();
    const who = chat === GROUP ? { group_openid: chat, group_member_openid: BOB } : { user_openid: chat };
    const event = { t: "INTERACTION_CREATE", id: `INTERACTION_CREATE:${id}` };
    this.#open(event.id, chat, { ...event, d: { id, type: 11, ...who, data: { resolved: { button_data } } } });
    return event.id;
  }

  /** Gives the address of a file. */
  host(content: Buffer): string {
    return `${this.gateway.url}/download/${this.files.push(content) - 1}`;
  }

  redeliver(id: string): void {
    const event = this.#events.get(id);
    if (event) this.deliver(event);
  }

  deliver({ t, id, d }: Event): void {
    const intent = t === "INTERACTION_CREATE" ? INTENTS.presses : INTENTS.chats;
    if (this.webhookUrl) this.#postUntilTaken({ op: 0, t, id, d });
    else this.gateway.dispatch(t, () => d, intent, id);
  }

  post(
    payload: object,
    { secret = this.secret, at = Date.now() }: { secret?: string; at?: number } = {},
  ): Promise<Response> {
    const [body, timestamp] = [JSON.stringify(payload), String(Math.floor(at / 1000))];
    const seed = Buffer.from(secret.repeat(32).slice(0, 32)).toString("hex");
    const der = Buffer.from(`302e020100300506032b657004220420${seed}`, "hex");
    const signature = sign(
      null,
      Buffer.from(timestamp + body),
      createPrivateKey({ key: der, format: "der", type: "pkcs8" }),
    );
    const headers = { "x-signature-ed25519": signature.toString("hex"), "x-signature-timestamp": timestamp };
    return fetch(this.webhookUrl ?? "", { method: "POST", body, headers, signal: this.#ended.signal });
  }

  #open(id: string, chat: string, event: Event): void {
    this.anchors.set(id, { chat, repliesLeft: chat === GROUP ? 5 : 4, seqs: new Set() });
    this.#events.set(id, event);
    this.deliver(event);
  }

  #postUntilTaken(payload: object): void {
    const { signal } = this.#ended;
    const isTaken = async (): Promise<boolean> =>
      ((await (await this.post(payload)).json()) as { op: number }).op === 12;
    this.unacknowledged++;
    this.#posting = this.#posting.then(async () => {
      while (!signal.aborted && !(await isTaken().catch(() => false))) await pause(50, signal);
      this.unacknowledged--;
    });
  }
}
