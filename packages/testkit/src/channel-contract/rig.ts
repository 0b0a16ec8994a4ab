import { randomUUID } from "node:crypto";
import { type Bus, persist } from "@picofleet/bus";
import { type CreateChannel, hostAccount } from "@picofleet/channel-kit";
import { type AccountOf, type AccountType, parseConfig } from "@picofleet/config";
import {
  type Attachment,
  type Chat,
  channelLogins,
  channelStates,
  chatKey,
  DELIVERY_DEADLINE_MS,
  type Delivery,
  type DeliveryResult,
  type DownloadResponse,
  deliveries,
  downloads,
  type Endpoint,
  type Envelope,
  type FileFacts,
  inbound,
  PIECE_BYTES,
  pieceAt,
  type Service,
  uploads,
} from "@picofleet/protocol";
import type { Logger } from "@picofleet/telemetry";
import { expect, onTestFinished } from "vitest";
import { testLogger } from "../log.ts";
import { startNats, type TestNats } from "../nats.ts";

export type StartChannel = (options: { bus: Bus; log: Logger; name: string; owner: string }) => Service;

/**
 * Starts the real service from an account as the config file has it, with pacing lifted. Replicas take turns at the
 * port in `webhooks`, where the account's path is WEBHOOK_PATH.
 */
export function accountStarter<Type extends AccountType>(
  create: CreateChannel<Type>,
  keys: { type: Type; [key: string]: unknown },
  webhooks: { port?: number; public_url?: string } = {},
): StartChannel {
  const pacing = { per_second: 0, per_chat_per_minute: 0, per_group_per_minute: 0 };
  return (options) => {
    const file = {
      model_list: [{ model_name: "main", model: "ollama/none" }],
      channels: { [options.name]: { pacing, ...keys } },
      webhooks: { port: 0, ...webhooks },
    };
    const config = parseConfig(JSON.stringify(file), { file: "config.json", home: "/none", env: {} });
    const account = config.channels[options.name] as AccountOf<Type>;
    return hostAccount(create, { ...options, account, webhooks: config.webhooks, hideInLogs: () => undefined });
  };
}

const ACCOUNT = "tested";
export const WEBHOOK_PATH = `/webhooks/${ACCOUNT}`;

/** Plays the router and the dispatcher for one account, over real NATS. */
export interface ChannelRig {
  account: string;
  nats: TestNats;
  bus: Bus;
  logLines: string[];
  /** What has reached the router, confirmed or not. */
  received: Envelope[];
  texts(): string[];
  /** What the channel has stored. */
  state: Map<string, string>;
  /** The router confirms nothing until the returned function is called. */
  holdRouter(): () => void;
  startReplica(): Promise<Service>;
  /** Starts a replica and waits until it receives. */
  start(): Promise<Service>;
  /** Sends `text` under a new key, with the chat's newest reply handle. */
  deliver(chat: Chat, text: string, overrides?: Partial<Delivery>): Promise<DeliveryResult>;
  /** Likewise, with the text as the caption. */
  deliverFile(chat: Chat, file: TestFile, caption?: string, overrides?: Partial<Delivery>): Promise<DeliveryResult>;
  /** The content from `offset` on, or the answer that came instead. */
  download(chat: Chat, attachment: Attachment, maxBytes: number, offset?: number): Promise<Buffer | DownloadResponse>;
}

export type TestFile = Omit<FileFacts, "bytes"> & { content: Buffer };

export async function startChannelRig(startChannel: StartChannel, login?: string): Promise<ChannelRig> {
  const account = ACCOUNT;
  const nats = await startNats();
  const bus = await nats.connect();
  const { log, lines } = testLogger();
  const received: Envelope[] = [];
  let commit = Promise.resolve();
  let serial = 0;

  const router = bus.consume(inbound, 256, (envelope) => {
    received.push(envelope);
    return commit;
  });
  // A held router never ends, so it is not waited for.
  onTestFinished(() => void router.stop());

  const state = new Map<string, string>();
  bus.serve(channelStates, async ({ key, value }) => {
    if (value === null) state.delete(key);
    else if (value !== undefined) state.set(key, value);
    return { value: state.get(key) };
  });
  bus.serve(channelLogins, async () => ({ value: login }));

  function deliveryOf(chat: Chat, text: string, overrides: Partial<Delivery> | undefined): Delivery {
    const isHere = ({ route, handle }: Envelope): unknown =>
      handle && chatKey(account, route.chat) === chatKey(account, chat);
    const newest = received.findLast(isHere)?.handle;
    const handle = newest && newest.expiresAt > Date.now() ? newest.value : undefined;
    return { key: `key-${serial++}`, chat, chunk: { text, plain: text }, handle, ...overrides };
  }

  async function startReplica(own?: Bus): Promise<Service> {
    const service = startChannel({
      bus: own ?? (await nats.connect()),
      log,
      name: account,
      owner: `replica-${serial++}`,
    });
    onTestFinished(() => service.stop());
    return service;
  }

  async function ask<Message, Response extends { status: string }>(
    endpoint: Endpoint<Message, Response>,
    message: Message,
  ): Promise<Response> {
    const patience = { silenceMs: 10_000, signal: AbortSignal.timeout(60_000) };
    return (await persist(bus, endpoint, message, patience)) ?? expect.unreachable("The channel does not answer");
  }

  return {
    account,
    nats,
    bus,
    logLines: lines,
    received,
    state,
    // The bus resends what is not confirmed soon enough, which a busy machine can bring about.
    texts: () => [
      ...new Map(received.map((each) => [`${each.route.chat.id} ${each.messageId}`, textOf(each)])).values(),
    ],
    holdRouter() {
      const { promise, resolve } = Promise.withResolvers<void>();
      commit = promise;
      return resolve;
    },
    startReplica,
    async start() {
      const own = await nats.connect();
      const service = await startReplica(own);
      await expect.poll(() => service.health?.().state).toBe("ok");
      // After a round trip on that connection, the server has its subscriptions too.
      await own.backlog(inbound);
      return service;
    },
    deliver(chat, text, overrides) {
      const delivery = deliveryOf(chat, text, overrides);
      return bus.request(deliveries(account, chat.id), delivery, DELIVERY_DEADLINE_MS);
    },
    async deliverFile(chat, { content, ...facts }, text = "", overrides = {}) {
      const [id, endpoint] = [randomUUID(), uploads(account, chat.id)];
      const delivery = deliveryOf(chat, text, overrides);
      let response = await ask(endpoint, { type: "open", id, delivery, file: { ...facts, bytes: content.length } });
      for (let offset = 0; response.status === "ready" && offset < content.length; offset += PIECE_BYTES) {
        response = await ask(endpoint, { type: "piece", id, offset, base64: pieceAt(content, offset) });
      }
      if (response.status === "ready") response = await ask(endpoint, { type: "send", id });
      return response.status === "ended" ? response.result : expect.unreachable(`The upload is ${response.status}`);
    },
    async download(chat, attachment, maxBytes, from = 0) {
      const pieces: string[] = [];
      for (let offset = from; ; offset += PIECE_BYTES) {
        const response = await ask(downloads(account, chat.id), { chat, attachment, maxBytes, offset });
        if (response.status !== "piece") return response;
        pieces.push(response.base64);
        if (offset + PIECE_BYTES >= response.bytes) return Buffer.from(pieces.join(""), "base64");
      }
    },
  };
}

function textOf(envelope: Envelope): string {
  return envelope.parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
}

/** Tries again, as a dispatcher does, for as long as the channel says that nothing was sent. */
export async function retried(deliver: () => Promise<DeliveryResult>): Promise<DeliveryResult> {
  let result: DeliveryResult | undefined;
  const attempt = async (): Promise<string> => {
    result = await deliver();
    return result.outcome;
  };
  await expect.poll(attempt).not.toBe("retry");
  return result ?? expect.unreachable();
}

/** Fails the test unless the delivery was sent. */
export async function sentId(delivering: Promise<DeliveryResult>): Promise<string> {
  const result = await delivering;
  if (result.outcome !== "sent") expect.unreachable(`The outcome was ${result.outcome}: ${result.reason}`);
  return result.messageId;
}
