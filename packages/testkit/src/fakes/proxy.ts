import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { type AddressInfo, connect, type Socket } from "node:net";
import { join } from "node:path";
import { type Duplex, pipeline } from "node:stream";
import { text } from "node:stream/consumers";
import { TLSSocket } from "node:tls";
import { onTestFinished, vi } from "vitest";
import { tempFolder } from "../temp.ts";

export interface FakeProxyOptions {
  /** The loopback URL of the plain server behind each host. It knows no other host. On port 443 they speak TLS. */
  routes: Record<string, string>;
  /** `user:password`. */
  login?: string;
  /** The proxy itself is reached over TLS. */
  secure?: boolean;
}

export interface FakeProxy {
  /** With the login. */
  url: string;
  /** The file of the one certificate that it and all its hosts show. */
  certificateFile: string;
  /** Each request's method and target. */
  seen: string[];
  /** How many connections have been made to it. */
  connections: number;
}

/** A forward proxy on loopback, for the current test. Its hosts need no DNS, so they can be names under `.test`. */
export async function startFakeProxy({ routes, login, secure }: FakeProxyOptions): Promise<FakeProxy> {
  const { certificateFile, ...tls } = selfSigned(Object.keys(routes).filter((host) => host.endsWith(".test")));
  const fake: FakeProxy = { url: "", certificateFile, seen: [], connections: 0 };

  /** The port behind the host, or the status with which it is refused. */
  function admit({ method, url, headers }: IncomingMessage, host: string): { port: number } | { status: number } {
    fake.seen.push(`${method} ${url}`);
    const expected = login && `Basic ${Buffer.from(login).toString("base64")}`;
    if (headers["proxy-authorization"] !== expected) return { status: 407 };
    const route = routes[host];
    return route ? { port: Number(new URL(route).port) } : { status: 503 };
  }

  function forward(incoming: IncomingMessage, response: ServerResponse): void {
    const url = URL.parse(incoming.url ?? "");
    const verdict = url ? admit(incoming, url.hostname) : { status: 400 };
    const { "proxy-authorization": credentials, ...headers } = incoming.headers;
    if ("status" in verdict) {
      // As Squid's error pages can, it quotes the login.
      response.writeHead(verdict.status, { "x-squid-error": "ERR 0" }).end(`You sent: ${credentials}`);
      return;
    }
    const { method } = incoming;
    const path = `${url?.pathname}${url?.search}`;
    const outgoing = request({ host: "127.0.0.1", ...verdict, method, path, headers, agent: false }, (answer) => {
      const { connection: _connection, ...fields } = answer.headers;
      pipeline(answer, response.writeHead(answer.statusCode ?? 502, fields), () => undefined);
    });
    incoming.pipe(outgoing.on("error", () => response.destroy()));
    response.on("close", () => outgoing.destroy());
  }

  function tunnel(incoming: IncomingMessage, client: Duplex): void {
    client.on("error", () => client.destroy());
    const target = new URL(`http://${incoming.url}`);
    const verdict = admit(incoming, target.hostname);
    if ("status" in verdict) {
      client.end(`HTTP/1.1 ${verdict.status} No\r\n\r\nYou sent: ${incoming.headers["proxy-authorization"]}`);
      return;
    }
    client.write("HTTP/1.1 200 Connection established\r\n\r\n", () => {
      const near = target.port === "443" ? new TLSSocket(client, { isServer: true, ...tls }) : client;
      pipeline(near, connect(verdict.port, "127.0.0.1"), near, () => client.destroy());
    });
  }

  const server = secure ? createTlsServer(tls, forward) : createServer(forward);
  const sockets = new Set<Socket>();
  server.on("connect", tunnel).on("connection", (socket: Socket) => {
    fake.connections = sockets.add(socket).size;
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  fake.url = `${secure ? "https" : "http"}://${login ? `${login}@` : ""}127.0.0.1:${(server.address() as AddressInfo).port}`;
  return fake;
}

function selfSigned(hosts: string[]): { certificateFile: string; cert: Buffer; key: Buffer } {
  const folder = tempFolder();
  const [certificateFile, keyFile] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const names = ["IP:127.0.0.1", ...hosts.map((host) => `DNS:${host}`)].join(",");
  const fixed = "req -x509 -nodes -days 2 -subj /CN=fake -newkey ec -pkeyopt ec_paramgen_curve:prime256v1".split(" ");
  const files = ["-out", certificateFile, "-keyout", keyFile];
  execFileSync("openssl", [...fixed, "-addext", `subjectAltName=${names}`, ...files], { stdio: "pipe" });
  return { certificateFile, cert: readFileSync(certificateFile), key: readFileSync(keyFile) };
}

/** Sets this process's proxy variables until the test ends, whatever the machine's own are. */
export function useProxy(url: string, bypass = ""): void {
  for (const [name, value] of Object.entries({ HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: bypass })) {
    vi.stubEnv(name, value).stubEnv(name.toLowerCase(), "");
  }
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** A server to put behind it. It answers with the request as JSON, and at `/hang` not at all. */
export async function startEcho(): Promise<{ url: string; requests: number; close(): void }> {
  const server = createServer(async (incoming, response) => {
    echo.requests++;
    const { method, url, headers } = incoming;
    const body = await text(incoming);
    if (url !== "/hang") response.end(JSON.stringify({ method, url, headers, body }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = (): void => server.close().closeAllConnections();
  const echo = { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests: 0, close };
  onTestFinished(close);
  return echo;
}
