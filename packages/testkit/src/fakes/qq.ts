import type { IncomingMessage, ServerResponse } from "node:http";
import { FakeQqEvents, GROUP, INTENTS } from "./qq/events.ts";

/** Markdown that holds this is refused. QQ publishes no grammar. */
export const BAD_MARKDOWN = "<invalid markdown>";

interface Body {
  appId?: string;
  clientSecret?: string;
  msg_type?: number;
  msg_id?: string;
  event_id?: string;
  msg_seq?: number;
  content?: string;
  markdown?: { content: string };
  keyboard?: { content: { rows: { buttons: { render_data: { label: string }; action: { data: string } }[] }[] } };
  media?: { file_info: string };
  file_type?: number;
  file_name?: string;
  file_data?: string;
}

export interface QqMessage extends Body {
  chat: string;
  text: string;
  file: { name: string; content: Buffer; type: number } | undefined;
}

type Answer = [status: number, body: object];

const refusal = (code: number, message: string, status = 400): Answer => [status, { code, err_code: code, message }];

export class FakeQq extends FakeQqEvents {
  readonly sent: QqMessage[] = [];
  readonly acknowledgedPresses = new Set<string>();
  /** Changing it revokes the old one. */
  token = "access-token-1";
  downloads = 0;
  allows = { speakingFirst: true, links: true, buttons: true };
  /** For the next sends. `cut` lets one take effect, and then cuts its connection. */
  readonly faults: (Answer | "cut")[] = [];
  readonly #uploads: NonNullable<QqMessage["file"]>[] = [];

  /** As the config file has it. */
  get account(): object {
    const { url } = this.gateway;
    return { app_id: this.appId, app_secret: this.secret, api_root: url, token_root: url };
  }

  async start(): Promise<this> {
    await this.gateway.listen({
      refuse: (token, intents = 0) => {
        if (token !== `QQBot ${this.token}`) return 4004;
        return intents & INTENTS.presses && !this.allows.buttons ? 4014 : undefined;
      },
      ready: () => ({ user: { id: "1", username: "fleet", bot: true } }),
      serve: (request, body, response) => this.#serve(request, body, response),
    });
    return this;
  }

  shown(chat: string): string[] {
    return this.sent.flatMap((message) => (message.chat === chat && !message.file ? message.text : []));
  }

  #serve(request: IncomingMessage, raw: Buffer, response: ServerResponse): void {
    const { url = "" } = request;
    if (url.startsWith("/download/")) {
      const file = this.files[Number(url.split("/")[2])];
      this.downloads++;
      response.writeHead(file ? 200 : 404).end(file);
      return;
    }
    const fault = url.endsWith("/messages") ? this.faults.shift() : undefined;
    const [status, body] = Array.isArray(fault) ? fault : this.#answer(request, JSON.parse(`${raw}` || "{}"));
    if (fault === "cut") response.destroy();
    else response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  }

  #answer({ method, url = "", headers }: IncomingMessage, body: Body): Answer {
    if (url === "/app/getAppAccessToken") {
      if (body.appId !== this.appId || body.clientSecret !== this.secret)
        return refusal(100016, "invalid appid or secret", 200);
      return [200, { access_token: this.token, expires_in: "7200" }];
    }
    if (headers.authorization !== `QQBot ${this.token}`) return refusal(11244, "token not exist or expire", 500);
    if (url === "/users/@me") return [200, { id: "1", username: "fleet" }];
    if (url === "/gateway") return [200, { url: `${this.gateway.url.replace("http", "ws")}/websocket` }];
    if (method === "PUT" && this.anchors.has(url.replace("/interactions/", "INTERACTION_CREATE:"))) {
      this.acknowledgedPresses.add(url);
      return [200, {}];
    }
    const [, , kind, chat = "", action] = url.split("/");
    if (method !== "POST" || kind !== (chat === GROUP ? "groups" : "users")) return refusal(404, "not found", 404);
    return action === "files" ? this.#upload(body) : this.#send(chat, body);
  }

  #upload({ file_type: type = 0, file_name: name = "", file_data = "" }: Body): Answer {
    const content = Buffer.from(file_data, "base64");
    const start = content.toString("latin1", 0, 10);
    const isUsable = { 1: /PNG|JFIF/.test(start), 3: /SILK|RIFF|ID3/.test(start), 4: true }[type];
    if (!isUsable) return refusal(850019, "unsupported format");
    return [200, { file_info: String(this.#uploads.push({ name, content, type }) - 1), ttl: 3600 }];
  }

  #send(chat: string, body: Body): Answer {
    const { msg_type, msg_id, event_id, msg_seq = 1, content, markdown, keyboard, media } = body;
    const text = (msg_type === 2 ? markdown?.content : content) ?? "";
    const buttons = keyboard?.content.rows.flatMap((row) => row.buttons) ?? [];
    if (!text || (markdown && content) || (keyboard && !markdown)) return refusal(22006, "type and content differ");
    if (text.length > 2000) return refusal(40054007, "too long");
    if (markdown?.content.includes(BAD_MARKDOWN)) return refusal(40034011, "invalid markdown");
    if (buttons.some(({ action }) => action.data.length > 1000)) return refusal(40034108, "command too long");
    if (!this.allows.links && /https?:/.test(text)) return refusal(40054010, "URLs are not allowed");

    const anchorId = msg_id ?? event_id;
    const anchor = this.anchors.get(anchorId ?? "");
    if (anchorId === undefined && !this.allows.speakingFirst) return refusal(40034105, "no permission");
    if (anchorId !== undefined && anchor?.chat !== chat) return refusal(40034005, "msg_id has expired");
    if (anchor?.seqs.has(msg_seq)) return refusal(40054005, "duplicate msg_seq");
    if (anchor && anchor.repliesLeft-- <= 0) return refusal(40034128, "too many replies");
    anchor?.seqs.add(msg_seq);
    const file = media && this.#uploads[Number(media.file_info)];
    return [200, { id: `ROBOT1.0_sent${this.sent.push({ ...body, chat, text, file })}` }];
  }
}
