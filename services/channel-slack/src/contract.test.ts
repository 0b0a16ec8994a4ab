import type { Chat } from "@picofleet/protocol";
import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { accountStarter, WEBHOOK_PATH } from "@picofleet/testkit/channel-contract/rig";
import { lacks } from "@picofleet/testkit/channel-harness";
import { FakeSlack } from "@picofleet/testkit/fake-slack";
import { SLACK } from "@picofleet/testkit/fake-slack/workspace";
import { freePorts } from "@picofleet/testkit/ports";
import { createChannel } from "./index.ts";

const direct: Chat = { kind: "direct", id: SLACK.direct };
const group: Chat = { kind: "group", id: SLACK.channel };

for (const mode of ["socket", "webhook"]) {
  describeChannelContract(`Slack by ${mode}`, async () => {
    const [port] = await freePorts(1);
    const slack = await FakeSlack.start(mode === "webhook" ? `http://127.0.0.1:${port}${WEBHOOK_PATH}` : undefined);
    const { workspace, events } = slack;
    const secrets = { bot_token: slack.botToken, app_token: slack.appToken, signing_secret: events.signingSecret };
    const unheard = (channel: string, text: string) => workspace.add({ channel, user: SLACK.bob, text }).ts;
    const again = (chat: Chat, ts: string) => slack.announce(workspace.find({ channel: chat.id, ts }));
    async function forge(text: string) {
      const event = { type: "message", channel: direct.id, user: SLACK.ada, ts: workspace.nextTs(), text };
      return (await events.post("events_api", slack.wrap(event), { secret: "another" })).status;
    }
    return {
      start: accountStarter(createChannel, { type: "slack", mode, api_root: `${slack.url}/api`, ...secrets }, { port }),
      direct,
      group,
      thread: { ...group, thread: unheard(group.id, "plans") },
      badMarkup: lacks("Slack shows mrkdwn that it cannot parse"),
      say: (chat, text) => slack.say(chat, chat.kind === "direct" ? text : `<@${SLACK.bot}> ${text}`),
      chatter: (text) => slack.say(group, text),
      quote: (quoted, text) => slack.say({ ...direct, thread: unheard(direct.id, quoted) }, text),
      redeliver: again,
      echo: again,
      unacknowledged: () => events.pending.size,
      hasDeadline: true,
      dropConnections: () => slack.dropConnections(),
      keepsMissed: mode === "webhook" || lacks("Slack does not promise to keep events for a socket"),
      forge: mode === "webhook" ? forge : lacks("Socket Mode has no webhook"),
      shown: (chat) => slack.shown(chat),
      rateLimitNextSend: (seconds) => slack.failNext("chat.postMessage", seconds),
      cutNextSend: () => slack.failNext("chat.postMessage", "cut"),
      expireHandles: () => Object.assign(workspace, { knowsRecipients: false }),
      buttons: {
        press: (chat, label) => ({ senderId: SLACK.bob, redeliver: slack.press(chat, label) }),
        acknowledged: () => events.pressesAcknowledged,
        hasDeadline: true,
      },
      files: {
        send(chat, { name, content, claimedBytes = content.length }) {
          const files = [{ id: workspace.addFile({ name, content }), name, size: claimedBytes }];
          slack.say(chat, "", { subtype: "file_share", files });
        },
        downloads: () => slack.downloads,
        shown: (chat) =>
          [...workspace.files.values()].flatMap((file) => (file.sharedIn === chat.id ? { ...file, caption: "" } : [])),
        cutNextUpload: () => slack.failNext("files.completeUploadExternal", "cut"),
      },
    };
  });
}
