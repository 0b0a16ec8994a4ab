import type { Bus } from "@picofleet/bus";
import {
  type Chunk,
  type Delivery,
  type DeliveryResult,
  messageOf,
  outbound,
  TERMINAL_ACCOUNT,
  type TurnStep,
  unquoted,
  WEB_ACCOUNT,
} from "@picofleet/protocol";
import {
  addNote,
  type ClaimedReply,
  changeRecords,
  claimReply,
  outlastOutage,
  RENEW_MS,
  releaseReply,
  removeReply,
  renewReply,
  type Store,
  type Transaction,
} from "@picofleet/store";
import type { Logger, Span, Telemetry } from "@picofleet/telemetry";
import { handOver } from "./hand-over.ts";
import { handOverFile } from "./hand-over-file.ts";
import { withLoginLink } from "./login-link.ts";
import { render } from "./render.ts";
import { judge, type Verdict } from "./verdict.ts";

/** The sweeper is a second or two late, which matters only for waits as short as this. */
const LONGEST_OWN_WAIT_MS = 60_000;
/** Of the thousands that a day of trying makes, a timeline shows the first few and the last. */
const RECORDED_FAILURES = 3;

export interface DrainContext {
  bus: Bus;
  store: Store;
  log: Logger;
  telemetry: Telemetry;
  owner: string;
  stopping: AbortSignal;
}

/** Sends a chat's due replies, oldest first. Each chunk's attempt is committed before it, and its outcome after. */
export async function drainChat(context: DrainContext, chat: string): Promise<void> {
  const { bus, store, telemetry, owner, stopping } = context;
  let rendered: { id: number; chunks: Chunk[] } | undefined;

  while (!stopping.aborted) {
    // A transaction of its own: a reply that was added while the last one was held is then sure to be seen.
    const row = await store.transaction((tx) => claimReply(tx, chat, owner), "attempt");
    if (!row) return;
    if (rendered?.id !== row.id) rendered = { id: row.id, chunks: await chunksOf(context, row) };

    const { chunks } = rendered;
    const attributes = { "gen_ai.conversation.id": row.sessionId ?? undefined, "picofleet.chunk": row.nextChunk };
    const verdict = await telemetry.tracer.span(
      "deliver",
      { parent: row.reply.trace, kind: "producer", attributes },
      (span) => attempt(context, row, chunks, span),
    );
    if (verdict.type === "continue" && verdict.inMs > 0) {
      if (verdict.inMs > LONGEST_OWN_WAIT_MS) return;
      setTimeout(() => bus.publish(outbound, { key: chat }), verdict.inMs + 2).unref();
      return;
    }
  }
}

/** None if rendering fails. That makes a dead letter of the reply, which would otherwise hold its chat up for good. */
async function chunksOf({ store, log }: DrainContext, { id, reply }: ClaimedReply): Promise<Chunk[]> {
  const linked = await withLoginLink(store, reply);
  try {
    return render(linked);
  } catch (err) {
    log.error({ err, reply: id }, "Cannot render a reply");
    return [];
  }
}

async function attempt(context: DrainContext, row: ClaimedReply, chunks: Chunk[], span: Span): Promise<Verdict> {
  const { store, log, telemetry, stopping } = context;
  const { account, chat } = row.reply.route;
  const at = Date.now();
  const result = await sendNextChunk(context, row, chunks, span.trace);
  const send = describeSend(row, result, at);
  telemetry.metrics.record("deliveries_total", { account, outcome: result.outcome }, 1);
  if (result.outcome !== "sent") span.fail(result.outcome);
  const verdict = judge(row, result, chunks.length, row.claimedAt - row.createdAt);
  await outlastOutage(() => store.transaction((tx) => record(tx, row, verdict, send), "outcome"), log, stopping);

  const about = { reply: row.id, session: row.sessionId ?? undefined, account, chat: chat.id };
  if (verdict.type === "dead") {
    log.error(about, `A reply is now a dead letter (see "picofleet outbox"): ${verdict.error}`);
  } else if (verdict.type === "continue" && verdict.inMs > 0) {
    // A closed terminal is nothing out of the ordinary.
    const noteworthy = row.failures === 3 && account !== TERMINAL_ACCOUNT;
    log[noteworthy ? "warn" : "debug"](about, `A reply has to wait: ${verdict.error}`);
  }
  return verdict;
}

async function sendNextChunk(
  context: DrainContext,
  row: ClaimedReply,
  chunks: Chunk[],
  trace: string | undefined,
): Promise<DeliveryResult> {
  const { bus, store, log } = context;
  const { route, file } = row.reply;
  if (chunks.length === 0) return { outcome: "refused", reason: "The reply cannot be rendered. The log says why" };
  const chunk = chunks[row.nextChunk];
  if (!chunk) return { outcome: "refused", reason: "The reply no longer has that many chunks" };

  const renewal = setInterval(() => {
    store
      .transaction((tx) => renewReply(tx, row))
      .catch((error: unknown) => log.warn(`Cannot renew the lease on a reply: ${messageOf(error)}`));
  }, RENEW_MS);
  try {
    const delivery = { ...deliveryOf(row, chunk, chunks.length), trace };
    if (file && row.nextChunk === 0) return await handOverFile(context, route.account, delivery, file);
    return await handOver(bus, route.account, delivery);
  } finally {
    clearInterval(renewal);
  }
}

function deliveryOf(row: ClaimedReply, chunk: Chunk, chunkCount: number): Delivery {
  const { id, createdAt, nextChunk, unconfirmed, repeater, reply, handle } = row;
  const { account, chat, abilities } = reply.route;
  return {
    // The time keeps keys apart when a database is replaced and ids start again.
    key: `${createdAt.toString(36)}-${id.toString(36)}-${nextChunk}`,
    ...(unconfirmed > 1 && { repeater }),
    ...(account === WEB_ACCOUNT && { outboxId: id, approval: reply.approval }),
    chat,
    chunk,
    handle,
    ...(nextChunk === 0 && {
      edit: reply.previewId,
      replyTo: chat.kind === "group" ? reply.answers.at(-1) : undefined,
    }),
    ...(nextChunk === chunkCount - 1 && {
      settles: { messageIds: reply.answers, failed: reply.failed ?? false },
      buttons: abilities.buttons ? reply.buttons : undefined,
    }),
  };
}

function describeSend({ reply, failures }: ClaimedReply, result: DeliveryResult, at: number): TurnStep {
  const send: TurnStep = { type: "send", at, ms: Date.now() - at, count: failures + 1 };
  return result.outcome === "sent"
    ? send
    : { ...send, failure: result.outcome, reason: unquoted(result.reason, reply) };
}

async function record(tx: Transaction, row: ClaimedReply, verdict: Verdict, send: TurnStep): Promise<void> {
  const { records } = row.reply;
  if (verdict.type === "delivered") {
    if (await removeReply(tx, row)) await changeRecords(tx, records, { steps: [send], delivery: "sent" });
    return;
  }
  const dueInMs = verdict.type === "dead" ? null : verdict.inMs;
  const held = await releaseReply(tx, row, { ...verdict.state, dueInMs, error: verdict.error });
  if (held && verdict.type === "dead" && row.sessionId) {
    const { file } = row.reply;
    const what = file && row.nextChunk === 0 ? `the file ${JSON.stringify(file.name)}` : "an earlier reply";
    await addNote(tx, row.sessionId, `${what} could not be delivered, so the chat may not have seen it.`);
  }
  if (!held) return;
  if (verdict.type === "dead") {
    await changeRecords(tx, records, {
      steps: [{ ...send, reason: unquoted(verdict.error, row.reply) }],
      delivery: "dead",
    });
  } else if (!send.failure || row.failures < RECORDED_FAILURES) await changeRecords(tx, records, { steps: [send] });
}
