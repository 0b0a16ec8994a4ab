// The messages and files of a fake Slack, and the Web API's methods on them, with Slack's limits and error codes.
export const SLACK = {
  team: "T0TEAM001",
  bot: "U0BOT0001",
  ada: "U0ADA0001",
  bob: "U0BOB0001",
  direct: "D0DIRECT1",
  channel: "C0GENERAL",
};
const NAMES = { [SLACK.bot]: "picofleet", [SLACK.ada]: "Ada", [SLACK.bob]: "Bob" };

export type SlackArguments = Record<string, string | undefined>;

interface Block {
  text?: { text: string };
  elements?: { action_id: string; text: { text: string }; value: string }[];
}

export interface FakeSlackMessage {
  channel: string;
  ts: string;
  user: string;
  text: string;
  thread_ts?: string;
  blocks?: Block[];
  stream?: "open" | "stopped";
}

export interface FakeSlackFile {
  name: string;
  content: Buffer;
  /** Overrides what `files.info` says. */
  facts?: object;
  sharedIn?: string;
}

export class SlackFailure extends Error {}

function fail(code: string): never {
  throw new SlackFailure(code);
}

function blocksOf(json = "[]"): Block[] {
  const blocks: Block[] = JSON.parse(json);
  const isTooLong = ({ text, elements = [] }: Block): boolean =>
    (text?.text.length ?? 0) > 3000 || elements.some((each) => each.value.length > 2000 || each.text.text.length > 75);
  return blocks.length > 50 || blocks.some(isTooLong) ? fail("invalid_blocks") : blocks;
}

export class SlackWorkspace {
  readonly messages: FakeSlackMessage[] = [];
  readonly files = new Map<string, FakeSlackFile>();
  /** Whether a stream's recipient is still known. */
  knowsRecipients = true;
  #serial = 0;

  nextTs(): string {
    return `${Math.floor(Date.now() / 1000)}.${String(++this.#serial).padStart(6, "0")}`;
  }

  add(message: Omit<FakeSlackMessage, "ts">): FakeSlackMessage {
    if (![SLACK.direct, SLACK.channel].includes(message.channel)) fail("channel_not_found");
    const added = { ...message, ts: this.nextTs() };
    this.messages.push(added);
    return added;
  }

  addFile(file: FakeSlackFile): string {
    const id = `F${++this.#serial}`;
    this.files.set(id, file);
    return id;
  }

  find({ channel, ts }: SlackArguments, code = "message_not_found"): FakeSlackMessage {
    return this.messages.find((each) => each.channel === channel && each.ts === ts) ?? fail(code);
  }

  /** Each with the scope that it needs. */
  methods(url: string): Record<string, [scope: string, answer: (args: SlackArguments) => object]> {
    const append = (args: SlackArguments, stream: "open" | "stopped"): object => {
      const message = this.find(args);
      if (message.stream !== "open") fail("message_not_in_streaming_state");
      if (stream === "open" && !args.markdown_text) fail("no_text");
      Object.assign(message, { stream, text: message.text + (args.markdown_text ?? "") });
      return { ts: message.ts };
    };
    const post = ({ channel = "", thread_ts, text, blocks }: SlackArguments): object => {
      const content = { text: text?.slice(0, 40_000) || fail("no_text"), blocks: blocksOf(blocks) };
      return { channel, ts: this.add({ channel, thread_ts, user: SLACK.bot, ...content }).ts };
    };
    const update = (args: SlackArguments): object => {
      const message = this.find(args);
      if (message.stream === "open") fail("streaming_state_conflict");
      if (Buffer.byteLength(args.text ?? "") > 4000) fail("msg_too_long");
      Object.assign(message, { text: args.text || fail("no_text"), blocks: blocksOf(args.blocks) });
      return { ts: message.ts };
    };
    const start = ({ channel = "", thread_ts, markdown_text = "", ...args }: SlackArguments): object => {
      if (!thread_ts || markdown_text.length > 12_000) fail("invalid_arguments");
      if (channel !== SLACK.direct && !args.recipient_user_id) fail("missing_recipient_user_id");
      if (channel !== SLACK.direct && args.recipient_team_id !== SLACK.team) fail("missing_recipient_team_id");
      if (!this.knowsRecipients) fail("user_not_found");
      return { channel, ts: this.add({ channel, thread_ts, user: SLACK.bot, text: markdown_text, stream: "open" }).ts };
    };
    const remove = (args: SlackArguments): object => {
      this.messages.splice(this.messages.indexOf(this.find(args)), 1);
      return {};
    };
    const replies = (args: SlackArguments): object => {
      const reply_users = this.messages.flatMap((each) => (each.thread_ts === args.ts ? each.user : []));
      return { messages: [{ ...this.find(args, "thread_not_found"), reply_users }] };
    };
    const describeFile = ({ file: id = "" }: SlackArguments): object => {
      const { name, facts } = this.files.get(id) ?? fail("file_not_found");
      return { file: { id, name, url_private_download: `${url}/files/${id}`, ...facts } };
    };
    const beginUpload = ({ filename = "" }: SlackArguments): object => {
      const file_id = this.addFile({ name: filename, content: Buffer.alloc(0) });
      return { file_id, upload_url: `${url}/upload/${file_id}` };
    };
    const share = ({ files = "[]", channel_id, thread_ts = "" }: SlackArguments): object => {
      for (const { id } of JSON.parse(files)) {
        (this.files.get(id) ?? fail("file_not_found")).sharedIn = channel_id + thread_ts;
      }
      return {};
    };
    return {
      "chat.postMessage": ["chat:write", post],
      "chat.update": ["chat:write", update],
      "chat.delete": ["chat:write", remove],
      "chat.startStream": ["chat:write", start],
      "chat.appendStream": ["chat:write", (args) => append(args, "open")],
      "chat.stopStream": ["chat:write", (args) => append(args, "stopped")],
      "assistant.threads.setStatus": ["chat:write", ({ thread_ts }) => (thread_ts ? {} : fail("invalid_thread_ts"))],
      "conversations.replies": ["channels:history", replies],
      "users.info": ["users:read", ({ user = "" }) => ({ user: { real_name: NAMES[user] ?? fail("user_not_found") } })],
      "files.info": ["files:read", describeFile],
      "files.getUploadURLExternal": ["files:write", beginUpload],
      "files.completeUploadExternal": ["files:write", share],
    };
  }
}
