import { once, setMaxListeners } from "node:events";
import type { Bus, Lease } from "@picofleet/bus";
import type { GroupTriggers, Pacing, WebhookSettings } from "@picofleet/config";
import {
  activities,
  deliveries,
  downloads,
  messageOf,
  pause,
  type Service,
  uploads,
  waitAtMost,
} from "@picofleet/protocol";
import { type Logger, NO_TELEMETRY, type Tracer } from "@picofleet/telemetry";
import { type Channel, ChannelError, type Inbox } from "./channel.ts";
import { ConnectionState } from "./connection-state.ts";
import { Downloads } from "./inbound/downloads.ts";
import { Intake } from "./inbound/intake.ts";
import { Sending } from "./outbound/sending.ts";
import { Uploads } from "./outbound/uploads.ts";
import { serveWebhook } from "./transport/webhooks.ts";

/** How long `stop` lets sends finish, and how long it then takes at most to report the rest and free the lease. */
const DRAIN_MS = 5000;
const RELEASE_MS = 1000;
const RETRY_MS = 1000;

export interface HostOptions {
  bus: Bus;
  log: Logger;
  tracer?: Tracer;
  account: string;
  /** Names this process among the account's replicas. A restart under the same name takes the lease back at once. */
  owner: string;
  pacing: Pacing;
  triggers: GroupTriggers;
  webhooks: WebhookSettings;
  channel: Channel;
}

/** Runs `channel` whenever this process holds the account's lease, and stands by otherwise. */
export function hostChannel(options: HostOptions): Service {
  const { bus, tracer = NO_TELEMETRY.tracer, account, owner, pacing, triggers, channel } = options;
  const log = options.log.child({ account });
  const stopping = new AbortController();
  const sending = new Sending(account, channel, pacing, log, tracer);
  const filesIn = new Downloads(account, channel);
  const filesOut = new Uploads(channel.abilities.files?.maxBytes ?? 0);
  const intake = new Intake({ account, channel, triggers, bus, log, tracer });
  /** Present while the lease is held. */
  let connection: ConnectionState | undefined;
  let drained: Promise<unknown> = Promise.resolve();

  const inboxUntil = (signal: AbortSignal): Inbox => ({
    accept: (message, withinMs) => intake.accept(message, signal, withinMs),
    alive: () => connection?.alive(performance.now()),
  });

  setMaxListeners(0, stopping.signal);
  const answer = channel.webhook?.bind(channel);
  const webhook =
    answer && serveWebhook(options.webhooks, account, (request) => answer(request, inboxUntil(stopping.signal)), log);

  /** Never rejects. */
  async function stayConnected(state: ConnectionState, held: AbortSignal): Promise<void> {
    while (!held.aborted) {
      try {
        await channel.receive(inboxUntil(held), held);
        throw new ChannelError("unavailable", "The platform closed the connection");
      } catch (error) {
        if (!held.aborted) await pause(state.failed(ChannelError.from(error), performance.now()), held);
      }
    }
  }

  async function hold(lease: Lease): Promise<void> {
    const held = lease.signal;
    // Each chat with a message on its way listens for the loss of the lease.
    setMaxListeners(0, held);
    const subscriptions = [
      // The new holder hears the same requests, and a refusal from here could overtake its answer.
      bus.serve(deliveries(account), async (delivery) =>
        lease.expired() ? undefined : sending.deliver(delivery, lease),
      ),
      bus.serve(downloads(account), async (request) => (lease.expired() ? undefined : filesIn.answer(request))),
      bus.serve(uploads(account), async (request) =>
        lease.expired()
          ? undefined
          : filesOut.answer(request, (delivery, file) => sending.deliver(delivery, lease, file)),
      ),
      bus.subscribe(activities(account), ({ type, chat }) => {
        if (type === "typing" && !lease.expired()) void sending.showTyping(chat);
      }),
    ];
    connection = new ConnectionState(log);
    // Serving ends with the lease, even if the channel is slow to hang up.
    const received = stayConnected(connection, held);
    if (!held.aborted) await once(held, "abort");
    connection = undefined;
    drained = Promise.allSettled([drained, ...subscriptions.map((each) => each.stop())]).then(() => undefined);
    await received;
    // After a mere loss, sends finish in the background: a slow one must not keep the account deaf.
    if (stopping.signal.aborted) await drained;
  }

  async function holdWheneverPossible(): Promise<void> {
    while (!stopping.signal.aborted) {
      try {
        await bus.withLease(`channel.${account}`, owner, stopping.signal, hold);
      } catch (error) {
        log.error(`Cannot hold the account, trying again: ${messageOf(error)}`);
        await pause(RETRY_MS, stopping.signal);
      }
    }
    await drained;
  }

  const running = holdWheneverPossible();
  return {
    health() {
      if (!connection) return { state: "standby", detail: "waiting for the account's lease" };
      const now = performance.now();
      return webhook?.problem() ?? intake.problem(now) ?? connection.health(now);
    },
    async stop() {
      stopping.abort();
      filesIn.abandon();
      await waitAtMost(DRAIN_MS, Promise.all([running, webhook?.stop()]));
      sending.abandon();
      filesOut.abandon();
      await waitAtMost(RELEASE_MS, running);
      channel.close?.();
    },
  };
}
