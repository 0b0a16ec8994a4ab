import { type Bus, BusError } from "@picofleet/bus";
import type { GroupTriggers } from "@picofleet/config";
import { chatKey, Envelope, type Health, inbound, messageOf, unlessAborted } from "@picofleet/protocol";
import type { Logger, Tracer } from "@picofleet/telemetry";
import { type Channel, ChannelError, type Incoming } from "../channel.ts";
import { Lanes } from "../lanes.ts";
import { hear } from "./hearing.ts";

const SLOW_ROUTER_MS = 10_000;
const ENQUEUE_MS = 1000;
const MAX_UNCONFIRMED = 10_000;

interface Parts {
  account: string;
  channel: Channel;
  triggers: GroupTriggers;
  bus: Bus;
  log: Logger;
  tracer: Tracer;
}

/** Takes an account's messages to the routers. */
export class Intake {
  readonly #parts: Parts;
  readonly #lanes = new Lanes();
  /** Oldest first. */
  readonly #unconfirmed = new Set<{ since: number }>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** As `Inbox.accept`. It rejects once `signal` aborts, which leaves the message with the platform. */
  async accept(message: Incoming, signal: AbortSignal, withinMs?: number): Promise<void> {
    const envelope = this.#seal(message);
    if (!envelope) return;
    if (this.#unconfirmed.size >= MAX_UNCONFIRMED) {
      throw new ChannelError("unavailable", `${MAX_UNCONFIRMED} messages are already waiting for a router`);
    }
    const waiting = { since: performance.now() };
    this.#unconfirmed.add(waiting);
    try {
      await (withinMs === undefined ? this.#submit(envelope, signal) : this.#submitWithin(envelope, signal, withinMs));
    } finally {
      this.#unconfirmed.delete(waiting);
    }
  }

  problem(now: number): Health | undefined {
    const [oldest] = this.#unconfirmed;
    if (!oldest || now - oldest.since < SLOW_ROUTER_MS) return undefined;
    const seconds = Math.round((now - oldest.since) / 1000);
    return { state: "degraded", detail: `a message has waited ${seconds} s for a router to store it` };
  }

  #seal(incoming: Incoming): Envelope | undefined {
    const { account, channel, triggers } = this.#parts;
    const message = hear(incoming, triggers);
    if (!message) return undefined;
    const route = { account, chat: message.chat, abilities: channel.abilities };
    const { data, error } = Envelope.safeParse({ ...message, route });
    if (error) this.#drop(message, error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("; "));
    return data;
  }

  #submit(envelope: Envelope, signal: AbortSignal): Promise<void> {
    const { account, bus, tracer } = this.#parts;
    const { route, messageId } = envelope;
    return this.#lanes.run(chatKey(account, route.chat), async () => {
      try {
        await tracer.span(
          `receive ${account}`,
          { parent: undefined, kind: "producer", attributes: { "picofleet.account": account } },
          ({ trace }) => bus.submit(inbound, { ...envelope, trace }, signal),
        );
      } catch (error) {
        if (!(error instanceof BusError && error.kind === "too-large")) throw error;
        this.#drop({ chat: route.chat, messageId }, error.message);
      }
    });
  }

  /** Also when the process is stopping, since the platform may never send the message again. */
  async #submitWithin(envelope: Envelope, signal: AbortSignal, withinMs: number): Promise<void> {
    const deadline = new AbortController();
    const abort = (): void => deadline.abort();
    const timer = setTimeout(abort, signal.aborted ? 0 : withinMs);
    signal.addEventListener("abort", abort);
    try {
      await unlessAborted(this.#submit(envelope, deadline.signal), deadline.signal);
    } catch {
      await this.#parts.bus.enqueue(inbound, envelope, ENQUEUE_MS).catch((error: unknown) => {
        throw new ChannelError("unavailable", `A message could not be stored: ${messageOf(error)}`);
      });
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    }
  }

  /** Left unacknowledged, a message that can never be stored would come back for ever and block the rest. */
  #drop({ chat, messageId }: Pick<Incoming, "chat" | "messageId">, reason: string): void {
    this.#parts.log.error({ chat: chat.id, messageId }, `Dropped a message: ${reason}`);
  }
}
