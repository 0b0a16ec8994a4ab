// What a fake Discord holds, and what its people do.
import { FakeGateway } from "../gateway.ts";

const EPOCH_MS = 1_420_070_400_000;
const [GUILD_MESSAGES, DIRECT_MESSAGES] = [1 << 9, 1 << 12];
export const MESSAGE_CONTENT: number = 1 << 15;

export const BOT = { id: "900000000000000001", username: "fleet", bot: true };
export const ALICE = { id: "100000000000000001", username: "alice", global_name: "Alice" };
export const BOB = { id: "100000000000000002", username: "bob", global_name: null };
export const DM = "200000000000000001";
export const GENERAL = "200000000000000002";
export const THREAD = "200000000000000003";
export const PRIVATE_THREAD = "200000000000000004";
const GUILD = "300000000000000001";
export const CHANNELS = [
  { id: DM, type: 1 },
  { id: GENERAL, type: 0, parent_id: "200000000000000009" },
  { id: THREAD, type: 11, parent_id: GENERAL },
  { id: PRIVATE_THREAD, type: 12, parent_id: GENERAL },
];

export interface FakeFile {
  name: string;
  content: Buffer;
  claimedBytes?: number;
  type?: string;
}

export interface FakeMessage {
  id: string;
  channel_id: string;
  author: { id: string; username: string };
  content: string;
  file?: FakeFile;
  replyTo?: string;
  nonce?: string;
  components?: { components: { label: string; custom_id: string }[] }[];
  /** Further fields, as they go on the wire. */
  extra?: object;
}

export class FakeDiscordChannels {
  readonly gateway = new FakeGateway();
  readonly messages: FakeMessage[] = [];
  /** The token of each interaction that has not been answered. */
  protected readonly interactions = new Map<string, string>();
  /** Only addresses of files that bear this work. */
  signature = 1;
  #serial = 0;

  say(channel: string, content: string, more: Partial<FakeMessage> & { at?: number } = {}): string {
    const message = { id: this.#newId(more.at), channel_id: channel, author: ALICE, content, ...more };
    this.messages.push(message);
    this.deliver(message.id);
    return message.id;
  }

  deliver(id: string): void {
    const message = this.messages.find((each) => each.id === id);
    if (!message) throw new Error(`No message ${id}`);
    const isDirect = message.channel_id === DM;
    const inGuild = isDirect ? {} : { guild_id: GUILD, member: { nick: null } };
    const event = (intents: number): object => ({ ...this.onWire(message, !!(intents & MESSAGE_CONTENT)), ...inGuild });
    this.gateway.dispatch("MESSAGE_CREATE", event, isDirect ? DIRECT_MESSAGES : GUILD_MESSAGES);
  }

  /** Bob presses the newest button with that label. Returns a function that delivers the press again. */
  press(channel: string, label: string): () => void {
    const buttons = this.botMessages(channel).flatMap(({ components }) => components?.[0]?.components ?? []);
    const { custom_id } = buttons.findLast((button) => button.label === label) ?? {};
    return this.#interact(channel, 3, { component_type: 2, custom_id });
  }

  /** Bob uses a slash command. */
  command(channel: string, name: string, value?: string): void {
    this.#interact(channel, 2, { type: 1, name, options: value ? [{ type: 3, name: "text", value }] : undefined });
  }

  botMessages(channel: string): FakeMessage[] {
    return this.messages.filter(({ author, channel_id }) => author === BOT && channel_id === channel);
  }

  /** The text of those that have no file. */
  shown(channel: string): string[] {
    return this.botMessages(channel).flatMap(({ file, content }) => (file ? [] : content));
  }

  protected onWire(message: FakeMessage, readsAll: boolean): object {
    const { id, channel_id, author, content, file, replyTo, extra } = message;
    const parent = this.messages.find((each) => each.id === replyTo);
    const mentions = [BOT, ALICE, BOB].filter((user) => content.includes(user.id) || parent?.author === user);
    const isReadable = readsAll || channel_id === DM || author === BOT || mentions.includes(BOT);
    const filename = file?.name.replace(/[^\w.]/g, "_");
    const attachment = file && {
      id,
      filename,
      title: filename === file.name ? undefined : file.name.replace(/\.\w+$/, ""),
      size: file.claimedBytes ?? file.content.length,
      content_type: file.type,
      url: `${this.gateway.url}/attachments/${id}?hm=${this.signature}`,
    };
    return {
      ...{ id, channel_id, author, mentions, type: parent ? 19 : 0 },
      timestamp: new Date(Number(BigInt(id) >> 22n) + EPOCH_MS).toISOString(),
      content: isReadable ? content : "",
      attachments: isReadable && attachment ? [attachment] : [],
      referenced_message: parent && this.onWire(parent, readsAll),
      ...extra,
    };
  }

  #interact(channel: string, type: number, data: object): () => void {
    const id = this.#newId();
    const who = channel === DM ? { user: BOB } : { guild_id: GUILD, member: { user: BOB, nick: "Bobby" } };
    const event = {
      id,
      type,
      data,
      token: `token${id}`,
      channel: CHANNELS.find((each) => each.id === channel),
      ...who,
    };
    const deliver = (): void => this.gateway.dispatch("INTERACTION_CREATE", () => event);
    this.interactions.set(id, event.token);
    deliver();
    return deliver;
  }

  #newId(at = Date.now()): string {
    return String((BigInt(at - EPOCH_MS) << 22n) + BigInt(this.#serial++));
  }
}
