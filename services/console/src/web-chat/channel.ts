// Takes what dispatchers and workers send to the account `web`. Any replica may get any request, any number of times.
import { hash } from "node:crypto";
import {
  type Delivery,
  type DeliveryResult,
  type DownloadRequest,
  type DownloadResponse,
  messageOf,
  type ReplyFile,
  type UploadRequest,
  type UploadResponse,
  webChanges,
  webRoute,
} from "@picofleet/protocol";
import { draftBlobPiece, findSubagent, lockSessionById, readBlobPiece, type Transaction } from "@picofleet/store";
import { findUnsentReply, hasWebMessage, saveWebPreview, type WebPreview } from "@picofleet/store/console/web-chat";
import { addWebFile, findWebFile, type WebFile } from "@picofleet/store/console/web-chat-files";
import { findCreator } from "@picofleet/store/jobs";
import type { ConsoleOptions } from "../index.ts";
import { addMessage, lockChat, QUIET, topicIn } from "./chat.ts";
import { imageTypeOf, piecesOf } from "./files.ts";

/** Open pages hear every preview. The database gets one this often, for a page that opens later. */
const SAVE_PREVIEW_MS = 750;

export class WebChannel {
  readonly #options: ConsoleOptions;
  /** By session. */
  readonly #unsaved = new Map<string, { preview: WebPreview; timer: NodeJS.Timeout }>();

  constructor(options: ConsoleOptions) {
    this.#options = options;
  }

  async take(delivery: Delivery): Promise<DeliveryResult> {
    const { key = "preview", step, chat, chunk, settles } = delivery;
    if (step) this.#notePreview(chat.id, step.session, { position: step.position, text: chunk.text });
    const isKept = !step && !settles?.messageIds[0]?.startsWith(QUIET);
    return isKept ? this.#attempt(delivery, () => this.#store(delivery)) : { outcome: "sent", messageId: key };
  }

  /** The file is in the database already, so the dispatcher's offer is all that it takes. */
  async takeFile(request: UploadRequest): Promise<UploadResponse> {
    if (request.type !== "open") return { status: "lost" };
    const { delivery } = request;
    const result = await this.#attempt(delivery, async () => {
      const place = await this.#options.store.transaction((tx) => this.#placeOf(tx, delivery));
      if (place?.file) await this.#store(delivery, [await this.#copy(place, place.file)]);
    });
    return { status: "ended", result };
  }

  async giveFile({ chat, attachment: { handle }, maxBytes, offset }: DownloadRequest): Promise<DownloadResponse> {
    return this.#options.store
      .transaction(async (tx): Promise<DownloadResponse> => {
        const found = await findWebFile(tx, chat.id, handle);
        const base64 = found && (await readBlobPiece(tx, handle, offset));
        if (!found || base64 === undefined) return { status: "refused", reason: "The file has been deleted" };
        const { bytes } = found.file;
        return bytes > maxBytes ? { status: "too-large", maxBytes } : { status: "piece", bytes, base64 };
      })
      .catch((error: unknown) => ({ status: "retry", reason: messageOf(error) }));
  }

  close(): void {
    for (const { timer } of this.#unsaved.values()) clearTimeout(timer);
  }

  async #attempt({ key = "", chat }: Delivery, work: () => Promise<void>): Promise<DeliveryResult> {
    try {
      await work();
    } catch (error) {
      return { outcome: "retry", reason: messageOf(error) };
    }
    this.#options.bus.publish(webChanges(chat.id), {});
    return { outcome: "sent", messageId: key };
  }

  #store(delivery: Delivery, files?: WebFile[]): Promise<void> {
    const { chunk, buttons, approval, settles, key = "" } = delivery;
    const continues = !key.endsWith("-0");
    const content = { text: chunk.text, files, buttons, approval, failed: settles?.failed, continues };
    return this.#options.store.transaction(async (tx) => {
      const place = await this.#placeOf(tx, delivery);
      if (!place) return;
      const { personId, sessionId } = place;
      await addMessage(tx, { personId, sessionId, key }, { from: "assistant", ...content });
    });
  }

  /**
   * The topic that the reply comes from, or for one from elsewhere, such as a reminder, the current one. Undefined if
   * it is stored already or has left the outbox, so that a replica which is late cannot bring back what was erased.
   * Likewise for a person who has been merged into another, and so has no identity left.
   */
  async #placeOf(tx: Transaction, { chat, key = "", outboxId = 0 }: Delivery): Promise<Place | undefined> {
    const person = await findCreator(tx, chat.id);
    const unsent = await findUnsentReply(tx, webRoute(chat.id), outboxId);
    if (!person || !unsent) return undefined;
    const locked = await lockChat(tx, this.#options.config, { id: chat.id, ...person });
    if (await hasWebMessage(tx, chat.id, key)) return undefined;
    const subagent = unsent.sessionId ? await findSubagent(tx, unsent.sessionId) : undefined;
    const { sessionId } = topicIn(locked, subagent?.ancestors.at(-1) ?? unsent.sessionId) ?? locked.current;
    return { personId: chat.id, sessionId, key, file: unsent.reply.file };
  }

  /** The reply's own blob is deleted with it. */
  async #copy({ personId, sessionId, key }: Place, { blob, name, bytes }: ReplyFile): Promise<WebFile> {
    const { store } = this.#options;
    const file: WebFile = { id: hash("sha256", blob + key).slice(0, 32), name, bytes };
    for await (const piece of piecesOf(store, blob, bytes)) {
      await store.transaction(async (tx) => {
        if (piece.offset === 0) {
          file.imageType = imageTypeOf(Buffer.from(piece.base64, "base64"));
          await addWebFile(tx, personId, sessionId, file);
        }
        await draftBlobPiece(tx, { sessionId, id: file.id, ...piece });
      });
    }
    return file;
  }

  #notePreview(personId: string, sessionId: string, preview: WebPreview): void {
    const timer =
      this.#unsaved.get(sessionId)?.timer ??
      setTimeout(() => void this.#savePreview(personId, sessionId), SAVE_PREVIEW_MS);
    this.#unsaved.set(sessionId, { preview, timer });
  }

  async #savePreview(personId: string, sessionId: string): Promise<void> {
    const { store, bus, log } = this.#options;
    const preview = this.#unsaved.get(sessionId)?.preview;
    this.#unsaved.delete(sessionId);
    await store
      .transaction(
        async (tx) => preview && (await lockSessionById(tx, sessionId)) && saveWebPreview(tx, sessionId, preview),
      )
      .catch((error: unknown) => log.debug(`Cannot store a preview: ${messageOf(error)}`));
    bus.publish(webChanges(personId), {});
  }
}

interface Place {
  personId: string;
  sessionId: string;
  key: string;
  file: ReplyFile | undefined;
}
