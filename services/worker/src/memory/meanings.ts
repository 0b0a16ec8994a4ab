// Search by meaning. A memory gets its vector in the same request as some later query, so saving waits for no model.
import { estimateTokens } from "@picofleet/agent";
import { entriesNamed } from "@picofleet/config";
import { EmbeddingModel, similarity } from "@picofleet/models/embeddings";
import { clip, messageOf, Refusal } from "@picofleet/protocol";
import { readVectors, type Shelf, type ShelvedMemory, saveVector } from "@picofleet/store/memory";
import { LRUCache } from "lru-cache";
import type { StepScope } from "../turn/step-scope.ts";

const MAX_TEXT_LENGTH = 2000;
const MAX_MATCHES = 10;
/** The texts in a request, which grow fewer while the server is too slow for them or refuses so many. */
const [FIRST_BATCH, LARGEST_BATCH] = [32, 128];
const REST_MS = 30_000;
const MAX_BYTES = 48_000_000;
const ENTRY_BYTES = 200;
const VECTORS_IN_A_READ = 500;

export interface Question {
  shelves: Shelf[];
  query: string;
  waitMs: number;
}

interface Item {
  shelf: string;
  memory: ShelvedMemory;
  vector: Int8Array | undefined;
}

export class Meanings {
  readonly #models: EmbeddingModel[];
  /** By shelf and digest. */
  readonly #vectors = new LRUCache<string, Int8Array>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ length }) => length + ENTRY_BYTES,
  });
  #batch = FIRST_BATCH;
  #restsUntil = 0;
  #failures = 0;

  constructor({ config, keys }: StepScope, name: string) {
    const entries = entriesNamed(config, name);
    // Vectors of two models cannot be compared.
    const alike = entries.filter(({ model }) => model === entries[0]?.model);
    this.#models = alike.map((entry) => new EmbeddingModel(entry, keys));
  }

  /** Closest first. Empty if the model fails, is slow, or is over somebody's budget. */
  async closest(scope: StepScope, { shelves, query, waitMs }: Question): Promise<ShelvedMemory[]> {
    const model = this.#models[this.#failures % this.#models.length];
    if (!model || !query.trim() || performance.now() < this.#restsUntil) return [];
    const items: Item[] = [];
    for (const shelf of shelves) items.push(...(await this.#itemsOf(scope, shelf, model.entry.model)));
    const asked = items.length > 0 ? await this.#embed(scope, model, query, items, waitMs) : undefined;
    if (!asked) return [];
    return items
      .map(({ memory, vector }) => ({ memory, cosine: vector ? similarity(asked, vector) : -1 }))
      .filter(({ cosine }) => cosine >= scope.config.memory.min_similarity)
      .sort((a, b) => b.cosine - a.cosine)
      .slice(0, MAX_MATCHES)
      .map(({ memory }) => memory);
  }

  /** Newest first, with the vectors that are cached or stored. */
  async #itemsOf({ store }: StepScope, { name: shelf, memories }: Shelf, model: string): Promise<Item[]> {
    const items = memories
      .filter(({ kind }) => kind !== "user")
      .map((memory): Item => ({ shelf, memory, vector: this.#vectors.get(shelf + memory.digest) }));
    const lacking = new Map(items.flatMap((item) => (item.vector ? [] : [[item.memory.digest, item] as const])));
    const digests = [...lacking.keys()];
    for (let from = 0; from < digests.length; from += VECTORS_IN_A_READ) {
      const some = digests.slice(from, from + VECTORS_IN_A_READ);
      for (const [digest, vector] of await store.transaction((tx) => readVectors(tx, { shelf, model }, some))) {
        this.#keep(lacking.get(digest), vector);
      }
    }
    return items.reverse();
  }

  /** Gives the query's vector, and fills in some of those that the items lack. */
  async #embed(
    { meter, store, log, signal }: StepScope,
    model: EmbeddingModel,
    query: string,
    items: Item[],
    waitMs: number,
  ): Promise<Int8Array | undefined> {
    const batch = items.filter(({ vector }) => !vector).slice(0, this.#batch - 1);
    const texts = [query, ...batch.map(({ memory }) => memory.text)].map((text) => clip(text, MAX_TEXT_LENGTH));
    const deadline = AbortSignal.any([signal, AbortSignal.timeout(waitMs)]);
    const embed = () => model.embed(texts, deadline);
    const answer = await meter
      .chargeInput(model.entry, estimateTokens(texts.join(" ")), embed, deadline)
      .catch((error: unknown) => {
        signal.throwIfAborted();
        if (error instanceof Refusal) return undefined;
        const problem = deadline.aborted ? `It did not answer within ${waitMs} ms.` : messageOf(error);
        log.warn(
          { model: model.entry.model },
          `The embedding model failed, so memory is searched by words alone. ${problem}`,
        );
        this.#batch = Math.max(2, Math.floor(this.#batch / 4));
        if (++this.#failures % this.#models.length === 0) this.#restsUntil = performance.now() + REST_MS;
        return undefined;
      });
    const [asked, ...made] = answer?.vectors ?? [];
    if (made.length === 0) return asked;
    if (texts.length === this.#batch) this.#batch = Math.min(LARGEST_BATCH, Math.ceil(this.#batch * 1.5));
    for (const [index, vector] of made.entries()) this.#keep(batch[index], vector);
    await store.transaction(async (tx) => {
      for (const { shelf, memory, vector } of batch) {
        if (vector) await saveVector(tx, { shelf, model: model.entry.model, digest: memory.digest }, vector);
      }
    });
    return asked;
  }

  #keep(item: Item | undefined, vector: Int8Array): void {
    if (!item) return;
    item.vector = vector;
    this.#vectors.set(item.shelf + item.memory.digest, vector);
  }
}
