// The people: who writes what, where and when.
import { pause } from "@picofleet/protocol";
import type { FakeTelegram } from "@picofleet/testkit/fake-telegram";
import type { History } from "./history.ts";
import { messageMark } from "./marks.ts";
import type { Wish } from "./script.ts";
import { type Dice, seeded } from "./seeded.ts";
import { isWebChat, type WebChats } from "./web-chats.ts";

const FIRST_ID = 1000;
const GROUP_EVERY = 5;
const BURST_EVERY = 20;
const REDELIVERY_EVERY = 50;
const SHARES = { quick: 68, append: 15, slow: 8, long: 7, "slow-long": 2 };
const MIX = Object.entries(SHARES).flatMap(([wish, share]) => Array<Wish>(share).fill(wish as Wish));

export const chatOf = (telegramId: number | string | undefined): number => Math.abs(Number(telegramId)) - FIRST_ID;

export interface Platforms {
  telegram: FakeTelegram;
  web: WebChats;
}

export class Load {
  /** The number of each chat's newest message. */
  readonly newest: number[];
  readonly #telegram: FakeTelegram;
  readonly #web: WebChats;
  readonly #history: History;
  readonly #now: () => number;
  readonly #dice: Dice;

  constructor({ telegram, web }: Platforms, history: History, now: () => number, seed: number, chats: number) {
    this.newest = Array(chats).fill(0);
    this.#telegram = telegram;
    this.#web = web;
    this.#history = history;
    this.#now = now;
    this.#dice = seeded(seed, "load");
  }

  /** Returns the message's mark. A group's members have direct chats too, whose scopes must stay apart from it. */
  say(chat: number, wish: Wish): string {
    const message = ++this.newest[chat];
    const mark = messageMark(chat, message);
    const total = this.#history.said.push({ at: this.#now(), chat, message });
    if (isWebChat(chat)) {
      this.#web.say(chat, `${mark} ${wish}`);
      return mark;
    }
    const inGroup = chat % GROUP_EVERY === 0;
    const id = inGroup ? -(FIRST_ID + chat) : FIRST_ID + chat;
    const messageId = inGroup
      ? this.#telegram.userSays(-id + 1 + (message % 3), `@${this.#telegram.bot.username} ${mark} ${wish}`, {
          group: id,
        })
      : this.#telegram.userSays(id, `${mark} ${wish}`);
    if (total % REDELIVERY_EVERY === 0) this.#telegram.redeliver(id, messageId);
    return mark;
  }

  /** People do not wait for answers, so the pace is the same however the system fares. */
  async keepUp(perSecond: number, enough: () => boolean): Promise<void> {
    const dice = this.#dice;
    for (let due = this.#now(); !enough(); await pause(Math.max(0, due - this.#now()))) {
      const chat = dice.between(0, this.newest.length - 1);
      const burst = dice.between(1, BURST_EVERY) === 1 ? dice.between(2, 6) : 1;
      for (let n = 0; n < burst; n++) this.say(chat, dice.pick(MIX));
      due += (burst * 1000) / perSecond;
    }
  }
}
