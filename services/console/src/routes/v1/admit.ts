// Decides whether a request is new, or a retry of one that may have had effects.
import { hash, randomUUID } from "node:crypto";
import { type CompletionRequest, PIECE_BYTES, pieceAt } from "@picofleet/protocol";
import { draftBlobPiece } from "@picofleet/store";
import { addCompletion, type Completion, lockCompletions } from "@picofleet/store/console/completions";
import type { Context } from "../route.ts";
import { V1Error } from "./errors.ts";
import type { Body, Upload } from "./read-request.ts";

export const TURN_DEADLINE_MS = 3_600_000;
const MAX_AT_ONCE = 16;
const KEEP_WITH_KEY_MS = 24 * 3_600_000;
/** OpenAI's SDKs wait ten minutes for a connection that has gone silent. */
const KEEP_MS = TURN_DEADLINE_MS + 15 * 60_000;

export interface Ticket {
  id: string;
  /** True if an earlier request started the turn. */
  joined: boolean;
  /** True if the turn goes on without its client, whose key says that it will ask again. */
  hasKey: boolean;
}

export async function admit(
  { store, caller, http }: Context,
  { stream, stream_options, ...body }: Body,
  { request, uploads }: { request: CompletionRequest; uploads: Upload[] },
): Promise<Ticket> {
  const { "idempotency-key": key, "x-stainless-retry-count": retries } = http().request.headers;
  const hasKey = Boolean(key);
  const digest = hash("sha256", JSON.stringify(body));
  const retry = { personId: caller.id, retryKey: key ? hash("sha256", `key ${key}`) : digest };
  const id = randomUUID().replaceAll("-", "");

  return store.transaction(async (tx): Promise<Ticket> => {
    const { open, latest } = await lockCompletions(tx, retry);
    if (latest && latest.digest !== digest)
      throw new V1Error(
        400,
        "idempotency_key_reused",
        "This Idempotency-Key came with another request. Use a new one.",
      );
    // Without a key, the same request is meant anew, unless OpenAI's SDK says that it is retrying.
    if (latest && (hasKey || Number(retries) > 0) && stands(latest, hasKey))
      return { id: latest.id, joined: true, hasKey };
    if (open >= MAX_AT_ONCE) {
      const message = `You have ${MAX_AT_ONCE} requests under way, which is the most. Wait for one to end.`;
      throw new V1Error(429, "rate_limit_exceeded", message, { retryAfterSeconds: 2 });
    }
    await addCompletion(tx, { ...retry, id, digest, keepMs: hasKey ? KEEP_WITH_KEY_MS : KEEP_MS }, request);
    // As drafts they go with the turn's session, or by themselves if it never starts.
    for (const { attachment, content } of uploads) {
      for (let offset = 0; offset < content.length; offset += PIECE_BYTES)
        await draftBlobPiece(tx, { sessionId: id, id: attachment.handle, offset, base64: pieceAt(content, offset) });
    }
    return { id, joined: false, hasKey };
  });
}

/** Whether a retry gets what became of this try. One that did nothing is made again. */
function stands({ result }: Completion, hasKey: boolean): boolean {
  return !result || result.usedTools || (hasKey && result.outcome === "answered");
}
