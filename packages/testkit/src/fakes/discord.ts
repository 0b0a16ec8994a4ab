import type { IncomingMessage, ServerResponse } from "node:http";
import {
  BOT,
  CHANNELS,
  FakeDiscordChannels,
  type FakeFile,
  type FakeMessage,
  MESSAGE_CONTENT,
} from "./discord/channels.ts";

const APPLICATION = "900000000000000002";
const MAX_FILE_BYTES = 10 * 2 ** 20;

interface Body extends Partial<Pick<FakeMessage, "content" | "nonce" | "components">> {
  enforce_nonce?: boolean;
  message_reference?: { message_id: string; fail_if_not_exists?: boolean };
}

export interface DiscordCall {
  method: string;
  /** After the version. */
  path: string;
  query: URLSearchParams;
  body: Body | undefined;
  file?: FakeFile;
  status?: number;
}

type Answer = [status: number, body?: object, headers?: Record<string, string>];

const refusal = (status: number, code: number, message: string): Answer => [status, { code, message }];

export class FakeDiscord extends FakeDiscordChannels {
  readonly token = "OTAwMDAwMDAwMDAwMDAwMDAx.fake.token-for-tests";
  readonly calls: DiscordCall[] = [];
  downloads = 0;
  /** The switch in the Developer Portal. */
  mayReadContent = false;
  sessionsPerDay = 1000;
  /** Where the bot is told that the gateway is, if not here. */
  gatewayUrl: string | undefined;
  readonly #faults: { call: RegExp; answer: Answer | "cut" }[] = [];

  get apiRoot(): string {
    return `${this.gateway.url}/api`;
  }

  /** For the next call whose method and path match. `cut` lets it take effect, and then cuts its connection. */
  fail(call: RegExp, answer: Answer | "cut"): void {
    this.#faults.push({ call, answer });
  }

  callsTo(call: RegExp): DiscordCall[] {
    return this.calls.filter(({ method, path }) => call.test(`${method} ${path}`));
  }

  async start(): Promise<this> {
    await this.gateway.listen({
      refuse: (token, intents = 0) => {
        if (token !== this.token || this.gateway.identifies.length > this.sessionsPerDay) return 4004;
        return intents & MESSAGE_CONTENT && !this.mayReadContent ? 4014 : undefined;
      },
      ready: () => ({ user: BOT, resume_gateway_url: this.#socketUrl() }),
      serve: (request, body, response) => this.#serve(request, body, response),
    });
    return this;
  }

  #socketUrl(): string {
    return this.gatewayUrl ?? this.gateway.url.replace("http", "ws");
  }

  async #serve(
    { method = "", url = "", headers }: IncomingMessage,
    raw: Buffer,
    response: ServerResponse,
  ): Promise<void> {
    const { pathname, searchParams: query } = new URL(url, this.gateway.url);
    if (pathname.startsWith("/attachments/")) {
      const { file } = this.messages.find(({ id }) => pathname.endsWith(id)) ?? {};
      const isValid = file && query.get("hm") === String(this.signature) && !headers.authorization;
      this.downloads++;
      return void response.writeHead(isValid ? 200 : 404).end(isValid ? file.content : "This content is gone.");
    }
    const path = pathname.replace(/^\/api\/v10/, "");
    const call: DiscordCall = { method, path, query, ...(await readBody(raw, headers["content-type"] ?? "")) };
    const at = this.#faults.findIndex((fault) => fault.call.test(`${method} ${path}`));
    const fault = at < 0 ? undefined : this.#faults.splice(at, 1)[0]?.answer;
    const isAllowed = headers.authorization === `Bot ${this.token}` || path.startsWith("/interactions/");
    const usual = (): Answer => (isAllowed ? this.#answer(call) : refusal(401, 0, "401: Unauthorized"));
    const [status, body, more] = Array.isArray(fault) ? fault : usual();
    this.calls.push({ ...call, status });
    if (fault === "cut") response.destroy();
    else
      response
        .writeHead(status, { ...(body && { "content-type": "application/json" }), ...more })
        .end(JSON.stringify(body));
  }

  #answer(call: DiscordCall): Answer {
    const { method, path, query, body = {} } = call;
    const [, , first = "", second, third] = path.split("/");
    const channel = CHANNELS.find(({ id }) => id === first);
    if (path.startsWith("/channels/") && !channel) return refusal(404, 10003, "Unknown Channel");
    const here = this.messages.filter(({ channel_id }) => channel_id === first);
    const message = here.find(({ id }) => id === third);
    if (second === "messages" && third && !message) return refusal(404, 10008, "Unknown Message");

    switch (`${method} ${path.replace(/(token)?\d{17,}/g, "#")}`) {
      case "GET /users/@me":
        return [200, BOT];
      case "GET /applications/@me":
        return [200, { id: APPLICATION, flags: this.mayReadContent ? 1 << 19 : 0 }];
      case "GET /gateway/bot": {
        const remaining = this.sessionsPerDay - this.gateway.identifies.length;
        const session_start_limit = { total: 1000, remaining, reset_after: 3_600_000, max_concurrency: 1 };
        return [200, { url: this.#socketUrl(), shards: 1, session_start_limit }];
      }
      case "PUT /applications/#/commands":
        return first === APPLICATION ? [200, []] : refusal(403, 50001, "Missing Access");
      case "POST /interactions/#/#/callback":
        return this.interactions.get(first) === second && this.interactions.delete(first)
          ? [204]
          : refusal(400, 40060, "Interaction has already been acknowledged.");
      case "GET /channels/#":
        return [200, channel];
      case "POST /channels/#/typing":
        return [204];
      case "GET /channels/#/messages": {
        const earlier = here.filter(({ id }) => BigInt(id) < BigInt(query.get("before") ?? 2n ** 64n));
        const page = earlier.slice(-Number(query.get("limit") ?? 50)).reverse();
        return [200, page.map((each) => this.onWire(each, this.mayReadContent))];
      }
      case "GET /channels/#/messages/#":
        return [200, message && this.onWire(message, this.mayReadContent)];
      case "PATCH /channels/#/messages/#":
        return invalid(call) ?? [200, message && this.onWire(Object.assign(message, body), true)];
      case "POST /channels/#/messages":
        return invalid(call) ?? this.#post(first, call);
      default:
        return refusal(404, 0, "404: Not Found");
    }
  }

  #post(channel: string, { body = {}, file }: DiscordCall): Answer {
    const { content = "", nonce, enforce_nonce, components, message_reference: reference } = body;
    const earlier = enforce_nonce && this.botMessages(channel).find((each) => each.nonce === nonce);
    if (earlier) return [200, { id: earlier.id }];
    const isGone = reference && !this.messages.some(({ id }) => id === reference.message_id);
    if (isGone && reference.fail_if_not_exists !== false) return refusal(400, 50035, "Invalid Form Body");
    const replyTo = reference?.message_id;
    return [200, { id: this.say(channel, content, { author: BOT, nonce, components, file, replyTo }) }];
  }
}

function invalid({ body: { content = "", nonce = "", components = [] } = {}, file }: DiscordCall): Answer | undefined {
  if (!content.trim() && !file) return refusal(400, 50006, "Cannot send an empty message");
  if (file && file.content.length > MAX_FILE_BYTES) return refusal(413, 40005, "Request entity too large");
  const buttons = components.flatMap((row) => row.components);
  const hasBadButton = buttons.some(({ label, custom_id }) => label.length > 80 || custom_id.length > 100);
  const isTooLong = content.length > 2000 || nonce.length > 25;
  return isTooLong || hasBadButton ? refusal(400, 50035, "Invalid Form Body") : undefined;
}

async function readBody(raw: Buffer, type: string): Promise<Pick<DiscordCall, "body" | "file">> {
  if (!type.startsWith("multipart/")) return { body: raw.length > 0 ? JSON.parse(`${raw}`) : undefined };
  const form = await new Response(new Uint8Array(raw), { headers: { "content-type": type } }).formData();
  const file = form.get("files[0]") as File;
  return {
    body: JSON.parse(`${form.get("payload_json")}`),
    file: { name: file.name, content: Buffer.from(await file.arrayBuffer()) },
  };
}
