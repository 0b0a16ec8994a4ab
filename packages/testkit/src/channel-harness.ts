import type { Abilities, Chat, Service } from "@picofleet/protocol";
import { expect, type TestContext } from "vitest";
import type { ButtonHarness } from "./channel-contract/buttons.ts";
import type { FileHarness } from "./channel-contract/files.ts";
import { type ChannelRig, type StartChannel, startChannelRig } from "./channel-contract/rig.ts";

class Lack {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** Stands for what the platform itself does not have. The cases that need it are skipped, with that reason. */
export function lacks(reason: string): Lack {
  return new Lack(reason);
}

type Soon<Value> = Value | Promise<Value>;

/** A fake platform for one test, seen from its users' side. A webhook's fake posts again until it gets a 2xx. */
export interface ChannelHarness {
  start: StartChannel;
  /** For a channel that has `context.login`. */
  login?: string;
  direct: Chat;
  group: Chat | Lack;
  /** Needed if the channel declares threads. */
  thread?: Chat;
  /** Markup that the platform rejects. */
  badMarkup: string | Lack;
  /** A person writes, mentioning the bot where that is needed to be heard. Gives the message's id, if it has one. */
  say(chat: Chat, text: string): Soon<string | undefined>;
  /** A person writes in the group, to the others. */
  chatter: ((text: string) => Soon<unknown>) | Lack;
  /** A person replies in the direct chat to an earlier message, which says `quoted`. */
  quote: ((quoted: string, text: string) => Soon<unknown>) | Lack;
  /** The platform delivers a person's message again. */
  redeliver: ((chat: Chat, messageId: string) => Soon<unknown>) | Lack;
  /** The platform delivers the bot's own message to it. */
  echo: ((chat: Chat, messageId: string) => Soon<unknown>) | Lack;
  /** How many messages the platform would still deliver again. */
  unacknowledged: (() => number) | Lack;
  /** Set if the platform waits only so long, after which the channel acknowledges on the queue's word. */
  hasDeadline?: true;
  /** Cuts every connection to the bot. */
  dropConnections(): Soon<unknown>;
  /** Whether what is written while the bot is away reaches it later. */
  keepsMissed: true | Lack;
  /** Posts a message to the webhook under a wrong signature, and gives the status of the answer. */
  forge: ((text: string) => Promise<number>) | Lack;
  /** The visible text of the bot's messages in exactly this chat or thread. */
  shown(chat: Chat): Soon<string[]>;
  rateLimitNextSend: ((seconds: number) => unknown) | Lack;
  /** Set if a rate limit does not say how long it lasts. */
  hidesWait?: true;
  /** The next send takes effect, and its connection is cut before the answer. */
  cutNextSend: (() => unknown) | Lack;
  /** Set if the platform shows one message for any number of sends with one key. */
  idempotent?: true;
  /** Needed if the channel declares handles. The platform refuses every handle that it has given so far. */
  expireHandles?(): unknown;
  /** Set if nothing can be sent without a handle. */
  needsHandle?: true;
  /** Needed if the channel declares media or files. */
  files?: FileHarness;
  /** Needed if the channel declares buttons. */
  buttons?: ButtonHarness;
}

export type Harness = () => Promise<ChannelHarness>;

export function has<Value>(value: Value | Lack): value is Value {
  expect(value, "The harness must give this, or say that the platform lacks it").toBeDefined();
  return !(value instanceof Lack);
}

export function need<Value>(value: Value | Lack, { skip }: TestContext): Value {
  return has(value) ? value : skip(value.reason);
}

/** A running channel that a person has written to, since many platforms let no bot speak first. */
export interface Conversation {
  platform: ChannelHarness;
  rig: ChannelRig;
  service: Service;
  chat: Chat;
  messageId: string;
  abilities: Abilities;
}

export async function converse(platform: ChannelHarness): Promise<Conversation> {
  const rig = await startChannelRig(platform.start, platform.login);
  const service = await rig.start();
  const said = await platform.say(platform.direct, "hello");
  await expect.poll(rig.texts).toEqual(["hello"]);
  const { route, messageId } = rig.received[0] ?? expect.unreachable();
  expect(messageId).toBe(said ?? messageId);
  return { platform, rig, service, chat: route.chat, messageId, abilities: route.abilities };
}

const learned = new WeakMap<Harness, Abilities>();

/** Skips the case unless the channel declares the ability. Only the first such case has to start it to find out. */
export async function converseWith(
  ability: keyof Abilities,
  harness: Harness,
  { skip }: TestContext,
): Promise<Conversation> {
  const reason = `It declares no ${ability}`;
  skip(learned.has(harness) && !learned.get(harness)?.[ability], reason);
  const conversation = await converse(await harness());
  learned.set(harness, conversation.abilities);
  skip(!conversation.abilities[ability], reason);
  return conversation;
}

export async function expectShown(platform: ChannelHarness, chat: Chat, texts: string[]): Promise<void> {
  await expect.poll(() => platform.shown(chat)).toEqual(texts);
}
