// Delivers Feishu's events, on a long connection or to a webhook, again and again until each is acknowledged.
import { createCipheriv, hash, randomBytes } from "node:crypto";
import { pause } from "@picofleet/protocol";
import protobuf from "protobufjs";
import type { WebSocket } from "ws";
import { newId } from "./chats.ts";

export const FEISHU_ENCRYPT_KEY = "fake-encrypt-key";
const RETRY_MS = 100;
/** Far less than Feishu's, so that every event has to be joined, at times in the middle of a character. */
const FRAGMENT_BYTES = 400;

/** The first two fields have 64 bits, which the library cannot resolve once the SDK has been loaded. */
const Frame = protobuf
  .parse(`message Header { required string key = 1; required string value = 2; }
    message Frame {
      required uint32 seq = 1; required uint32 log = 2; required int32 service = 3; required int32 method = 4;
      repeated Header headers = 5; optional bytes payload = 8;
    }`)
  .root.lookupType("Frame");

function frame(method: number, fields: Record<string, string>, payload: Buffer): Uint8Array {
  const headers = Object.entries(fields).map(([key, value]) => ({ key, value }));
  return Frame.encode({ seq: 1, log: 1, service: 7, method, headers, payload }).finish();
}

/** A webhook's request, as Feishu encrypts and signs it. */
export function sealed(
  event: object,
  { key = FEISHU_ENCRYPT_KEY, timestamp = String(Math.floor(Date.now() / 1000)) } = {},
): { method: "POST"; headers: Record<string, string>; body: string } {
  const [iv, nonce] = [randomBytes(16), newId("")];
  const cipher = createCipheriv("aes-256-cbc", hash("sha256", key, "buffer"), iv);
  const encrypt = Buffer.concat([iv, cipher.update(JSON.stringify(event)), cipher.final()]).toString("base64");
  const body = JSON.stringify({ encrypt });
  const headers = {
    "x-lark-request-timestamp": timestamp,
    "x-lark-request-nonce": nonce,
    "x-lark-signature": hash("sha256", timestamp + nonce + key + body),
  };
  return { method: "POST", headers, body };
}

export class FeishuEvents {
  readonly unacknowledged = new Set<object>();
  readonly acknowledged: object[] = [];
  readonly sockets = new Set<WebSocket>();
  readonly #webhook: string | undefined;
  readonly #answers = new Map<string, (isTaken: boolean) => void>();
  readonly #stopping = new AbortController();
  #posting: Promise<void> = Promise.resolve();

  constructor(webhook: string | undefined) {
    this.#webhook = webhook;
  }

  push(event: object): void {
    const copy = { ...event };
    this.unacknowledged.add(copy);
    const deliver = async (): Promise<void> => {
      const { signal } = this.#stopping;
      while (!signal.aborted && !(await this.#attempt(event))) await pause(RETRY_MS, signal);
      if (signal.aborted) return;
      this.unacknowledged.delete(copy);
      this.acknowledged.push(event);
    };
    // Requests side by side would have no order.
    if (this.#webhook) this.#posting = this.#posting.then(deliver);
    else void deliver();
  }

  adopt(socket: WebSocket): void {
    socket.on("error", () => undefined);
    socket.on("close", () => {
      this.sockets.delete(socket);
      for (const answer of this.#answers.values()) answer(false);
    });
    socket.on("message", (data: Buffer) => {
      const { headers, payload } = Frame.decode(data) as unknown as {
        headers: { key: string; value: string }[];
        payload: Buffer;
      };
      const fields = Object.fromEntries(headers.map(({ key, value }) => [key, value]));
      if (fields.type !== "ping") {
        return this.#answers.get(fields.message_id ?? "")?.(JSON.parse(payload.toString()).code === 200);
      }
      this.sockets.add(socket);
      socket.send(frame(0, { type: "pong" }, Buffer.from(JSON.stringify({ PingInterval: 120 }))));
    });
  }

  stop(): void {
    this.#stopping.abort();
  }

  async #attempt(event: object): Promise<boolean> {
    if (this.#webhook) {
      const posting = fetch(this.#webhook, sealed(event));
      return posting.then(async (response) => (await response.text()) === "{}" && response.ok).catch(() => false);
    }
    const [socket] = this.sockets;
    if (!socket) return false;
    const [message_id, payload] = [newId(""), Buffer.from(JSON.stringify(event))];
    const sum = Math.ceil(payload.length / FRAGMENT_BYTES);
    for (let seq = 0; seq < sum; seq++) {
      const fields = { type: "event", message_id, trace_id: message_id, sum: String(sum), seq: String(seq) };
      socket.send(frame(1, fields, payload.subarray(seq * FRAGMENT_BYTES, (seq + 1) * FRAGMENT_BYTES)));
    }
    return new Promise<boolean>((resolve) => this.#answers.set(message_id, resolve)).finally(() =>
      this.#answers.delete(message_id),
    );
  }
}
