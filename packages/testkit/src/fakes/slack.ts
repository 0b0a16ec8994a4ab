// Slack at the wire: the Web API, files, and one app that is installed from the manifest in the manual.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Chat } from "@picofleet/protocol";
import { expect, onTestFinished } from "vitest";
import { SlackEvents } from "./slack/events.ts";
import { type FakeSlackMessage, SLACK, type SlackArguments, SlackFailure, SlackWorkspace } from "./slack/workspace.ts";

interface Manifest {
  oauth_config: { scopes: { bot: string[] } };
  settings: { event_subscriptions: { bot_events: string[] } };
}

/** `cut` takes effect and then drops the connection. A number is a rate limit's seconds, other text an error code. */
type Fault = "cut" | number | (string & {});

export function slackManifest(): Manifest {
  const page = readFileSync(join(import.meta.dirname, "../../../../docs/channels/slack.md"), "utf8");
  return JSON.parse(/```json\n([^`]+)```/.exec(page)?.[1] ?? "");
}

export class FakeSlack {
  readonly botToken = "xoxb-fake-bot-token";
  readonly appToken = "xapp-fake-app-token";
  readonly workspace = new SlackWorkspace();
  readonly calls: { method: string; args: SlackArguments }[] = [];
  readonly events: SlackEvents;
  scopes = slackManifest().oauth_config.scopes.bot;
  downloads = 0;
  url = "";
  /** Calls of these methods wait for the promise. */
  readonly held = new Map<string, Promise<void>>();
  readonly #subscribed = slackManifest().settings.event_subscriptions.bot_events;
  readonly #faults = new Map<string, Fault>();
  readonly #server = createServer((request, response) =>
    this.#serve(request, response).catch(() => response.destroy()),
  );

  /** With a `requestUrl` the app uses the Events API. */
  static async start(requestUrl?: string): Promise<FakeSlack> {
    const slack = new FakeSlack(requestUrl);
    await once(slack.#server.listen(0, "127.0.0.1"), "listening");
    slack.url = `http://127.0.0.1:${(slack.#server.address() as AddressInfo).port}`;
    onTestFinished(() => {
      slack.dropConnections();
      slack.events.close();
      slack.#server.close();
    });
    return slack;
  }

  private constructor(requestUrl: string | undefined) {
    this.events = new SlackEvents(this.#server, requestUrl);
  }

  /** Gives the message's `ts`. `more` holds other fields of the event. */
  say({ id, thread }: Chat, text: string, more: object = {}): string {
    const message = this.workspace.add({ channel: id, thread_ts: thread, user: SLACK.ada, text, ...more });
    this.announce(message);
    return message.ts;
  }

  /** A mention in a channel comes as two events. */
  announce(message: FakeSlackMessage): void {
    const isDirect = message.channel === SLACK.direct;
    const parent_user_id = this.workspace.messages.find(({ ts }) => ts === message.thread_ts)?.user;
    const event = { ...message, team: SLACK.team, event_ts: message.ts, parent_user_id };
    if (this.#subscribed.includes(isDirect ? "message.im" : "message.channels")) {
      this.events.deliver(
        "events_api",
        this.wrap({ ...event, type: "message", channel_type: isDirect ? "im" : "channel" }),
      );
    }
    if (this.#subscribed.includes("app_mention") && !isDirect && message.text.includes(`<@${SLACK.bot}>`)) {
      this.events.deliver("events_api", this.wrap({ ...event, type: "app_mention" }));
    }
  }

  wrap(event: object): object {
    const ids = { token: "unused", team_id: SLACK.team, api_app_id: "A0APP0001", event_id: `Ev${randomUUID()}` };
    return {
      ...ids,
      type: "event_callback",
      event_time: Math.floor(Date.now() / 1000),
      authed_users: [SLACK.bot],
      event,
    };
  }

  /** Bob presses the chat's newest button with that label. The result delivers the press again. */
  press(chat: Chat, label: string): () => void {
    const message = this.botMessages(chat).findLast(({ blocks }) => blocks?.length);
    const button = message?.blocks?.flatMap(({ elements = [] }) => elements).find(({ text }) => text.text === label);
    const actions = [{ ...(button ?? expect.unreachable(`No button ${label}`)), action_ts: this.workspace.nextTs() }];
    const who = { team: { id: SLACK.team }, user: { id: SLACK.bob }, channel: { id: chat.id } };
    const deliver = (): void => this.events.deliver("interactive", { type: "block_actions", ...who, message, actions });
    deliver();
    return deliver;
  }

  botMessages({ id, thread }: Chat): FakeSlackMessage[] {
    return this.workspace.messages.filter((m) => m.user === SLACK.bot && m.channel === id && m.thread_ts === thread);
  }

  shown(chat: Chat): string[] {
    const decode = (text: string): string =>
      text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
    return this.botMessages(chat).map(({ text }) => decode(text));
  }

  failNext(method: string, fault: Fault): void {
    this.#faults.set(method, fault);
  }

  dropConnections(): void {
    this.events.dropSockets();
    this.#server.closeAllConnections();
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const [, area, name = ""] = (request.url ?? "").split("/");
    const body = await buffer(request);
    const token = request.headers.authorization?.replace("Bearer ", "");
    const file = this.workspace.files.get(name);
    if (area === "upload" && file) {
      file.content = body;
      return response.end("OK");
    }
    if (area === "files") {
      this.downloads++;
      return token === this.botToken ? response.end(file?.content) : response.writeHead(302, { location: "/" }).end();
    }
    const args = Object.fromEntries(new URLSearchParams(body.toString()));
    this.calls.push({ method: name, args });
    await this.held.get(name);
    const fault = this.#faults.get(name);
    this.#faults.delete(name);
    if (typeof fault === "number") return response.writeHead(429, { "retry-after": String(fault) }).end();
    const answer = fault && fault !== "cut" ? { ok: false, error: fault } : this.#answer(name, args, token);
    if (fault === "cut") return response.destroy();
    response.writeHead(200, { "content-type": "application/json", "x-oauth-scopes": this.scopes.join(",") });
    return response.end(JSON.stringify(answer));
  }

  #answer(method: string, args: SlackArguments, token: string | undefined): object {
    const opens = method === "apps.connections.open";
    if (token !== this.botToken && token !== this.appToken) return { ok: false, error: "invalid_auth" };
    if (opens !== (token === this.appToken)) return { ok: false, error: "not_allowed_token_type" };
    if (opens) {
      const ticket = `/link/?ticket=${randomUUID()}`;
      this.events.tickets.add(ticket);
      return { ok: true, url: this.url.replace("http", "ws") + ticket };
    }
    if (method === "auth.test") {
      return {
        ok: true,
        user: "picofleet",
        user_id: SLACK.bot,
        bot_id: "B0BOT0001",
        team: "Team",
        team_id: SLACK.team,
      };
    }
    const [needed, answer] = this.workspace.methods(this.url)[method] ?? [];
    if (!needed || !answer) return { ok: false, error: "unknown_method" };
    if (!this.scopes.includes(needed)) return { ok: false, error: "missing_scope", needed };
    try {
      return { ok: true, ...answer(args) };
    } catch (error) {
      if (error instanceof SlackFailure) return { ok: false, error: error.message };
      throw error;
    }
  }
}
