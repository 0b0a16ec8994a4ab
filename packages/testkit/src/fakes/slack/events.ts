// How a fake Slack delivers events: on a socket or by signed POST, again and again until they are acknowledged.
import { createHmac, randomUUID } from "node:crypto";
import type { Server } from "node:http";
import { pause } from "@picofleet/protocol";
import { type WebSocket, WebSocketServer } from "ws";

const RETRY_MS = 100;

interface Pending {
  type: "events_api" | "interactive";
  payload: object;
  socket?: WebSocket;
}

export class SlackEvents {
  readonly signingSecret = "5f0c1d2e3a4b5c6d7e8f90a1b2c3d4e5";
  /** The tickets that `apps.connections.open` has given. Each opens one socket. */
  readonly tickets = new Set<string>();
  readonly pending = new Map<string, Pending>();
  readonly sockets: WebSocket[] = [];
  readonly delivered: object[] = [];
  pressesAcknowledged = 0;
  readonly #requestUrl: string | undefined;
  readonly #closing = new AbortController();
  #posting = Promise.resolve();

  /** With a `requestUrl` the app uses the Events API. */
  constructor(server: Server, requestUrl: string | undefined) {
    this.#requestUrl = requestUrl;
    const verifyClient = ({ req }: { req: { url?: string } }): boolean => this.tickets.delete(req.url ?? "");
    new WebSocketServer({ server, verifyClient }).on("connection", (socket) => {
      this.sockets.push(socket);
      socket.on("error", () => undefined);
      socket.on("message", (data) => this.#acknowledge(JSON.parse(String(data)).envelope_id));
      socket.on("close", () => {
        this.sockets.splice(this.sockets.indexOf(socket), 1);
        this.#flush();
      });
      socket.send(JSON.stringify({ type: "hello", num_connections: this.sockets.length }));
      this.#flush();
    });
  }

  deliver(type: Pending["type"], payload: object): void {
    const id = randomUUID();
    this.delivered.push(payload);
    this.pending.set(id, { type, payload });
    if (!this.#requestUrl) this.#flush();
    else this.#posting = this.#posting.then(() => this.#postUntilTaken(id, { type, payload }));
  }

  post(
    type: Pending["type"],
    payload: object,
    { secret = this.signingSecret, ageSeconds = 0 } = {},
  ): Promise<Response> {
    const json = JSON.stringify(payload);
    const body = type === "interactive" ? String(new URLSearchParams({ payload: json })) : json;
    const timestamp = String(Math.floor(Date.now() / 1000) - ageSeconds);
    const headers = {
      "content-type": type === "interactive" ? "application/x-www-form-urlencoded" : "application/json",
      "x-slack-request-timestamp": timestamp,
      "x-slack-signature": `v0=${createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex")}`,
    };
    return fetch(this.#requestUrl ?? "", { method: "POST", headers, body, signal: this.#closing.signal });
  }

  dropSockets(): void {
    for (const socket of this.sockets) socket.terminate();
  }

  close(): void {
    this.#closing.abort();
    this.dropSockets();
  }

  async #postUntilTaken(id: string, { type, payload }: Pending): Promise<void> {
    for (const { signal } = this.#closing; !signal.aborted; await pause(RETRY_MS, signal)) {
      if ((await this.post(type, payload).catch(() => undefined))?.ok) return this.#acknowledge(id);
    }
  }

  #acknowledge(id: string): void {
    if (this.pending.get(id)?.type === "interactive") this.pressesAcknowledged++;
    this.pending.delete(id);
  }

  #flush(): void {
    const socket = this.sockets.findLast((each) => each.readyState === each.OPEN);
    for (const [envelope_id, each] of socket ? this.pending : []) {
      if (each.socket && this.sockets.includes(each.socket)) continue;
      const { type, payload } = each;
      socket?.send(JSON.stringify({ envelope_id, type, payload, retry_attempt: each.socket ? 1 : 0 }));
      each.socket = socket;
    }
  }
}
