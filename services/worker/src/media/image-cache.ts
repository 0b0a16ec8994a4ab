import type { StoredImage } from "@picofleet/protocol";
import { outlastOutage, readBlob } from "@picofleet/store";
import { LRUCache } from "lru-cache";
import type { StepScope } from "../turn/step-scope.ts";

const MAX_CHARACTERS = 16_000_000;
const IDLE_MS = 300_000;

/** Every request of a chat holds its images again. */
export class ImageCache {
  readonly #images = new LRUCache<string, string>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: (base64) => base64.length,
    ttl: IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });

  clear(): void {
    this.#images.clear();
  }

  /** As Base64, by blob. One that is gone is left out. */
  async load({ store, log, session, signal }: StepScope, images: StoredImage[]): Promise<Map<string, string>> {
    const loaded = new Map<string, string>();
    for (const { blob } of images) {
      const read = (): Promise<string> => store.transaction((tx) => readBlob(tx, session.id, blob));
      const base64 = this.#images.get(blob) ?? (await outlastOutage(read, log, signal));
      if (!base64) continue;
      this.#images.set(blob, base64);
      loaded.set(blob, base64);
    }
    return loaded;
  }
}
