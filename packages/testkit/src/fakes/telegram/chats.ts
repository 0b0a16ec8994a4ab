import { checkUpload, Files, type MediaKind, type Upload, type UploadKind, type UserFile } from "./files.ts";
import { badRequest, findEntities, visibleCaption, visibleText } from "./text.ts";

export const BOT = { id: 8_100_200_300, is_bot: true, first_name: "Fleet", username: "Fleet_test_bot" };

export interface Writing {
  /** A group's id, which is negative. Without it the user writes to the bot directly. */
  group?: number;
  /** From `createTopic`. */
  topic?: number;
  /** The id of a message in the same chat. */
  replyTo?: number;
  /** The text becomes its caption, and its file id is `<kind>-<chat id>-<message id>`. */
  media?: MediaKind;
  /** What `media` holds. Without it, that is its file id. */
  file?: UserFile;
  /** Fields of the Bot API's Message, laid over the others. */
  fields?: object;
}

interface InlineButton {
  text: string;
  callback_data?: string;
}

export interface BotMessage {
  id: number;
  /** As the reader sees it. */
  text: string;
  /** As the bot sent it. */
  source: string;
  topic: number | undefined;
  replyTo: number | undefined;
  buttons?: InlineButton[];
  /** With a file, the text is its caption. */
  file?: Upload & { kind: UploadKind };
}

/** The parameters that the fake acts on. */
export interface ChatParams {
  chat_id?: number | string;
  message_id?: number;
  message_thread_id?: number;
  text?: string;
  caption?: string;
  parse_mode?: string;
  reply_parameters?: { message_id: number; allow_sending_without_reply?: boolean };
  reply_markup?: { inline_keyboard: InlineButton[][] };
}

type Message = { message_id: number } & Record<string, unknown>;

interface Room {
  chat: { id: number; type: string; first_name?: string; title?: string; is_forum?: true };
  lastId: number;
  messages: Map<number, Message>;
  fromBot: Map<number, BotMessage>;
  topics: Set<number>;
  migratedTo?: number;
}

/** Every chat and its messages. A chat exists for the bot once somebody has written in it. */
export class Chats {
  readonly files = new Files();
  readonly #rooms = new Map<number, Room>();
  readonly #presses = new Map<string, object>();

  userWrites(userId: number, text: string, { group, topic, replyTo, media, file, fields }: Writing): Message {
    const room = this.#open(group ?? userId);
    const entities = findEntities(text);
    return this.#append(room, topic, replyTo, {
      from: user(userId),
      ...(text && { [media ? "caption" : "text"]: text }),
      ...(entities.length > 0 && { [media ? "caption_entities" : "entities"]: entities }),
      ...(media && this.#attach(room, media, file)),
      ...fields,
    });
  }

  /** The newest button with that label. Gives the callback query. */
  userPresses(userId: number, chatId: number, label: string): { id: string } {
    const [messageId, button] =
      this.botMessages(chatId)
        .flatMap(({ id, buttons = [] }) => buttons.map((each) => [id, each] as const))
        .findLast(([, { text }]) => text === label) ?? [];
    if (!messageId) throw new Error(`Chat ${chatId} has no button "${label}"`);
    const id = String(4_400_000_000_000_000_000n + BigInt(this.#presses.size));
    const message = this.find(chatId, messageId);
    const press = { id, from: user(userId), message, chat_instance: String(chatId), data: button?.callback_data };
    this.#presses.set(id, press);
    return press;
  }

  findPress(id: string | undefined): object {
    const press = this.#presses.get(id ?? "");
    if (!press) throw badRequest("query is too old and response timeout expired or query ID is invalid");
    return press;
  }

  /** The bot is the topic's creator, so that every message in it looks like a reply to the bot. */
  createTopic(group: number): number {
    const room = this.#open(group);
    room.chat.is_forum = true;
    const created = { from: BOT, forum_topic_created: { name: "Topic", icon_color: 0x6fb9f0 } };
    const topic = this.#append(room, undefined, undefined, created).message_id;
    room.topics.add(topic);
    return topic;
  }

  migrate(group: number, supergroup: number): void {
    this.#open(group).migratedTo = supergroup;
    this.#open(supergroup);
  }

  find(chatId: number, messageId: number): Message {
    const message = this.#rooms.get(chatId)?.messages.get(messageId);
    if (!message) throw new Error(`Chat ${chatId} has no message ${messageId}`);
    return message;
  }

  remove(chatId: number, messageId: number): void {
    this.#rooms.get(chatId)?.messages.delete(messageId);
    this.#rooms.get(chatId)?.fromBot.delete(messageId);
  }

  botMessages(chatId: number): BotMessage[] {
    return [...(this.#rooms.get(chatId)?.fromBot.values() ?? [])];
  }

  sendMessage(params: ChatParams): Message {
    const { text: source = "", message_thread_id: topic } = params;
    const room = this.#addressed(params);
    const replyTo = quoted(room, params);
    const text = visibleText(source, params.parse_mode);
    const buttons = buttonsOf(params);
    const message = this.#append(room, topic, replyTo, { from: BOT, text, reply_markup: params.reply_markup });
    room.fromBot.set(message.message_id, { id: message.message_id, text, source, topic, replyTo, buttons });
    return message;
  }

  sendFile(kind: UploadKind, params: ChatParams, upload: Upload | undefined): Message {
    const { caption: source = "", message_thread_id: topic } = params;
    const room = this.#addressed(params);
    const replyTo = quoted(room, params);
    const text = visibleCaption(source, params.parse_mode);
    checkUpload(kind, upload);
    const media = this.#attach(room, kind, kind === "document" ? upload : { content: upload.content });
    const message = this.#append(room, topic, replyTo, { from: BOT, ...(text && { caption: text }), ...media });
    const id = message.message_id;
    room.fromBot.set(id, { id, text, source, topic, replyTo, file: { kind, ...upload } });
    return message;
  }

  editMessageText(params: ChatParams): Message {
    const { text: source = "", message_id: id = 0 } = params;
    const room = this.#addressed(params);
    const text = visibleText(source, params.parse_mode);
    const message = room.messages.get(id);
    const shown = room.fromBot.get(id);
    if (!message) throw badRequest("message to edit not found");
    if (!shown) throw badRequest("message can't be edited");
    if (shown.file) throw badRequest("there is no text in the message to edit");
    if (shown.source === source && shown.text === text) {
      throw badRequest("message is not modified: specified new message content and reply markup are exactly the same");
    }
    room.fromBot.set(id, { ...shown, text, source, buttons: buttonsOf(params) });
    return Object.assign(message, { text, edit_date: unixTime() });
  }

  sendChatAction(params: ChatParams): true {
    this.#addressed(params);
    return true;
  }

  /** For the room's next message. */
  #attach(room: Room, kind: MediaKind, file: UserFile | undefined): object {
    return { [kind]: this.files.add(`${kind}-${room.chat.id}-${room.lastId + 1}`, kind, file) };
  }

  #addressed({ chat_id, message_thread_id: topic }: ChatParams): Room {
    const room = this.#rooms.get(Number(chat_id));
    if (!room) throw badRequest("chat not found");
    if (room.migratedTo) {
      throw badRequest("group chat was upgraded to a supergroup chat", { migrate_to_chat_id: room.migratedTo });
    }
    if (topic !== undefined && !room.topics.has(topic)) throw badRequest("message thread not found");
    return room;
  }

  #open(id: number): Room {
    const room = this.#rooms.get(id) ?? {
      chat: id > 0 ? { id, type: "private", first_name: `User ${id}` } : { id, type: "supergroup", title: "Team" },
      lastId: 0,
      messages: new Map(),
      fromBot: new Map(),
      topics: new Set(),
    };
    this.#rooms.set(id, room);
    return room;
  }

  #append(room: Room, topic: number | undefined, replyTo: number | undefined, content: object): Message {
    // In a topic, a message that replies to nothing replies to the topic's creation.
    const parent = room.messages.get(replyTo ?? topic ?? 0);
    const message = {
      message_id: ++room.lastId,
      date: unixTime(),
      chat: room.chat,
      ...(parent && { reply_to_message: { ...parent, reply_to_message: undefined } }),
      // A supergroup's chain of replies has a thread id too, without being a topic.
      ...(parent && room.chat.id < 0 && { message_thread_id: parent.message_id }),
      ...(topic !== undefined && { message_thread_id: topic, is_topic_message: true }),
      ...content,
    };
    room.messages.set(message.message_id, message);
    return message;
  }
}

function user(id: number): object {
  return { id, is_bot: false, first_name: `User ${id}`, username: `user${id}` };
}

function buttonsOf({ reply_markup: markup }: ChatParams): InlineButton[] | undefined {
  const buttons = markup?.inline_keyboard.flat();
  const isValid = ({ callback_data: data }: InlineButton): boolean => !!data && Buffer.byteLength(data) <= 64;
  if (buttons && !buttons.every(isValid)) throw badRequest("BUTTON_DATA_INVALID");
  return buttons;
}

function quoted(room: Room, { reply_parameters: reply }: ChatParams): number | undefined {
  const id = reply && room.messages.get(reply.message_id)?.message_id;
  if (reply && !id && !reply.allow_sending_without_reply) throw badRequest("message to be replied not found");
  return id;
}

function unixTime(): number {
  return Math.floor(Date.now() / 1000);
}
