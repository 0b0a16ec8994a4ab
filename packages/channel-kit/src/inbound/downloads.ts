import { once } from "node:events";
import {
  chatKey,
  type DownloadRequest,
  type DownloadResponse,
  FILE_HOLD_MS,
  FileSlots,
  PIECE_BYTES,
  pieceAt,
  SMALL_FILE_BYTES,
  transferMs,
  unlessAborted,
  waitAtMost,
} from "@picofleet/protocol";
import { type Channel, ChannelError, FileTooLarge } from "../channel.ts";
import { Errands } from "../errands.ts";

interface Download {
  handle: string;
  outcome?: Buffer | DownloadResponse;
  settled: Promise<void>;
}

/** Fetches a chat's file when a worker asks, and keeps it until its last piece has been asked for. */
export class Downloads {
  readonly #account: string;
  readonly #channel: Channel;
  readonly #slots = new FileSlots();
  /** By chat, which has one worker at a time. So a stopped turn's download gives way to the next turn's. */
  readonly #errands = new Errands<Download>();

  constructor(account: string, channel: Channel) {
    this.#account = account;
    this.#channel = channel;
  }

  /** A request for a later piece starts the download too, since the earlier ones may have come from another process. */
  async answer(request: DownloadRequest): Promise<DownloadResponse> {
    const { attachment, offset } = request;
    const chat = chatKey(this.#account, request.chat);
    let download = this.#errands.find(chat);
    if (download?.handle !== attachment.handle) {
      download = this.#errands.begin(chat, (ended) => this.#start(chat, request, ended));
    }
    if (!download.outcome) await waitAtMost(FILE_HOLD_MS, download.settled);
    const { outcome } = download;
    if (!outcome || this.#errands.find(chat) !== download) return { status: "waiting" };
    if (!Buffer.isBuffer(outcome) || offset + PIECE_BYTES >= outcome.length) this.#errands.end(chat);
    return Buffer.isBuffer(outcome)
      ? { status: "piece", bytes: outcome.length, base64: pieceAt(outcome, offset) }
      : outcome;
  }

  abandon(): void {
    this.#errands.endAll();
  }

  #start(chat: string, { attachment, maxBytes }: DownloadRequest, ended: AbortSignal): Download {
    const { handle, bytes = 0 } = attachment;
    const settled = Promise.withResolvers<void>();
    const download: Download = { handle, settled: settled.promise };
    const settle = (outcome: Download["outcome"]): void => {
      download.outcome = outcome;
      settled.resolve();
    };
    const fetchAndKeep = (limit: number): Promise<void> =>
      this.#slots.use(chat, limit, ended, async () => {
        settle(await this.#fetch(handle, limit, ended));
        if (!ended.aborted) await once(ended, "abort");
      });

    // The claimed size only chooses the line. A file that outgrows the quick one starts again in the other.
    const firstLimit = bytes <= SMALL_FILE_BYTES ? Math.min(SMALL_FILE_BYTES, maxBytes) : maxBytes;
    fetchAndKeep(firstLimit)
      .catch((error: unknown) => {
        if (!(error instanceof FileTooLarge && error.maxBytes === firstLimit && firstLimit < maxBytes)) throw error;
        return fetchAndKeep(maxBytes);
      })
      .catch((error: unknown) => settle(failed(ChannelError.from(error))));
    return download;
  }

  async #fetch(handle: string, maxBytes: number, ended: AbortSignal): Promise<Buffer> {
    if (!this.#channel.download) throw new ChannelError("refused", "This channel cannot download files");
    const late = new AbortController();
    const giveUp = (): void => late.abort(new ChannelError("unanswered", "The download took too long"));
    const deadline = setTimeout(giveUp, transferMs(maxBytes));
    const signal = AbortSignal.any([ended, late.signal]);
    try {
      const content = await unlessAborted(this.#channel.download(handle, maxBytes, signal), signal);
      if (content.length > maxBytes) throw new FileTooLarge(maxBytes);
      return content;
    } finally {
      clearTimeout(deadline);
    }
  }
}

function failed(error: ChannelError): DownloadResponse {
  if (error instanceof FileTooLarge) return { status: "too-large", maxBytes: error.maxBytes };
  const { kind, message: reason, retryAfterMs: afterMs } = error;
  const mayPass = ["unavailable", "unanswered", "rate-limited", "misconfigured"].includes(kind);
  return mayPass ? { status: "retry", reason, afterMs } : { status: "refused", reason };
}
