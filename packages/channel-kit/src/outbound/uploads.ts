import { once } from "node:events";
import {
  type Delivery,
  type DeliveryResult,
  describeSize,
  FILE_HOLD_MS,
  type FileFacts,
  FileSlots,
  type UploadRequest,
  type UploadResponse,
  waitAtMost,
} from "@picofleet/protocol";
import { Errands } from "../errands.ts";

export type WholeFile = FileFacts & { content: Buffer };
/** Never rejects. */
type Send = (delivery: Delivery, file: WholeFile) => Promise<DeliveryResult>;

interface Upload {
  delivery: Delivery;
  file: FileFacts;
  /** Resolves once there is room for the content. */
  admitted: Promise<void>;
  /** From then until the send starts. */
  content?: Buffer;
  received: number;
  sending?: Promise<void>;
  result?: DeliveryResult;
  /** Gives the room back. */
  release(): void;
}

/** Puts files together from a dispatcher's pieces, sends each once, and keeps the outcome until it is asked for. */
export class Uploads {
  readonly #maxBytes: number;
  readonly #slots = new FileSlots();
  readonly #errands = new Errands<Upload>();

  /** `maxBytes` is 0 for a channel that sends no files. */
  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  async answer(request: UploadRequest, send: Send): Promise<UploadResponse> {
    if (request.type === "open") return this.#open(request);
    const upload = this.#errands.find(request.id);
    if (!upload) return { status: "lost" };
    const { content } = upload;
    if (request.type === "piece") {
      const { offset, base64 } = request;
      if (!content || offset > upload.received) return { status: "lost" };
      upload.received = Math.max(upload.received, offset + content.write(base64, offset, "base64"));
      return { status: "ready" };
    }

    if (content && upload.received === content.length) {
      upload.content = undefined;
      upload.sending = send(upload.delivery, { ...upload.file, content }).then((result) => {
        upload.result = result;
        upload.release();
      });
    }
    if (!upload.sending) return { status: "lost" };
    await waitAtMost(FILE_HOLD_MS, upload.sending);
    return upload.result ? { status: "ended", result: upload.result } : { status: "waiting" };
  }

  abandon(): void {
    this.#errands.endAll();
  }

  async #open({ id, delivery, file }: UploadRequest & { type: "open" }): Promise<UploadResponse> {
    if (file.bytes > this.#maxBytes) {
      const reason = this.#maxBytes
        ? `This channel sends files of up to ${describeSize(this.#maxBytes)}`
        : "This channel cannot send files";
      return { status: "ended", result: { outcome: "refused", reason } };
    }
    const upload = this.#errands.find(id) ?? this.#errands.begin(id, (ended) => this.#start(delivery, file, ended));
    await waitAtMost(FILE_HOLD_MS, upload.admitted);
    return { status: upload.content ? "ready" : "waiting" };
  }

  #start(delivery: Delivery, file: FileFacts, ended: AbortSignal): Upload {
    const [admitted, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const upload: Upload = { delivery, file, admitted: admitted.promise, received: 0, release: released.resolve };
    this.#slots
      .use(delivery.chat.id, file.bytes, ended, async () => {
        upload.content = Buffer.alloc(file.bytes);
        admitted.resolve();
        if (!ended.aborted) await Promise.race([released.promise, once(ended, "abort")]);
        // A send goes on without its dispatcher, and needs the room until it ends.
        await upload.sending;
      })
      // The dispatcher left during the wait.
      .catch(() => undefined);
    return upload;
  }
}
