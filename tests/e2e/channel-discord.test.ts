import { FakeDiscord } from "@picofleet/testkit/fake-discord";
import { ALICE, DM } from "@picofleet/testkit/fake-discord/channels";
import { startFakeProxy } from "@picofleet/testkit/fake-proxy";
import { expect, it } from "vitest";
import { echo, startEdge } from "./deployment.ts";

it("answers on Discord through a proxy, and after a crash answers once what it missed", async () => {
  const discord = await new FakeDiscord().start();
  const { url } = discord.gateway;
  const proxy = await startFakeProxy({ routes: { "api.test": url, "gateway.test": url } });
  discord.gatewayUrl = "wss://gateway.test";
  const account = { token: "${DISCORD_TOKEN}", api_root: "https://api.test/api", allow_from: [ALICE.id] };
  const env = { DISCORD_TOKEN: discord.token, HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: proxy.certificateFile };
  const edge = await startEdge(echo, { config: { channels: { discord: account } }, env });
  await expect.poll(() => discord.gateway.identifies).toHaveLength(1);
  discord.say(DM, "hello");
  await expect.poll(() => discord.shown(DM)).toEqual(["re: hello"]);
  await expect.poll(() => JSON.stringify(edge.sql("select * from channel_state"))).toContain(DM);

  await edge.gateway.end("SIGKILL");
  discord.gateway.expireSessions();
  discord.say(DM, "anybody there?");
  await edge.restart();
  await expect.poll(() => discord.shown(DM)).toEqual(["re: hello", "re: anybody there?"]);
  expect((await edge.gateway.end("SIGTERM")).code).toBe(0);
});
