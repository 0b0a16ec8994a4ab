import { once } from "node:events";
import type { Bus, Subscription } from "@picofleet/bus";
import { Uploads, type WholeFile } from "@picofleet/channel-kit";
import {
  type Abilities,
  activities,
  type ChatState,
  chatKey,
  type Delivery,
  type DeliveryResult,
  deliveries,
  inbound,
  MEGABYTE,
  OPERATOR,
  outbound,
  PIECE_BYTES,
  parseCommand,
  pieceAt,
  Route,
  TERMINAL_ACCOUNT,
  type TerminalEvent,
  type TerminalListening,
  type TerminalMessage,
  uploads,
} from "@picofleet/protocol";
import { hurryReplies, type Store } from "@picofleet/store";
import { reportState } from "./terminal-state.ts";

const FILES = { maxBytes: 50 * MEGABYTE, maxCaption: 100_000 };
const ABILITIES: Abilities = {
  maxLength: 100_000,
  lengthUnit: "utf16",
  markup: "markdown",
  edits: { afterMs: 0, everyMs: 30 },
  media: false,
  files: FILES,
  threads: false,
  // They are not drawn, but mark a reply as a question.
  buttons: true,
};

export type Listener = (event: TerminalEvent) => void;

/**
 * Who gets a reply that is not for one terminal alone: the first kind of which there is any. A `turn` waits for a
 * turn's answer, and a `command` for one that the router gives itself. The others have sent no message.
 */
const KINDS = ["turn", "follower", "watcher", "command"] as const;

/** One attached terminal, with the message whose answer it waits for. */
interface Exchange {
  kind: (typeof KINDS)[number];
  messageId?: string;
  /** False while it waits for an earlier exchange to end, and once it has its answer and is about to hang up. */
  listening: boolean;
  /** For a `/stop`, the exchanges that it ends. */
  stops: Exchange[];
  listener: Listener;
  ended: Promise<unknown>;
}

interface AttachedChat {
  exchanges: Set<Exchange>;
  subscriptions: Subscription[];
}

/**
 * The terminal as a channel. This replica takes a chat's deliveries only while a terminal is attached
 * to it, so a reply that finds none stays in the outbox until the next one comes.
 */
export class TerminalChannel {
  readonly #bus: Bus;
  readonly #store: Store;
  readonly #chats = new Map<string, AttachedChat>();
  readonly #uploads = new Uploads(FILES.maxBytes);

  constructor(bus: Bus, store: Store) {
    this.#bus = bus;
    this.#store = store;
  }

  /** `listener` hears the chat until `detached` aborts. */
  async send({ session, id, text }: TerminalMessage, listener: Listener, detached: AbortSignal): Promise<void> {
    const command = parseCommand(text)?.command;
    const kind = command === undefined || ["new", "compact", "retry"].includes(command) ? "turn" : "command";
    const earlier = [...(this.#chats.get(session)?.exchanges ?? [])].filter((each) => each.kind === "turn");
    const stops = command === "stop" ? earlier.filter(({ listening }) => listening) : [];
    const exchange = this.#attach(session, { kind, messageId: id, listening: false, stops, listener }, detached);
    // Sent together, two scripts' messages would join one turn, and each would print the other's answer.
    if (kind === "turn") await Promise.all(earlier.map(({ ended }) => ended));
    exchange.listening = true;

    const route = routeOf(session);
    const envelope = {
      route,
      sender: OPERATOR,
      messageId: id,
      sentAt: Date.now(),
      parts: [{ type: "text" as const, text }],
    };
    await this.#bus.submit(inbound, envelope, detached);
    await this.#hurry(route);
    if (kind === "turn") await this.#report(session, exchange, ["asking", "parked"], detached);
  }

  /** Hears the replies that no message of a terminal's is waiting for. */
  async listen({ session, follows }: TerminalListening, listener: Listener, detached: AbortSignal): Promise<void> {
    const kind = follows ? "follower" : "watcher";
    const exchange = this.#attach(session, { kind, listening: true, stops: [], listener }, detached);
    await this.#hurry(routeOf(session));
    if (follows) await this.#report(session, exchange, ["asking", "parked", "idle"], detached);
  }

  #attach(session: string, fields: Omit<Exchange, "ended">, detached: AbortSignal): Exchange {
    detached.throwIfAborted();
    const chat = this.#chats.get(session) ?? this.#open(session);
    const exchange = {
      ...fields,
      ended: once(detached, "abort").then((): void => this.#detach(session, chat, exchange)),
    };
    chat.exchanges.add(exchange);
    return exchange;
  }

  async #hurry({ account, chat }: Route): Promise<void> {
    const key = chatKey(account, chat);
    await this.#store.transaction((tx) => hurryReplies(tx, key));
    this.#bus.publish(outbound, { key });
  }

  #report(session: string, exchange: Exchange, states: ChatState[], detached: AbortSignal): Promise<void> {
    const report = (state: ChatState): void => {
      // Terminals that are in line behind this one need a sign of life too.
      const told = state === "parked" ? (this.#chats.get(session)?.exchanges ?? []) : [exchange];
      if (states.includes(state)) for (const { listener } of told) listener({ type: "state", state });
    };
    return reportState(this.#store, routeOf(session), report, detached);
  }

  #open(session: string): AttachedChat {
    const exchanges = new Set<Exchange>();
    const subscriptions = [
      this.#bus.subscribe(activities(TERMINAL_ACCOUNT, session), (activity) => {
        for (const { listening, listener } of exchanges)
          if (listening || activity.type === "typing") listener(activity);
      }),
      this.#bus.serve(deliveries(TERMINAL_ACCOUNT, session), async (delivery) => deliver(delivery, exchanges)),
      this.#bus.serve(uploads(TERMINAL_ACCOUNT, session), (request) =>
        this.#uploads.answer(request, async (delivery, file) => deliver(delivery, exchanges, file)),
      ),
    ];
    const chat = { exchanges, subscriptions };
    this.#chats.set(session, chat);
    return chat;
  }

  #detach(session: string, chat: AttachedChat, exchange: Exchange): void {
    chat.exchanges.delete(exchange);
    if (chat.exchanges.size > 0) return;
    this.#chats.delete(session);
    for (const subscription of chat.subscriptions) void subscription.stop();
  }
}

function routeOf(session: string): Route {
  return Route.parse({ account: TERMINAL_ACCOUNT, chat: { kind: "direct", id: session }, abilities: ABILITIES });
}

function deliver(delivery: Delivery, exchanges: Set<Exchange>, file?: WholeFile): DeliveryResult {
  const listening = [...exchanges].filter((each) => each.listening);
  const ids = delivery.settles?.messageIds ?? [];
  // A stopped message gets no reply of its own, so "Stopped." settles it too.
  const answered = listening
    .filter(({ messageId }) => messageId !== undefined && ids.includes(messageId))
    .flatMap((each) => [each, ...each.stops.filter((stopped) => listening.includes(stopped))]);
  const audience = [answered, ...KINDS.map((kind) => listening.filter((each) => each.kind === kind))].find(
    ({ length }) => length > 0,
  );
  if (!audience) return { outcome: "retry", reason: "No terminal is attached" };
  const messageIds = [...ids, ...answered.flatMap(({ messageId }) => messageId ?? [])];
  const settles = delivery.settles && { ...delivery.settles, messageIds };
  for (const { listener } of audience) {
    for (let offset = 0; file && offset < file.bytes; offset += PIECE_BYTES) {
      listener({ type: "piece", offset, base64: pieceAt(file.content, offset) });
    }
    listener({ type: "delivery", ...delivery, settles, fileName: file?.name });
  }
  for (const exchange of answered) exchange.listening = false;
  return { outcome: "sent", messageId: delivery.key ?? "preview" };
}
