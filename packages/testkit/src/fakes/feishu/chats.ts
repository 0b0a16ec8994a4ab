// What Feishu holds for one app: its messages, cards and files, with the limits that it sets on them.
import { randomBytes } from "node:crypto";

const MAX_BODY_BYTES: Record<string, number> = { text: 150_000, interactive: 30_000 };
const MAX_SEQUENCE = 2 ** 31 - 1;
const IMAGE_START = /^(\x89PNG|\xff\xd8\xff|GIF8)/;

export const FEISHU_APP = "cli_0123456789abcdef";

export class Refusal extends Error {
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

export interface CardElement {
  tag: string;
  element_id?: string;
  content?: string;
  text?: { content: string };
  columns?: { elements: CardElement[] }[];
  behaviors?: { value: object }[];
}

export interface Card {
  schema: string;
  config: { streaming_mode?: boolean; summary?: { content: string } };
  body: { elements: CardElement[] };
}

export interface FeishuMessage {
  id: string;
  chat: string;
  /** The id of its thread's first message. */
  thread?: string;
  parent?: string;
  from: string;
  type: string;
  content: Record<string, unknown>;
  /** Shared with the card's entity, if it has one. */
  card?: { json: Card; sequence: number };
  deleted?: boolean;
  selfDestructs?: boolean;
}

export interface FeishuFile {
  name: string;
  type: string;
  content: Buffer;
  duration?: number;
}

export const newId = (prefix: string): string => prefix + randomBytes(16).toString("hex");

export class FeishuChats {
  readonly messages: FeishuMessage[] = [];
  readonly files = new Map<string, FeishuFile>();
  /** Says which cards are rejected, beside those that break a limit. */
  rejectsCard: (card: Card) => boolean = () => false;
  readonly #cards = new Map<string, { json: Card; sequence: number }>();
  readonly #byUuid = new Map<string, FeishuMessage>();

  add(message: Omit<FeishuMessage, "id">): FeishuMessage {
    const added = { ...message, id: newId("om_") };
    this.messages.push(added);
    return added;
  }

  find(id: string): FeishuMessage {
    const message = this.messages.find((each) => each.id === id);
    if (!message) throw new Refusal(230001, "Your request contains an invalid request parameter.");
    if (message.deleted) throw new Refusal(230011, "The message was withdrawn.");
    return message;
  }

  own(chat: { id: string; thread?: string }): FeishuMessage[] {
    return this.messages.filter(
      (each) => each.from === FEISHU_APP && !each.deleted && each.chat === chat.id && each.thread === chat.thread,
    );
  }

  shown(chat: { id: string; thread?: string }): string[] {
    return this.own(chat).flatMap(({ card, content }) => {
      const [first] = card?.json.body.elements ?? [];
      return first?.content ?? first?.text?.content ?? (content.text as string | undefined) ?? [];
    });
  }

  send(body: Record<string, unknown>, parentId?: string): FeishuMessage {
    const { msg_type: type, uuid } = body as { msg_type: string; uuid?: string };
    if (uuid && uuid.length > 50) throw new Refusal(99992402, "field validation failed");
    const earlier = uuid && this.#byUuid.get(uuid);
    if (earlier) return earlier;
    if (Buffer.byteLength(JSON.stringify(body)) > (MAX_BODY_BYTES[type] ?? 1000)) {
      throw new Refusal(230025, "The length of the message content reaches its limit.");
    }
    const parent = parentId === undefined ? undefined : this.find(parentId);
    if (parent?.selfDestructs) throw new Refusal(230111, "Action unavailable as the message will self-destruct soon.");
    const chat = parent?.chat ?? String(body.receive_id);
    if (!this.messages.some((each) => each.chat === chat)) throw new Refusal(230002, "The bot is not in the chat.");
    const content = JSON.parse(body.content as string);
    const expected = { image: "message", audio: "opus", file: "stream" }[type];
    if (expected && this.files.get(content.image_key ?? content.file_key)?.type !== expected) {
      throw new Refusal(230055, "The type of file upload does not match the type of message being sent.");
    }
    let card: FeishuMessage["card"];
    if (content.type === "card") card = this.#entity(content.data.card_id);
    else if (type === "interactive") card = { json: this.checked(body.content), sequence: 0 };
    const thread = parent?.thread ?? (body.reply_in_thread ? parent?.id : undefined);
    const sent = this.add({ chat, thread, parent: parentId, from: FEISHU_APP, type, content, card });
    if (uuid) this.#byUuid.set(uuid, sent);
    return sent;
  }

  checked(json: unknown): Card {
    const card: Card = JSON.parse(json as string);
    // An image in Markdown has to be one that was uploaded.
    const hasImage = card.body.elements.some(({ content = "" }) => /!\[.*\]\(http/.test(content));
    if (card.schema !== "2.0" || hasImage || Buffer.byteLength(json as string) > 30_000 || this.rejectsCard(card)) {
      throw new Refusal(230099, "Failed to create card content");
    }
    return card;
  }

  createCard(json: unknown): string {
    const id = String(7_000_000_000_000_000_000n + BigInt(this.#cards.size));
    this.#cards.set(id, { json: this.checked(json), sequence: 0 });
    return id;
  }

  updateCard(id: string, sequence: unknown, change: (card: Card) => Card): void {
    const entity = this.#entity(id);
    if (!Number.isInteger(sequence) || Number(sequence) > MAX_SEQUENCE || Number(sequence) <= entity.sequence) {
      throw new Refusal(300317, "sequence number compare failed");
    }
    entity.json = this.checked(JSON.stringify(change(entity.json)));
    entity.sequence = Number(sequence);
  }

  async upload(form: FormData, field: "image" | "file"): Promise<string> {
    // The SDK gives a part no file name, which makes it text here.
    const content = Buffer.from(await new Response(form.get(field)).arrayBuffer());
    if (content.length === 0) throw new Refusal(234010, "File's size can't be 0.");
    if (content.length > (field === "image" ? 10 : 30) * 2 ** 20) throw new Refusal(234006, "The file is too large.");
    if (field === "image" && !IMAGE_START.test(content.toString("latin1", 0, 4))) {
      throw new Refusal(234011, "Can't recognize the image format.");
    }
    const key = newId(field === "image" ? "img_v3_" : "file_v3_");
    const [name, type] = [String(form.get("file_name") ?? ""), String(form.get(`${field}_type`))];
    this.files.set(key, { name, type, content, duration: Number(form.get("duration")) });
    return key;
  }

  #entity(id: string): { json: Card; sequence: number } {
    const entity = this.#cards.get(id);
    if (!entity) throw new Refusal(200740, "The card entity does not exist");
    return entity;
  }
}
