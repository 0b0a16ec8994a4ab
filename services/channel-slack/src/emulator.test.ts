// Against a Slack that others wrote. It has no sockets or streams, and no way to subscribe to its events,
// so the test posts each message to the webhook as the emulator has stored it.
import { createHmac } from "node:crypto";
import { MEGABYTE } from "@picofleet/protocol";
import { accountStarter, sentId, startChannelRig, WEBHOOK_PATH } from "@picofleet/testkit/channel-contract/rig";
import { slackManifest } from "@picofleet/testkit/fake-slack";
import { freePorts } from "@picofleet/testkit/ports";
import { WebClient } from "@slack/web-api";
import { createEmulator } from "emulate";
import { expect, it, onTestFinished } from "vitest";
import { createChannel } from "./index.ts";

it("holds a conversation with files in a thread, on the manifest's scopes alone", async () => {
  const [port, emulatorPort] = await freePorts(2);
  const url = `http://127.0.0.1:${emulatorPort}`;
  const slack = {
    strict_scopes: true,
    users: [{ name: "ada", real_name: "Ada" }],
    oauth_apps: [
      { client_id: "1.2", client_secret: "s", name: "picofleet", redirect_uris: [], bot_id: "B1", bot_user_id: "UBOT" },
    ],
    tokens: [
      {
        token: "xoxb-bot",
        type: "bot",
        user_id: "UBOT",
        bot_id: "B1",
        scopes: slackManifest().oauth_config.scopes.bot,
      },
      {
        token: "xoxp-ada",
        user: "ada",
        scopes: ["chat:write", "channels:write", "channels:manage", "channels:history"],
      },
    ],
  };
  const emulator = await createEmulator({
    service: "slack",
    hostname: "127.0.0.1",
    port: emulatorPort,
    baseUrl: url,
    seed: { slack },
  });
  onTestFinished(() => emulator.close());
  const ada = new WebClient("xoxp-ada", { slackApiUrl: `${url}/api`, retryConfig: { retries: 0 } });
  const keys = { mode: "webhook", bot_token: "xoxb-bot", signing_secret: "secret", api_root: `${url}/api` };
  const rig = await startChannelRig(accountStarter(createChannel, { type: "slack", ...keys }, { port }));
  await rig.start();

  const channel = (await ada.conversations.create({ name: "plans" })).channel?.id ?? "";
  await ada.conversations.invite({ channel, users: "UBOT" });
  async function say(text: string, thread_ts?: string) {
    const { message, ts = "" } = await ada.chat.postMessage({ channel, text, thread_ts });
    const body = JSON.stringify({ type: "event_callback", event: { ...message, channel } });
    const now = String(Math.floor(Date.now() / 1000));
    const signature = createHmac("sha256", "secret").update(`v0:${now}:${body}`).digest("hex");
    const headers = { "x-slack-request-timestamp": now, "x-slack-signature": `v0=${signature}` };
    await fetch(`http://127.0.0.1:${port}${WEBHOOK_PATH}`, { method: "POST", headers, body });
    return ts;
  }
  const thread = await say("<@UBOT> hello");
  await say("and more", thread);
  await expect.poll(rig.texts).toEqual(["hello", "and more"]);
  const chat = { kind: "group" as const, id: channel, thread };
  expect(rig.received.at(-1)).toMatchObject({ route: { chat }, sender: { name: expect.stringMatching(/^ada$/i) } });

  const edit = await sentId(rig.deliver(chat, "So far", { key: undefined }));
  await sentId(rig.deliver(chat, "May I?", { edit, buttons: [{ label: "Yes", command: "/approve 1" }] }));
  const content = Buffer.from([0, 255, 1, 254]);
  const handle = await sentId(rig.deliverFile(chat, { name: "report.bin", mediaType: "application/pdf", content }));
  const { messages = [] } = await ada.conversations.replies({ channel, ts: thread });
  expect(messages.slice(2)).toMatchObject([
    { text: "May I?", blocks: [{ type: "section" }, { elements: [{ value: "/approve 1" }] }] },
    { files: [{ name: "report.bin" }] },
  ]);
  expect(await rig.download(chat, { kind: "document", handle }, MEGABYTE)).toEqual(content);
});
