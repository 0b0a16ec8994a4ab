import { startEcho, startFakeProxy, useProxy } from "@picofleet/testkit/fake-proxy";
import { describe, expect, it, vi } from "vitest";
import { servedShard } from "../executor.test-support.ts";

/** Two loopback addresses stand for public ones, and only the operator's proxy has a server behind one of them. */
const [PUBLIC, PUBLIC_BUT_DOWN, PRIVATE] = ["127.0.0.2", "127.0.0.3", "127.0.0.1"];
const DNS = {
  "site.test": [PRIVATE, PUBLIC_BUT_DOWN, PUBLIC],
  "intranet.test": [PRIVATE],
};

async function setUp(spoil = (url: string) => url) {
  const echo = await startEcho();
  const hosts = [PUBLIC, PRIVATE, "site.test", "intranet.test", "unlisted.test", "wiki", "db.internal"];
  const routes = Object.fromEntries(hosts.map((host) => [host, echo.url]));
  const proxy = await startFakeProxy({ routes, login: "me:hunter2" });
  useProxy(spoil(proxy.url));
  const networkPolicy = { resolve: async (name) => DNS[name] ?? [], allows: (address) => address !== PRIVATE };
  const shard = await servedShard({ exec: { network: "public" }, networkPolicy });
  const run = async (command: string) => (await shard.exec(command)).output;
  return { proxy, echo, run, port: new URL(echo.url).port };
}

const LOGIN = new RegExp(`hunter2|${btoa("me:hunter2")}`);

describe("a command behind the operator's proxy", () => {
  it("goes through it to a vetted address, and sees nothing of its login", async () => {
    const { proxy, run, port } = await setUp();
    for (const flags of ["-X TRACE", "--proxytunnel"]) {
      const output = await run(`curl -sSv ${flags} http://site.test:${port}/a; env`);
      expect(output).toContain(`"url":"/a","headers":{"host":"site.test:${port}"`);
      expect(output).not.toMatch(LOGIN);
    }
    expect(new Set(proxy.seen)).toEqual(new Set([`CONNECT ${PUBLIC_BUT_DOWN}:${port}`, `CONNECT ${PUBLIC}:${port}`]));
  });

  it("reaches no private address, and no name that could not be vetted", async () => {
    const { proxy, run, port } = await setUp();
    expect(await run(`curl -sS http://intranet.test:${port}`)).toContain("not on the public internet");
    expect(await run(`curl -sS --noproxy '' http://${PRIVATE}:${port}`)).toContain("not on the public internet");
    expect(await run(`curl -sS http://unlisted.test:${port}`)).toMatch(/Cannot resolve.*PICOFLEET_EGRESS_BY_NAME/);
    expect(proxy.seen).toEqual([]);
  });

  it("leaves names to that proxy if the operator says so, except those known to be private", async () => {
    const { proxy, run, port } = await setUp();
    vi.stubEnv("PICOFLEET_EGRESS_BY_NAME", "true");
    expect(await run(`curl -sS http://unlisted.test:${port}/a`)).toContain('"url":"/a"');
    for (const host of ["intranet.test", "site.test", "wiki", "db.internal"]) {
      expect(await run(`curl -sS http://${host}:${port}`)).toContain("not on the public internet");
    }
    expect(proxy.seen).toEqual([`CONNECT unlisted.test:${port}`]);
  });

  it("is told which variable is wrong, and not what the proxy answered", async () => {
    const { run, port } = await setUp((url) => url.replace("me:", "you:"));
    const output = await run(`curl -sS http://site.test:${port}`);
    expect(output).toContain("The proxy in HTTP_PROXY refused its login");
    expect(output).not.toContain("Basic");
  });
});
