import { startFakeBridge } from "@picofleet/testkit/fake-whatsapp/bridge";
import { startFakeCloud } from "@picofleet/testkit/fake-whatsapp/cloud";
import { freePorts } from "@picofleet/testkit/ports";
import { expect, it } from "vitest";
import { echo, startEdge } from "./deployment.ts";

it("answers on a business number and on a personal one, where a stranger hears nothing, and keeps what Meta fails to deliver", async () => {
  const [port] = await freePorts(1);
  const [cloud, bridge] = [await startFakeCloud(`http://127.0.0.1:${port}/webhooks/whatsapp`), await startFakeBridge()];
  const allow_from = ["+1 (555) 010-0001"];
  const channels = {
    whatsapp: { ...cloud.keys, allow_from },
    personal: { type: "whatsapp", bridge_url: bridge.url, allow_from },
  };
  const edge = await startEdge(echo, { config: { channels, webhooks: { port } } });
  cloud.says("15550100001", "**hello**");
  await expect.poll(() => cloud.shown("15550100001")).toEqual(["re: *hello*"]);

  await expect.poll(bridge.connections).toBe(1);
  bridge.says({ from: "15550100009@s.whatsapp.net", content: "who is this?" });
  bridge.says({ from: "15550100001@s.whatsapp.net", content: "hello" });
  await expect.poll(() => bridge.frames).not.toEqual([]);
  await edge.settled();
  expect(bridge.frames).toEqual([{ type: "message", to: "15550100001@s.whatsapp.net", content: "re: hello" }]);

  cloud.failsWith = 131026;
  cloud.says("15550100001", "again");
  await expect.poll(async () => (await edge.cli("outbox", "--text")).stdout).toMatch(/dead .*131026.*re: again/);
  expect((await edge.gateway.end("SIGTERM")).code).toBe(0);
});
