// The database says how a turn stands. The bus only brings its text early, and says when to look.
import type { Server, Socket } from "node:net";
import {
  API_ACCOUNT,
  type CompletionProgress,
  type CompletionResult,
  completionProgress,
  type Envelope,
  inbound,
  messageOf,
  noSignals,
  pause,
} from "@picofleet/protocol";
import { StoreUnavailableError } from "@picofleet/store";
import { type Completion, findCompletion, START_WITHIN_MS, stopCompletion } from "@picofleet/store/console/completions";
import type { Context } from "../route.ts";
import { type Ticket, TURN_DEADLINE_MS } from "./admit.ts";
import { V1Error } from "./errors.ts";

const LOOK_MS = 1000;
/** No reply is ever sent on this account. */
const ABILITIES = { maxLength: 64, lengthUnit: "utf16", markup: "markdown", media: true, threads: false } as const;

export interface Watcher {
  onText(piece: Extract<CompletionProgress, { type: "text" }>): void;
  onAsking(): void;
}

/** Submits the request, which a router takes only once, and waits for its end. Rejects when the client has gone. */
export async function follow(context: Context, ticket: Ticket, watcher?: Watcher): Promise<CompletionResult> {
  const { store, live, http } = context;
  const { bus } = live();
  const { closed, request } = http();
  const { server } = request.raw.socket as Socket & { server: Server };
  const { id } = ticket;
  let news = new AbortController();
  const subscription = bus.subscribe(completionProgress(id), (progress) =>
    progress.type === "text" ? watcher?.onText(progress) : news.abort(),
  );
  try {
    const deadline = performance.now() + TURN_DEADLINE_MS;
    await submit(context, id);
    for (let state: Completion["state"] | undefined; performance.now() < deadline; ) {
      closed.throwIfAborted();
      news = new AbortController();
      const found = await store.transaction((tx) => findCompletion(tx, id)).catch(unlessOutage);
      if (found === undefined) throw new V1Error(410, "erased", "This request was erased, with the rest of your data.");
      if (found?.result) return found.result;
      if (found?.state === "asking" && state !== "asking") watcher?.onAsking();
      state = found?.state ?? state;
      await pause(LOOK_MS, AbortSignal.any([news.signal, closed]));
    }
    throw new V1Error(504, "timeout", "The turn has taken an hour, and was stopped. Ask for less at a time.");
  } catch (error) {
    // A console that shuts down closes its connections, and their clients will ask the next one.
    const isAwaited = ticket.hasKey || ticket.joined || !server.listening;
    if (!closed.aborted || !isAwaited) await stop(context, id);
    throw error;
  } finally {
    await subscription.stop();
  }
}

async function submit({ caller, live, http }: Context, messageId: string): Promise<void> {
  const envelope: Envelope = {
    route: { account: API_ACCOUNT, chat: { kind: "direct", id: caller.id }, abilities: ABILITIES },
    sender: { id: caller.id, name: caller.name },
    messageId,
    sentAt: Date.now(),
    parts: [{ type: "text", text: "" }],
  };
  const timeout = AbortSignal.timeout(START_WITHIN_MS);
  try {
    await live().bus.submit(inbound, envelope, AbortSignal.any([http().closed, timeout]));
  } catch (error) {
    if (!timeout.aborted) throw error;
    throw new V1Error(503, "unavailable", 'No router has answered for a minute. "picofleet status" may say why.', {
      retryAfterSeconds: 5,
    });
  }
}

function unlessOutage(error: unknown): null {
  if (error instanceof StoreUnavailableError) return null;
  throw error;
}

async function stop({ store, publish, log }: Context, id: string): Promise<void> {
  const signals = noSignals();
  await store
    .transaction((tx) => stopCompletion(tx, id, signals))
    .then(
      () => publish(signals),
      (error: unknown) => log.warn({ session: id }, `Cannot stop a turn that nobody waits for: ${messageOf(error)}`),
    );
}
