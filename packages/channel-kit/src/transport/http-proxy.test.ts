import { startEcho, startFakeProxy, useProxy } from "@picofleet/testkit/fake-proxy";
import { describe, expect, it, onTestFinished } from "vitest";
import { HttpClient } from "./http.ts";

async function setUp(spoil = (url: string) => url) {
  const echo = await startEcho();
  const proxy = await startFakeProxy({ routes: { "chat.test": echo.url }, login: "me:hunter2" });
  useProxy(spoil(proxy.url));
  const client = new HttpClient();
  onTestFinished(() => client.close());
  const post = (url: string, signal = new AbortController().signal) =>
    client.request(url, { method: "POST", headers: {}, body: "hello", signal });
  return { echo, proxy, post };
}

describe("the HTTP client behind a proxy", () => {
  it("keeps its connection", async () => {
    const { proxy, post } = await setUp();
    for (const url of ["/a", "/b"]) {
      expect(JSON.parse((await post(`http://chat.test${url}`)).body)).toMatchObject({ url, body: "hello" });
    }
    expect(proxy.connections).toBe(1);
  });

  it.each([
    ["a refused tunnel", "https://other.test", undefined, "HTTPS_PROXY did not connect"],
    ["a failed handshake", "https://chat.test", undefined, "self-signed"],
    ["a wrong login for a tunnel", "https://chat.test", (url) => url.replace("me", "you"), "HTTPS_PROXY refused"],
    ["a wrong login for plain HTTP", "http://chat.test", (url) => url.replace("me", "you"), "HTTP_PROXY refused"],
    ["a bad setting", "https://chat.test", (url) => url.replace("http", "socks5"), "HTTPS_PROXY must name"],
  ])("knows that nothing left after %s", async (_, origin, spoil, words) => {
    const { echo, post } = await setUp(spoil);
    const error = await post(`${origin}/secret`).catch((failure) => failure);
    expect(error).toMatchObject({ kind: "unavailable", message: expect.stringContaining(words) });
    expect(error.message).not.toMatch(/hunter2|secret/);
    expect(echo.requests).toBe(0);
  });

  it("knows that a request which the proxy took may have arrived", async () => {
    const { echo, post } = await setUp();
    const patience = new AbortController();
    const failed = expect(post("http://chat.test/hang", patience.signal)).rejects.toMatchObject({ kind: "unanswered" });
    await expect.poll(() => echo.requests).toBe(1);
    patience.abort();
    await failed;
  });
});
