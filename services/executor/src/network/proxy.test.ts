import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { publicInternet } from "@picofleet/network/public";
import { expect, it, onTestFinished } from "vitest";
import { OTHER_SCOPE, servedShard } from "../executor.test-support.ts";

async function startServer(host = "127.0.0.1", port = 0) {
  const seen = { opened: 0, open: 0 };
  const server = createServer(async (request, response) => {
    if (request.url === "/hang") return;
    if (request.url === "/reset") return request.socket.resetAndDestroy();
    response.end(`${request.method} ${request.headers.host}${request.url} ${await text(request)}`.trim());
  });
  server.on("connection", (socket) => {
    seen.opened++;
    seen.open++;
    socket.on("close", () => seen.open--);
  });
  await once(server.listen(port, host), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { port: server.address().port, seen };
}

const online = (networkPolicy) => servedShard({ exec: { network: "public" }, networkPolicy });
const onlyMock = {
  resolve: async (name) => (name === "mock.test" ? ["127.0.0.1"] : []),
  allows: (address) => address === "127.0.0.1",
};

it("keeps a server on the host's loopback out of reach, directly and through the proxy", async () => {
  const { port, seen } = await startServer();
  const shard = await online({ ...publicInternet, resolve: onlyMock.resolve });
  expect((await shard.exec(`curl -sS http://127.0.0.1:${port}`)).output).toContain("Exit code 7");
  for (const host of ["127.0.0.1", "[::ffff:127.0.0.1]", "2130706433", "mock.test"]) {
    const curl = `curl -sS --noproxy '' 'http://${host}:${port}'`;
    expect((await shard.exec(curl)).output).toContain("is not on the public internet");
    expect((await shard.exec(`${curl} --proxytunnel`)).output).toContain("403");
  }
  expect(seen.opened).toBe(0);
});

it("carries HTTP and CONNECT to an allowed address, from a scope's first command", async () => {
  const { port } = await startServer();
  const shard = await online(onlyMock);
  const url = `http://mock.test:${port}`;
  expect((await shard.exec(`curl -sS -d hi '${url}/a?b=1'`)).output).toBe(`POST mock.test:${port}/a?b=1 hi`);
  expect((await shard.exec(`curl -sS --proxytunnel ${url}/c`)).output).toBe(`GET mock.test:${port}/c`);
  const upload = `seq 500000 > big; curl -sS -T big ${url}/big ${url}/again | grep -c '^[0-9]'`;
  expect((await shard.exec(upload)).output).toBe("499999");
  expect((await shard.exec(`curl -sS http://unknown.test:${port}`)).output).toContain("Cannot resolve unknown.test");
  expect((await shard.exec(`curl -sS ${url}/reset`)).output).toContain("Sandbox proxy:");
});

it("dials only the addresses that it vetted, from one DNS answer", async () => {
  const { port } = await startServer();
  const forbidden = await startServer("127.0.0.2", port);
  const answers = [["127.0.0.2", "127.0.0.1"], ["127.0.0.2"]];
  const shard = await online({ ...onlyMock, resolve: async () => answers.shift() });
  expect((await shard.exec(`curl -sS http://mock.test:${port}/`)).output).toBe(`GET mock.test:${port}/`);
  expect(forbidden.seen.opened).toBe(0);
});

it("closes a command's connections when the command ends", async () => {
  const { port, seen } = await startServer();
  const shard = await online(onlyMock);
  const curl = `curl -s http://mock.test:${port}/hang`;
  const result = shard.exec(`${curl} & ${curl} --proxytunnel & until [ -e release ]; do sleep 0.05; done`);
  await expect.poll(() => seen.open).toBe(2);
  writeFileSync(shard.pathOf("release"), "");
  await result;
  await expect.poll(() => seen.open).toBe(0);
});

it("gives each scope a loopback of its own", async () => {
  const shard = await online(onlyMock);
  const serve = `node -e 'http.createServer((_, r) => r.end("mine")).listen(8123, "127.0.0.1", () => fs.writeFileSync("up", ""))'`;
  const owner = shard.exec(`${serve} & until [ -e release ]; do sleep 0.05; done; curl -sS 127.0.0.1:8123`);
  await expect.poll(() => existsSync(shard.pathOf("up"))).toBe(true);
  expect((await shard.exec("curl -sS 127.0.0.1:8123", OTHER_SCOPE)).output).toContain("Exit code 7");
  writeFileSync(shard.pathOf("release"), "");
  expect((await owner).output).toMatch(/^mine/);
});

it("has no proxy when the network is `none`", async () => {
  const { port, seen } = await startServer();
  const shard = await servedShard({ exec: { network: "none" }, networkPolicy: onlyMock });
  const { output } = await shard.exec(`curl -sS --proxy 127.0.0.1:3128 http://mock.test:${port}`);
  expect(output).toContain("Exit code 7");
  expect(seen.opened).toBe(0);
});
