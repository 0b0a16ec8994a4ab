import { FEISHU_DIRECT, FEISHU_SECRET, startFakeFeishu } from "@picofleet/testkit/fake-feishu";
import { FEISHU_ALICE } from "@picofleet/testkit/fake-feishu/api";
import { FEISHU_APP } from "@picofleet/testkit/fake-feishu/chats";
import { startFakeProxy } from "@picofleet/testkit/fake-proxy";
import { expect, it } from "vitest";
import { echo, startEdge } from "./deployment.ts";

it("answers on Feishu, whose hosts only a proxy can reach", async () => {
  const fake = await startFakeFeishu();
  fake.socketRoot = "wss://socket.feishu.test";
  const proxy = await startFakeProxy({ routes: { "open.feishu.test": fake.url, "socket.feishu.test": fake.url } });
  const feishu = {
    app_id: FEISHU_APP,
    app_secret: "${FEISHU_APP_SECRET}",
    api_root: "https://open.feishu.test",
    allow_from: [FEISHU_ALICE],
  };
  const network = { HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: proxy.certificateFile };
  const env = { FEISHU_APP_SECRET: FEISHU_SECRET, ...network };
  const { gateway } = await startEdge(echo, { config: { channels: { feishu } }, env });

  fake.say(FEISHU_DIRECT, "你好");
  await expect.poll(() => fake.chats.shown(FEISHU_DIRECT)).toEqual(["re: 你好"]);
  const { code, stdout, stderr } = await gateway.end("SIGTERM");
  expect({ code, stdout }).toEqual({ code: 0, stdout: "" });
  expect(stderr).toContain("Connected to Feishu as Pico");
  expect(stderr).not.toMatch(/ticket|fake-app-secret/);
});
