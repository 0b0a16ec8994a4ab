import { FakeQq } from "@picofleet/testkit/fake-qq";
import { ALICE, GROUP } from "@picofleet/testkit/fake-qq/events";
import { expect, it } from "vitest";
import { echo, startEdge } from "./deployment.ts";

it("answers on QQ, as a reply to the message", async () => {
  const qq = await new FakeQq().start();
  const keys = { app_id: Number(qq.appId), app_secret: "${QQ_APP_SECRET}", allow_from: [ALICE.toLowerCase()] };
  const config = { channels: { qq: { ...qq.account, ...keys } } };
  const edge = await startEdge(echo, { config, env: { QQ_APP_SECRET: qq.secret } });
  await expect.poll(() => qq.gateway.identifies).toHaveLength(1);
  const id = qq.say(GROUP, "hello");
  await expect.poll(() => qq.sent).toMatchObject([{ chat: GROUP, text: "re: hello", msg_id: id }]);
  expect((await edge.gateway.end("SIGTERM")).code).toBe(0);
});
