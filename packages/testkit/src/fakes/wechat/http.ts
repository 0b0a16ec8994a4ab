// The server under the fakes of WeChat and WeCom.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Exchange {
  url: URL;
  body: Buffer;
  request: IncomingMessage;
  response: ServerResponse;
}

/** Bytes and text go as they are, and an object as JSON. With undefined, the handler has seen to the response. */
type Handler = (exchange: Exchange) => Promise<object | string | undefined>;

export async function serveFake(handle: Handler): Promise<{ url: string; server: Server }> {
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    const answer = body && (await handle({ url: new URL(request.url ?? "", "http://fake"), body, request, response }));
    if (answer === undefined) return;
    response.end(typeof answer === "string" || Buffer.isBuffer(answer) ? answer : JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, server };
}

export function isImage(content: Buffer): boolean {
  return /^(ffd8ff|89504e47)/.test(content.toString("hex", 0, 4));
}
