import { accountStarter, WEBHOOK_PATH } from "@picofleet/testkit/channel-contract/rig";
import { type ChannelHarness, lacks } from "@picofleet/testkit/channel-harness";
import {
  type FakeFeishu,
  FEISHU_DIRECT,
  FEISHU_GROUP,
  FEISHU_SECRET,
  startFakeFeishu,
} from "@picofleet/testkit/fake-feishu";
import { FEISHU_ALICE } from "@picofleet/testkit/fake-feishu/api";
import { FEISHU_APP, newId } from "@picofleet/testkit/fake-feishu/chats";
import { FEISHU_ENCRYPT_KEY, sealed } from "@picofleet/testkit/fake-feishu/events";
import { freePorts } from "@picofleet/testkit/ports";
import { createChannel } from "./index.ts";

export type FeishuHarness = ChannelHarness & { fake: FakeFeishu; webhook: string };

export async function feishuHarness(mode: "websocket" | "webhook", keys: object = {}): Promise<FeishuHarness> {
  const [port] = await freePorts(1);
  const webhook = `http://127.0.0.1:${port}${WEBHOOK_PATH}`;
  const fake = await startFakeFeishu(mode === "webhook" ? webhook : undefined);
  const { chats, events } = fake;
  const earlier = (chat: string, text: string) =>
    chats.add({ chat, from: FEISHU_ALICE, type: "text", content: { text } });
  const again = (_: unknown, id: string) => events.push(fake.eventOf(chats.find(id)));
  const cut = () => {
    fake.nextSend = "cut";
  };
  async function forge(text: string) {
    const request = sealed(fake.eventOf(earlier(FEISHU_DIRECT.id, text)));
    request.headers["x-lark-signature"] = "0".repeat(64);
    return (await fetch(webhook, request)).status;
  }
  const account = {
    app_id: FEISHU_APP,
    app_secret: FEISHU_SECRET,
    encrypt_key: FEISHU_ENCRYPT_KEY,
    api_root: fake.url,
  };
  return {
    fake,
    webhook,
    start: accountStarter(createChannel, { type: "feishu", mode, ...account, ...keys }, { port }),
    direct: FEISHU_DIRECT,
    group: FEISHU_GROUP,
    thread: { ...FEISHU_GROUP, thread: earlier(FEISHU_GROUP.id, "the plan").id },
    badMarkup: "![a](https://example.com/a.png)",
    say: (chat, text) => fake.say(chat, text),
    chatter: (text) => fake.write(FEISHU_GROUP, "text", { text }),
    quote: (quoted, text) =>
      fake.write(FEISHU_DIRECT, "text", { text }, { parent_id: earlier(FEISHU_DIRECT.id, quoted).id }),
    redeliver: again,
    echo: again,
    unacknowledged: () => events.unacknowledged.size,
    hasDeadline: true,
    dropConnections() {
      for (const socket of events.sockets) socket.terminate();
    },
    keepsMissed: true,
    forge: mode === "webhook" ? forge : lacks("A long connection has no signatures"),
    shown: (chat) => chats.shown(chat),
    rateLimitNextSend(seconds) {
      fake.nextSend = seconds;
    },
    cutNextSend: cut,
    idempotent: true,
    files: {
      send(chat, { name, content }) {
        const file_key = newId("file_v3_");
        chats.files.set(file_key, { name, content, type: "stream" });
        fake.write(chat, "file", { file_key, file_name: name });
      },
      downloads: () => fake.calls.filter((call) => call.includes("/resources/")).length,
      shown: (chat) =>
        chats.own(chat).flatMap(({ content }) => {
          const file = chats.files.get(String(content.file_key ?? content.image_key));
          return file ? { ...file, caption: "" } : [];
        }),
      cutNextUpload: cut,
    },
    buttons: {
      press(chat, label) {
        const event = fake.pressOf(chat, label);
        events.push(event);
        return { senderId: FEISHU_ALICE, redeliver: () => events.push(event) };
      },
      acknowledged: () => events.acknowledged.filter((event) => JSON.stringify(event).includes("card.action")).length,
      hasDeadline: true,
    },
  };
}
