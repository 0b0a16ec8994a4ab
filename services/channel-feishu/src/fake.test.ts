import { Client, LoggerLevel } from "@larksuiteoapi/node-sdk";
import { FEISHU_DIRECT, FEISHU_SECRET, startFakeFeishu } from "@picofleet/testkit/fake-feishu";
import { FEISHU_ALICE } from "@picofleet/testkit/fake-feishu/api";
import { FEISHU_APP } from "@picofleet/testkit/fake-feishu/chats";
import { expect, it } from "vitest";
import { cardOf, TEXT_ELEMENT } from "./cards.ts";

// The channel makes these calls itself, so this ties their methods, paths and fields to the maker's own client.
it("has a fake that understands the maker's client", async () => {
  const fake = await startFakeFeishu();
  const options = { appId: FEISHU_APP, appSecret: FEISHU_SECRET, domain: fake.url, loggerLevel: LoggerLevel.error };
  const { im, cardkit, contact } = new Client(options);
  const card = (text: string) =>
    JSON.stringify(cardOf({ chat: FEISHU_DIRECT, text, plain: text, markup: true, preview: true }, true));
  const shown = () => fake.chats.shown(FEISHU_DIRECT);
  const asked = { message_id: fake.say(FEISHU_DIRECT, "hello") };

  const card_id = (await cardkit.v1.card.create({ data: { type: "card_json", data: card("a") } })).data?.card_id ?? "";
  const content = JSON.stringify({ type: "card", data: { card_id } });
  await im.message.reply({
    path: asked,
    data: { msg_type: "interactive", content, reply_in_thread: false, uuid: "1" },
  });
  await cardkit.v1.cardElement.content({
    path: { card_id, element_id: TEXT_ELEMENT },
    data: { content: "b", sequence: 1 },
  });
  expect(shown()).toEqual(["b"]);
  await cardkit.v1.card.settings({ path: { card_id }, data: { settings: "{}", sequence: 2 } });
  await cardkit.v1.card.update({
    path: { card_id },
    data: { card: { type: "card_json", data: card("c") }, sequence: 3 },
  });

  async function send(msg_type: string, content: string) {
    const data = { receive_id: FEISHU_DIRECT.id, msg_type, content };
    const sent = await im.message.create({ params: { receive_id_type: "chat_id" }, data });
    return { message_id: sent.data?.message_id ?? "" };
  }
  const path = await send("interactive", card("d"));
  await im.message.patch({ path, data: { content: card("e") } });
  expect(shown()).toEqual(["c", "e"]);
  await im.message.delete({ path });
  expect(shown()).toEqual(["c"]);

  const file = await im.file.create({
    data: { file_type: "opus", file_name: "a", duration: 5, file: Buffer.from("a") },
  });
  const voice = await send("audio", JSON.stringify(file));
  const resource = await im.messageResource.get({
    path: { ...voice, file_key: file?.file_key ?? "" },
    params: { type: "file" },
  });
  expect(String(await resource.getReadableStream().toArray())).toBe("a");
  await send(
    "image",
    JSON.stringify(await im.image.create({ data: { image_type: "message", image: Buffer.from("GIF89a") } })),
  );

  expect((await im.message.get({ path: asked })).data?.items?.[0]?.body?.content).toBe('{"text":"hello"}');
  expect((await contact.user.basicBatch({ data: { user_ids: [FEISHU_ALICE] } })).data?.users?.[0]?.name).toBe("Alice");
});
