import { startFakeDingTalk } from "@picofleet/testkit/fake-dingtalk";
import {
  DINGTALK_ALICE,
  DINGTALK_CLIENT,
  DINGTALK_DIRECT,
  DINGTALK_SECRET,
} from "@picofleet/testkit/fake-dingtalk/api";
import { startFakeProxy } from "@picofleet/testkit/fake-proxy";
import { expect, it } from "vitest";
import { lastSaid, startEdge } from "./deployment.ts";

it("answers on DingTalk through a proxy, in the session and after it has ended", async () => {
  const fake = await startFakeDingTalk();
  fake.root = "https://stream.dingtalk.test";
  const hosts = ["api", "oapi", "stream"].map((name) => [`${name}.dingtalk.test`, fake.url]);
  const proxy = await startFakeProxy({ routes: Object.fromEntries(hosts) });
  const dingtalk = {
    client_id: DINGTALK_CLIENT,
    client_secret: "${DINGTALK_CLIENT_SECRET}",
    api_root: "https://api.dingtalk.test",
    oapi_root: "https://oapi.dingtalk.test",
    allow_from: [DINGTALK_ALICE],
  };
  const network = { HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: proxy.certificateFile };
  const { gateway } = await startEdge(
    (request) => {
      if (lastSaid(request) === "slowly") fake.sessions.clear();
      return `re: ${lastSaid(request)}`;
    },
    { config: { channels: { dingtalk } }, env: { DINGTALK_CLIENT_SECRET: DINGTALK_SECRET, ...network } },
  );
  await expect.poll(() => gateway.output.stderr).toContain("Connected to DingTalk");

  for (const text of ["你好", "slowly"]) {
    fake.say(DINGTALK_DIRECT, text);
    await expect.poll(() => fake.shown(DINGTALK_DIRECT).at(-1)).toBe(`re: ${text}`);
  }
  expect(fake.sent.map(({ type }) => type)).toEqual(["markdown", "sampleMarkdown"]);
});
