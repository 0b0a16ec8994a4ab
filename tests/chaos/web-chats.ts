// The people who use the web chat. Like a page, each sends one message at a time, and repeats it until a console has it.
import { randomUUID } from "node:crypto";
import { type Arguments, accepted, type OutputOf, type Route, requestFor } from "@picofleet/api/calls";
import { pause } from "@picofleet/protocol";
import { consoleOf } from "../e2e/console-api.ts";
import type { History } from "./history.ts";
import { readPart } from "./marks.ts";
import type { Replicas } from "./replicas.ts";

const WEB_EVERY = 20;
const READ_EVERY_MS = 300;
/** After this a load balancer would try another console. */
const REQUEST_MS = 3000;
/** A long answer is one message here, and is judged by its parts as on Telegram. */
const PART_BREAK = /\n\n(?=c\d+a\d+ part)/;
const MOST_PARTS = 10;

export const isWebChat = (chat: number): boolean => chat % WEB_EVERY === 3;

interface WebChat {
  token: string;
  sending: Promise<unknown>;
  /** The numbers of its newest message, and of the newest that has an answer. */
  said: number;
  answered: number;
}

interface Surroundings {
  home: string;
  replicas: Replicas;
  history: History;
  now(): number;
  complain(problem: string): void;
}

export class WebChats {
  readonly #around: Surroundings;
  readonly #chats = new Map<number, WebChat>();
  #requests = 0;
  #closed = false;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** Needs a console that is running. */
  async logIn(chats: number[]): Promise<void> {
    for (const chat of chats) {
      const person = await consoleOf(this.#around).join(`Person ${chat}`);
      const { token } = await person.call("POST /api/tokens", { name: "chaos" });
      const state = { token, sending: Promise.resolve(), said: 0, answered: 0 };
      this.#chats.set(chat, state);
      void this.#follow(chat, state);
    }
  }

  say(chat: number, text: string): void {
    const state = this.#chats.get(chat) as WebChat;
    const message = { id: randomUUID(), text };
    state.said++;
    state.sending = state.sending.then(() => this.#insist(state, "POST /api/chat/messages", message));
  }

  close(): void {
    this.#closed = true;
  }

  async #follow(chat: number, state: WebChat): Promise<void> {
    const { history, now, complain } = this.#around;
    let topic: string | undefined;
    for (let after = 0; !this.#closed; await pause(READ_EVERY_MS)) {
      if (state.answered === state.said) continue;
      const view = await this.#insist(state, "GET /api/chat", { topic, after });
      topic = view?.topic;
      if (view?.hasEarlier && !view.follows) complain(`The web chat c${chat} has run ahead of its reader`);
      for (const { id, from, text: whole } of view?.messages.filter(({ id }) => id > after) ?? []) {
        after = id;
        if (from !== "assistant") continue;
        for (const [index, text] of whole.split(PART_BREAK).entries()) {
          history.writes.push({ at: now(), chat, position: id * MOST_PARTS + index, text });
          state.answered = readPart(text)?.messages.at(-1) ?? state.answered;
        }
      }
    }
  }

  /** Asks each console in turn. Undefined once the run has ended. */
  async #insist<R extends Route>(
    { token }: WebChat,
    route: R,
    ...[input]: Arguments<R>
  ): Promise<OutputOf<R> | undefined> {
    const { path, headers, ...request } = requestFor(route, input);
    for (; !this.#closed; await pause(READ_EVERY_MS)) {
      const consoles = this.#around.replicas.of("console");
      const url = consoles[this.#requests++ % consoles.length]?.url;
      const init = { ...request, headers: { ...headers, authorization: `Bearer ${token}` } };
      try {
        return await (
          await accepted(await fetch(url + path, { ...init, signal: AbortSignal.timeout(REQUEST_MS) }))
        ).json();
      } catch (error) {
        if (error.status < 500) this.#around.complain(`${route} was refused: ${error.message}`);
      }
    }
  }
}
