import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import { WebSocketServer } from "ws";

export interface FakeBridge {
  url: string;
  /** Every frame that the bot has sent. */
  frames: { type: string; to: string; content: string }[];
  /** The `Authorization` header of each download. */
  downloads: (string | undefined)[];
  /** Sends a frame as it stands to whoever is connected. Nothing is kept for later. */
  emit(frame: object | string): void;
  /** A message with a new id, which it gives. */
  says(fields: object): string;
  /** The URL at which the bridge serves it. */
  serve(name: string, content: Buffer): string;
  shown(chat: string): string[];
  connections(): number;
  dropConnections(): void;
  cutNextSend(): void;
}

/** A bridge that speaks PicoClaw's protocol, for the current test. With a token, it admits nobody else. */
export async function startFakeBridge(token?: string): Promise<FakeBridge> {
  const files = new Map<string, Buffer>();
  const admits = (header: string | undefined): boolean => !token || header === `Bearer ${token}`;
  let [serial, isCutting] = [0, false];

  const server = createServer(({ url = "", headers }, response) => {
    fake.downloads.push(headers.authorization);
    const file = files.get(url);
    response.writeHead(admits(headers.authorization) ? (file ? 200 : 404) : 401).end(file);
  });
  const sockets = new WebSocketServer({
    server,
    verifyClient: ({ req }, done) => done(admits(req.headers.authorization)),
  });
  sockets.on("connection", (socket) => {
    socket.on("message", (data) => {
      fake.frames.push(JSON.parse(String(data)));
      if (isCutting) socket.terminate();
      isCutting = false;
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  const fake: FakeBridge = {
    url: `ws://${host}`,
    frames: [],
    downloads: [],
    emit(frame) {
      for (const socket of sockets.clients) socket.send(typeof frame === "string" ? frame : JSON.stringify(frame));
    },
    says(fields) {
      const id = `3EB0${serial++}`;
      fake.emit({ type: "message", id, ...fields });
      return id;
    },
    serve(name, content) {
      files.set(`/media/${encodeURIComponent(name)}`, content);
      return `http://${host}/media/${encodeURIComponent(name)}`;
    },
    shown: (chat) =>
      fake.frames.filter(({ type, to }) => type === "message" && to === chat).map(({ content }) => content),
    connections: () => sockets.clients.size,
    dropConnections() {
      for (const socket of sockets.clients) socket.terminate();
    },
    cutNextSend() {
      isCutting = true;
    },
  };
  onTestFinished(() => {
    fake.dropConnections();
    server.close().closeAllConnections();
  });
  return fake;
}
