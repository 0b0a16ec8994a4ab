// The calls of Feishu's that need a token.
import { type Card, FEISHU_APP, type FeishuChats, Refusal } from "./chats.ts";

export const FEISHU_BOT = "ou_b07";
export const FEISHU_ALICE = "ou_a11ce0";
const IDS = /(?<=\/(messages|resources|cards|elements)\/)[^/]+/g;

/** Gives the answer's fields, or a file's content. */
export async function answerCall(chats: FeishuChats, request: Request): Promise<object> {
  const { pathname, searchParams: query } = new URL(request.url);
  const [id = "", inner = ""] = pathname.match(IDS) ?? [];
  const route = `${request.method} ${pathname.replace(IDS, "*").replace("/open-apis", "")}`;
  if (route === "POST /im/v1/images")
    return { data: { image_key: await chats.upload(await request.formData(), "image") } };
  if (route === "POST /im/v1/files")
    return { data: { file_key: await chats.upload(await request.formData(), "file") } };
  const body = JSON.parse((await request.text()) || "{}");

  switch (route) {
    case "GET /bot/v3/info":
      return { bot: { open_id: FEISHU_BOT, app_name: "Pico" } };
    case "POST /contact/v3/users/basic_batch":
      return {
        data: { users: body.user_ids.includes(FEISHU_ALICE) ? [{ user_id: FEISHU_ALICE, name: "Alice" }] : [] },
      };
    case "POST /im/v1/messages":
      if (query.get("receive_id_type") !== "chat_id") throw new Refusal(230034, "The receive_id is invalid.");
      return { data: { message_id: chats.send(body).id } };
    case "POST /im/v1/messages/*/reply":
      return { data: { message_id: chats.send(body, id).id } };
    case "GET /im/v1/messages/*": {
      const { type, from, content, card } = chats.find(id);
      const placeholder = { elements: [[{ tag: "text", text: "Upgrade the client to see this" }]] };
      const shown = card && (query.get("card_msg_content_type") === "user_card_content" ? card.json : placeholder);
      const sender = { id: from, sender_type: from === FEISHU_APP ? "app" : "user" };
      return { data: { items: [{ msg_type: type, sender, body: { content: JSON.stringify(shown ?? content) } }] } };
    }
    case "PATCH /im/v1/messages/*": {
      const { card } = chats.find(id);
      if (!card) throw new Refusal(230001, "This message is NOT a card.");
      card.json = chats.checked(body.content);
      return { data: {} };
    }
    case "DELETE /im/v1/messages/*":
      chats.find(id).deleted = true;
      return { data: {} };
    case "GET /im/v1/messages/*/resources/*": {
      const file = JSON.stringify(chats.find(id).content).includes(inner) && chats.files.get(inner);
      if (!file || inner.startsWith("img_") !== (query.get("type") === "image")) {
        throw new Refusal(234003, "File not in message.");
      }
      return file.content;
    }
    case "POST /cardkit/v1/cards":
      return { data: { card_id: chats.createCard(body.data) } };
    case "PUT /cardkit/v1/cards/*":
      chats.updateCard(id, body.sequence, () => JSON.parse(body.card.data));
      return { data: {} };
    case "PATCH /cardkit/v1/cards/*/settings":
      chats.updateCard(id, body.sequence, (card) => ({ ...card, ...JSON.parse(body.settings) }));
      return { data: {} };
    case "PUT /cardkit/v1/cards/*/elements/*/content":
      chats.updateCard(id, body.sequence, (card) => streamed(card, inner, body.content));
      return { data: {} };
    default:
      throw new Error(`Feishu has no ${route}`);
  }
}

function streamed(card: Card, elementId: string, content: string): Card {
  if (!card.config.streaming_mode) throw new Refusal(300309, "streaming mode is closed");
  if (!card.body.elements.some((each) => each.element_id === elementId)) throw new Refusal(300313, "no such element");
  const elements = card.body.elements.map((each) => (each.element_id === elementId ? { ...each, content } : each));
  return { ...card, body: { elements } };
}
