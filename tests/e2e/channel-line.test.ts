import { FakeLine } from "@picofleet/testkit/fake-line";
import { LINE } from "@picofleet/testkit/fake-line/chats";
import { freePorts } from "@picofleet/testkit/ports";
import { expect, it } from "vitest";
import { echo, startEdge } from "./deployment.ts";

it("answers a LINE message on its reply token", async () => {
  const [port] = await freePorts(1);
  const line = await FakeLine.start(`http://127.0.0.1:${port}/webhooks/line`);
  const secrets = { channel_secret: "${LINE_CHANNEL_SECRET}", channel_access_token: "${LINE_CHANNEL_ACCESS_TOKEN}" };
  await startEdge(echo, {
    config: { channels: { line: { ...secrets, api_root: line.url, allow_from: [LINE.ada] } }, webhooks: { port } },
    env: { LINE_CHANNEL_SECRET: line.secret, LINE_CHANNEL_ACCESS_TOKEN: line.token },
  });
  line.say(LINE.ada, "hello");
  await expect.poll(() => line.chats.sent).toMatchObject([{ chat: LINE.ada, text: "re: hello", by: "reply" }]);
});
