import { createHash, hash } from "node:crypto";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { type FilePiece, persist, piecesOf } from "@picofleet/bus";
import {
  type Attachment,
  backoffMs,
  describeSize,
  downloads,
  type Endpoint,
  MEGABYTE,
  PIECE_BYTES,
  pause,
  pieceAt,
  Refusal,
  scopeFiles,
} from "@picofleet/protocol";
import { readBlob } from "@picofleet/store";
import { readStore } from "../turn/read-store.ts";
import type { StepScope } from "../turn/step-scope.ts";

/** For all of a file's way, the wait behind other large files included. */
const DEADLINE_MINUTES = 15;
/** Long enough for a channel or an executor to be restarted or moved. */
const SILENCE_MS = 60_000;
const MAX_ATTEMPTS = 4;
const LONGEST_RETRY_MS = 30_000;

type Ask = <Message, Response extends { status: string }>(
  endpoint: Endpoint<Message, Response>,
  message: Message,
) => Promise<Exclude<Response, { status: "waiting" }>>;

/** Asks on behalf of one file. `failure` begins the `Refusal` for when `who` is silent, or the time is up. */
function asker({ bus, signal: stopped }: StepScope, who: string, failure: string): Ask {
  const signal = AbortSignal.any([stopped, AbortSignal.timeout(DEADLINE_MINUTES * 60_000)]);
  return async (endpoint, message) => {
    const response = await persist(bus, endpoint, message, { silenceMs: SILENCE_MS, signal }).catch((error) => {
      if (stopped.aborted || !signal.aborted) throw error;
      throw new Refusal(`${failure} within ${DEADLINE_MINUTES} minutes. Try again later, or with a smaller file.`);
    });
    if (response) return response;
    throw new Refusal(`${failure}: ${who} is not responding. Try again later. "picofleet status" may say why.`);
  };
}

/** Gets the content from the channel. Throws a `Refusal` if it is too large, gone, or cannot be had now. */
export async function downloadAttachment(scope: StepScope, attachment: Attachment): Promise<Buffer> {
  const { account, chat } = scope.session.route;
  const maxBytes = scope.config.media.max_mb * MEGABYTE;
  const { kind, handle, bytes: claimed = 0 } = attachment;
  if (!handle) throw new Refusal(`I cannot open this ${kind}. Send it as text, a photo or a file.`);
  if (claimed > maxBytes) throw tooLarge(maxBytes, claimed);
  if (scope.session.side?.completion)
    return Buffer.from(await readStore(scope, (tx) => readBlob(tx, scope.session.id, handle)), "base64");

  const failure = "I could not download the file";
  const ask = asker(scope, `the channel "${account}"`, failure);
  const request = { chat, attachment: { handle, bytes: claimed }, maxBytes };
  let content: Buffer | undefined;
  for (let offset = 0, failures = 0; !content || offset < content.length; ) {
    const response = await ask(downloads(account, chat.id), { ...request, offset });
    if (response.status === "piece") {
      if (response.bytes > maxBytes) throw tooLarge(maxBytes);
      content ??= Buffer.alloc(response.bytes);
      if (response.bytes !== content.length) throw new Refusal(`${failure}: it changed meanwhile. Send it again.`);
      content.write(response.base64, offset, "base64");
      offset += PIECE_BYTES;
    } else if (response.status === "too-large") {
      if (response.maxBytes >= maxBytes) throw tooLarge(maxBytes);
      const limit = describeSize(response.maxBytes);
      throw new Refusal(`This chat app lets me download files of up to ${limit}. Send a smaller one, or a link.`);
    } else {
      const waitMs = response.status === "retry" ? (response.afterMs ?? backoffMs(failures, 250, 2000)) : Infinity;
      if (++failures >= MAX_ATTEMPTS || waitMs > LONGEST_RETRY_MS) {
        scope.log.warn({ account, chat: chat.id }, `Cannot download a file: ${response.reason}`);
        const cause = response.status === "retry" ? "is not giving it out just now" : "no longer has it";
        throw new Refusal(`${failure}: the chat app ${cause}. Send it again.`);
      }
      await pause(waitMs, scope.signal);
    }
  }
  return content;
}

/** Saves it in the scope's folder, and gives the path as tools take it. Throws a `Refusal` if that fails. */
export async function saveAttachment(scope: StepScope, name: string, content: Buffer): Promise<string> {
  const { session, config } = scope;
  const maxBytes = config.media.max_mb * MEGABYTE;
  if (content.length > maxBytes) throw tooLarge(maxBytes, content.length);

  const failure = "I could not save the file";
  const ask = asker(scope, "the tool executor", failure);
  const sha256 = await digestOf(content);
  const draft = hash("sha256", session.id + sha256).slice(0, 16);
  const file = { type: "save" as const, scope: session.scopeId, draft, name, sha256, bytes: content.length };
  for (let offset = 0, failures = 0; failures < MAX_ATTEMPTS; ) {
    const response = await ask(scopeFiles(session.shard), { ...file, offset, base64: pieceAt(content, offset) });
    if (response.status === "saved") return response.path;
    if (response.status === "refused") throw new Refusal(`${failure}. ${response.reason}`);
    offset += PIECE_BYTES;
    if (response.status !== "ready" || offset >= content.length) [offset, failures] = [0, failures + 1];
  }
  throw new Refusal(`${failure}: a running command keeps changing the inbox folder. Send it again when that ends.`);
}

/** The pieces of a file in the scope's folder, as Base64. Throws a `Refusal` that is worded for the model. */
export async function* readScopeFile(scope: StepScope, path: string, maxBytes: number): AsyncGenerator<FilePiece> {
  const { scopeId, shard } = scope.session;
  const ask = asker(scope, "the tool executor", `Could not read ${path}`);
  const read = (offset: number) => ask(scopeFiles(shard), { type: "read", scope: scopeId, path, offset });
  for await (const piece of piecesOf(path, read)) {
    const { bytes } = piece;
    if (bytes === 0) throw new Refusal(`${path} is empty.`);
    if (bytes > maxBytes) {
      const sizes = `${describeSize(bytes)}, and the limit is ${describeSize(maxBytes)}`;
      throw new Refusal(`${path} is ${sizes}. Compress or split it.`);
    }
    yield piece;
  }
}

/** In pieces: all at once it would hold other chats up, and off the main thread it would be copied. */
async function digestOf(content: Buffer): Promise<string> {
  const digest = createHash("sha256");
  for (let offset = 0; offset < content.length; offset += PIECE_BYTES) {
    digest.update(content.subarray(offset, offset + PIECE_BYTES));
    await letOthersRun();
  }
  return digest.digest("hex");
}

function tooLarge(maxBytes: number, bytes?: number): Refusal {
  const size = bytes === undefined ? "too large" : describeSize(bytes);
  const cure = "Send a smaller one, or ask whoever runs this assistant about media.max_mb.";
  return new Refusal(`The file is ${size}, and I take files of up to ${describeSize(maxBytes)}. ${cure}`);
}
