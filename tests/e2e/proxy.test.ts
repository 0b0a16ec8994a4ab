import { startEcho, startFakeProxy } from "@picofleet/testkit/fake-proxy";
import { tempFolder } from "@picofleet/testkit/temp";
import { describe, expect, it } from "vitest";
import { ALICE, echo, launch, prepare, running } from "./deployment.ts";

const LOGIN = "me:hunter2";
const LOGIN_IN_ANY_FORM = new RegExp(`hunter2|${btoa(LOGIN)}`);

/** Everything outside has a name that only the proxy knows. */
async function behindProxy(script = echo, { secure = false } = {}) {
  const home = await prepare(script);
  const collector = await startEcho();
  const routes = { "model.test": home.model.url, "telegram.test": home.telegram.url, "traces.test": collector.url };
  const proxy = await startFakeProxy({ routes, login: LOGIN, secure });
  const env = { ...home.env, NODE_EXTRA_CA_CERTS: proxy.certificateFile, OTEL_BSP_SCHEDULE_DELAY: "50" };
  return { ...home, collector, proxy, start: (more: object) => launch(["gateway"], { ...env, ...more }) };
}

describe("behind a proxy", () => {
  it.each([
    ["https", "HTTPS_PROXY", "openai", false],
    ["https", "https_proxy", "anthropic", true],
    ["https", "HTTPS_PROXY", "gemini", false],
    ["http", "http_proxy", "openai-responses", false],
  ])("chat, files, model and traces go by %s through %s, for %s", async (scheme, variable, protocol, secure) => {
    const sendBack = { calls: [{ name: "send_file", arguments: { path: "note.txt" } }] };
    const answers = [
      "hello",
      "got it",
      { calls: [{ name: "exec", arguments: { command: "echo up > note.txt" } }] },
      sendBack,
    ];
    const site = await behindProxy(() => answers.shift() ?? "sent", { secure });
    site.configure({
      model: { model: `${protocol}/test`, api_base: `${scheme}://model.test${protocol === "gemini" ? "" : "/v1"}` },
      account: { api_root: `${scheme}://telegram.test` },
    });
    const env = { [variable]: site.proxy.url, OTEL_EXPORTER_OTLP_ENDPOINT: `${scheme}://traces.test` };
    const gateway = await running(site.start(env));

    expect(await site.ask(ALICE, "hi")).toBe("hello");
    site.telegram.userSays(ALICE, "read this", {
      media: "document",
      file: { content: Buffer.from("came down"), name: "a.txt", mimeType: "text/plain" },
    });
    await site.shows(ALICE).toContain("got it");
    expect(site.model.requests.at(-1).raw).toContain("came down");
    site.telegram.userSays(ALICE, "send me a note");
    await expect.poll(() => site.telegram.sentFiles(ALICE).map(({ content }) => `${content}`)).toEqual(["up\n"]);
    await expect.poll(() => site.collector.requests).toBeGreaterThan(0);

    if (scheme === "https") expect(site.proxy.seen.filter((line) => line.includes("model.test"))).toHaveLength(1);
    expect(JSON.stringify(await gateway.end("SIGTERM"))).not.toMatch(LOGIN_IN_ANY_FORM);
  });

  it("a wrong login is named in the log and explained in the chat, and loopback still works", async () => {
    const site = await behindProxy();
    site.configure({ model: { api_base: "https://model.test/v1" } });
    const url = site.proxy.url.replace("me:", "you:");
    const env = { HTTPS_PROXY: url, HTTP_PROXY: url, OTEL_EXPORTER_OTLP_ENDPOINT: site.collector.url };
    const gateway = await running(site.start(env));
    expect(await site.ask(ALICE, "hi")).toContain("cannot be reached through the network proxy");
    await expect.poll(() => site.collector.requests).toBeGreaterThan(0);
    expect(new Set(site.proxy.seen)).toEqual(new Set(["CONNECT model.test:443"]));
    const { stderr } = await gateway.end("SIGTERM");
    expect(stderr).toContain("The proxy in HTTPS_PROXY refused its login");
    expect(stderr).not.toMatch(LOGIN_IN_ANY_FORM);
  });

  it("a setting that cannot work stops the start", async () => {
    const { start, proxy } = await behindProxy();
    const socks = await start({ HTTPS_PROXY: proxy.url.replace("http", "socks5") }).ended;
    expect(socks).toMatchObject({ code: 1, stderr: expect.stringContaining("HTTPS_PROXY must name an HTTP") });
    expect(socks.stderr).not.toMatch(LOGIN_IN_ANY_FORM);
    const grpc = { OTEL_EXPORTER_OTLP_ENDPOINT: "https://traces.test", OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" };
    expect((await start({ HTTPS_PROXY: proxy.url, ...grpc }).ended).stderr).toContain("cannot go by gRPC");
  });

  it("the first run looks for Ollama through it", async () => {
    const server = await startEcho();
    const proxy = await startFakeProxy({ routes: { "ollama.test": server.url } });
    const env = { PICOFLEET_HOME: tempFolder(), OLLAMA_HOST: "ollama.test", HTTP_PROXY: proxy.url };
    const { output } = launch(["gateway"], { ...env, PICOFLEET_CONSOLE_PORT: "0" });
    await expect.poll(() => output.stderr).toContain("is running");
    expect(proxy.seen).toEqual(["GET http://ollama.test:11434/api/tags"]);
    expect(server.requests).toBe(1);
  });
});
