// The server's side of the WebSocket protocol that Discord and QQ share.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { type WebSocket, WebSocketServer } from "ws";

interface Session {
  intents: number;
  events: object[];
  socket?: WebSocket;
}

interface Frame {
  op: number;
  d: { token: string; intents: number; session_id: string; seq: number };
}

interface Platform {
  /** The close code for a login that is refused. A resume has no intents. */
  refuse(token: string, intents: number | undefined): number | undefined;
  ready(): object;
  /** Answers everything that is not a WebSocket. */
  serve(request: IncomingMessage, body: Buffer, response: ServerResponse): void | Promise<void>;
}

export class FakeGateway {
  url = "";
  heartbeatMs = 41_250;
  /** `deaf` keeps sockets open and answers nothing. `no-resume` hangs up on each resume. */
  trouble: "deaf" | "no-resume" | undefined;
  /** The intents of each Identify. */
  readonly identifies: number[] = [];
  resumes = 0;
  heartbeats = 0;
  readonly #sessions = new Map<string, Session>();
  readonly #sockets = new Set<WebSocket>();

  /** On loopback, for the current test. */
  async listen(platform: Platform): Promise<void> {
    const server = createServer(async (request, response) => {
      const body = await buffer(request).catch(() => undefined);
      if (body) await platform.serve(request, body, response);
    });
    new WebSocketServer({ server }).on("connection", (socket) => {
      this.#sockets.add(socket);
      socket.on("error", () => undefined).on("message", (data) => this.#hear(platform, socket, JSON.parse(`${data}`)));
      socket.on("close", (code) => this.#closed(socket, code));
      socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: this.heartbeatMs } }));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => {
      this.drop();
      server.close().closeAllConnections();
    });
    this.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }

  get connections(): number {
    return this.#sockets.size;
  }

  /** To each session with that intent. One without a connection keeps it for a resume. */
  dispatch(t: string, data: (intents: number) => unknown, intent = 0, id?: string): void {
    for (const session of this.#sessions.values()) {
      if ((session.intents & intent) === intent) this.#emit(session, { t, d: data(session.intents), id });
    }
  }

  sendRaw(frame: string): void {
    for (const socket of this.#sockets) socket.send(frame);
  }

  /** Without a code, the connections are cut. */
  drop(code?: number): void {
    for (const socket of this.#sockets) {
      if (code) socket.close(code);
      else socket.terminate();
    }
  }

  expireSessions(): void {
    this.#sessions.clear();
  }

  #emit(session: Session, event: object): void {
    const frame = { op: 0, s: session.events.length + 1, ...event };
    session.events.push(frame);
    session.socket?.send(JSON.stringify(frame));
  }

  #hear(platform: Platform, socket: WebSocket, { op, d }: Frame): void {
    if (op === 1) this.heartbeats++;
    if (op === 2) this.identifies.push(d.intents);
    if (op === 6) this.resumes++;
    if (this.trouble === "deaf") return;
    const refusal = op === 1 ? undefined : platform.refuse(d.token, d.intents);
    if (refusal) socket.close(refusal);
    else if (op === 1) socket.send('{"op":11}');
    else if (op === 6) this.#resume(socket, d);
    else {
      const [id, session] = [randomUUID(), { intents: d.intents, events: [], socket }];
      this.#sessions.set(id, session);
      this.#emit(session, { t: "READY", d: { session_id: id, ...platform.ready() } });
    }
  }

  #resume(socket: WebSocket, { session_id, seq }: Frame["d"]): void {
    const session = this.#sessions.get(session_id);
    if (this.trouble === "no-resume") socket.terminate();
    else if (!session) socket.send('{"op":9,"d":false}');
    else if (seq > session.events.length) socket.close(4007);
    else {
      session.socket = socket;
      for (const event of session.events.slice(seq)) socket.send(JSON.stringify(event));
      this.#emit(session, { t: "RESUMED", d: "" });
    }
  }

  #closed(socket: WebSocket, code: number): void {
    this.#sockets.delete(socket);
    for (const [id, session] of this.#sessions) {
      if (session.socket !== socket) continue;
      session.socket = undefined;
      if (code === 1000 || code === 1001) this.#sessions.delete(id);
    }
  }
}
