import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { APP_SECRET, BUSINESS, FakeWebhooks } from "./webhooks.ts";

const TOKEN = "EAAtest0123456789";
const UPLOAD_TYPES =
  /^(text\/plain|image\/(jpeg|png|webp)|audio\/(aac|amr|mpeg|mp4|ogg)|video\/(mp4|3gpp)|application\/(pdf|msword|vnd\..+))$/;

interface Shown {
  id: string;
  caption?: string;
  filename?: string;
}

export interface Sent {
  type?: string;
  to?: string;
  recipient?: string;
  recipient_type?: string;
  status?: string;
  context?: { message_id: string };
  text?: { body: string };
  interactive?: { body: { text: string }; action: { buttons: { reply: { id: string; title: string } }[] } };
  image?: Shown;
  audio?: Shown;
  document?: Shown;
}

type Answer = { status: number; body: object } | Buffer | "cut";

function refusal(code: number, message: string, status = 400): Answer {
  return { status, body: { error: { message: `(#${code}) ${message}`, type: "OAuthException", code } } };
}

/** The Graph API for one business number. */
export class FakeCloud {
  readonly webhooks: FakeWebhooks;
  /** What was delivered, read receipts included. */
  readonly sent: Sent[] = [];
  readonly media = new Map<string, { content: Buffer; type: string }>();
  /** The chats that may be written to. */
  readonly windows = new Set<string>();
  origin = "";
  /** Where the API says that files are, if not with itself. */
  mediaOrigin: string | undefined;
  downloads = 0;
  nextSend: "cut" | "rate-limit" | undefined;
  /** While it is set, each message is accepted and then reported as failed, with this code. */
  failsWith: number | undefined;
  #serial = 0;
  readonly server = createServer(async (request, response) => {
    const answer = await this.#answer(request, await buffer(request));
    if (answer === "cut") response.destroy();
    else if (Buffer.isBuffer(answer)) response.end(answer);
    else response.writeHead(answer.status).end(JSON.stringify(answer.body));
  });

  constructor(webhookUrl: string) {
    this.webhooks = new FakeWebhooks(webhookUrl);
  }

  /** An account's keys for it. */
  get keys(): Record<string, string> {
    const secrets = { access_token: TOKEN, app_secret: APP_SECRET, verify_token: "let-me-in" };
    return { ...secrets, phone_number_id: BUSINESS.phone_number_id, api_root: `${this.origin}/v23.0` };
  }

  /** `content` is a text, or a message's own fields. */
  says(from: string, content: string | object): string {
    const fields: Record<string, unknown> =
      typeof content === "string" ? { type: "text", text: { body: content } } : { ...content };
    this.windows.add(String(fields.group_id ?? from));
    return this.webhooks.says({ [from.includes(".") ? "from_user_id" : "from"]: from, ...fields });
  }

  store(content: Buffer, type: string): string {
    const id = String(1000 + this.media.size);
    this.media.set(id, { content, type });
    return id;
  }

  sentTo(chat: string): Sent[] {
    return this.sent.filter(({ to, recipient }) => (to ?? recipient) === chat);
  }

  shown(chat: string): string[] {
    return this.sentTo(chat).flatMap(({ text, interactive }) => text?.body ?? interactive?.body.text ?? []);
  }

  async #answer({ url = "", headers }: IncomingMessage, body: Buffer): Promise<Answer> {
    const token = headers.authorization?.replace("Bearer ", "");
    if (token !== TOKEN) return refusal(190, `Malformed access token ${token}`, 401);
    const [, root, id = "", edge] = new URL(url, this.origin).pathname.split("/");
    const file = this.media.get(id);
    if (file && root === "attachments") {
      this.downloads++;
      return file.content;
    }
    if (file) return { status: 200, body: { id, url: `${this.mediaOrigin ?? this.origin}/attachments/${id}` } };
    if (id !== BUSINESS.phone_number_id) return refusal(100, `Object with ID '${id}' does not exist`);
    if (edge === "messages") return this.#send(JSON.parse(body.toString()));
    if (edge !== "media") return { status: 200, body: { verified_name: "Test Shop", ...BUSINESS } };
    const form = await new Response(body, { headers: { "content-type": headers["content-type"] ?? "" } }).formData();
    const upload = form.get("file");
    if (form.get("messaging_product") !== "whatsapp" || !(upload instanceof File) || !UPLOAD_TYPES.test(upload.type)) {
      return refusal(100, "Param file must be a file of a supported type");
    }
    return { status: 200, body: { id: this.store(Buffer.from(await upload.arrayBuffer()), upload.type) } };
  }

  #send(message: Sent): Answer {
    if (message.status === "read") {
      this.sent.push(message);
      return { status: 200, body: { success: true } };
    }
    const next = this.nextSend;
    this.nextSend = undefined;
    if (next === "rate-limit") return refusal(131056, "Pair rate limit hit");
    const problem = this.#problemOf(message);
    if (problem) return refusal(131009, `Parameter value is not valid: ${problem}`);
    const [id, recipient_id] = [`wamid.out${this.#serial++}`, message.to ?? message.recipient ?? ""];
    // Meta accepts a message outside the window too.
    const code = this.windows.has(recipient_id) ? this.failsWith : 131047;
    if (!code) this.sent.push(message);
    const outcome = code
      ? { status: "failed", errors: [{ code, title: "Message undeliverable" }] }
      : { status: "sent" };
    this.webhooks.post({ statuses: [{ id, recipient_id, ...outcome }] }).catch(() => undefined);
    return next === "cut" ? next : { status: 200, body: { messaging_product: "whatsapp", messages: [{ id }] } };
  }

  #problemOf({ to, recipient_type, context, text, interactive, image, audio, document }: Sent): string | undefined {
    const file = image ?? audio ?? document;
    const replies = interactive?.action.buttons.map(({ reply }) => reply) ?? [];
    if (recipient_type === "individual" && to?.includes(".")) return "to";
    if (context && !this.webhooks.find(context.message_id)) return "context.message_id";
    if (text && (!text.body || text.body.length > 4096)) return "text.body";
    if (interactive && (recipient_type === "group" || interactive.body.text.length > 1024)) return "interactive";
    if (replies.length > 3 || replies.some(({ id, title }) => id.length > 256 || title.length > 20)) return "buttons";
    if (file && (!this.media.has(file.id) || (file.caption?.length ?? 0) > (audio ? 0 : 1024))) return "media";
    return undefined;
  }
}

/** For the current test. */
export async function startFakeCloud(webhookUrl: string): Promise<FakeCloud> {
  const fake = new FakeCloud(webhookUrl);
  await once(fake.server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => fake.server.close().closeAllConnections());
  fake.origin = `http://127.0.0.1:${(fake.server.address() as AddressInfo).port}`;
  return fake;
}
