// Every worker keeps all cooldowns in memory, so a healthy call costs one look into an empty map. A change is
// broadcast to the workers that run, and stored for those that start later. A lost one costs a request, no more.
import { hash, randomUUID } from "node:crypto";
import {
  type Attempt,
  afterFailure,
  type Cooldowns,
  type Failure,
  holdsBack,
  isEndedBySuccess,
  outranks,
} from "@picofleet/agent";
import type { Subscription } from "@picofleet/bus";
import type { ModelEntry } from "@picofleet/config";
import { resolveAccess } from "@picofleet/models";
import { type Cooldown, cooldowns, type Health, messageOf, shiftCooldown, waitAtMost } from "@picofleet/protocol";
import { loadCooldowns, saveCooldown } from "@picofleet/store";
import type { WorkerParts } from "../turn/step-scope.ts";

const FLUSH_MS = 1000;
/** These may be this worker's own trouble. */
const UNSHARED_CAUSES = ["unreachable", "proxy"];
const OPERATORS_PROBLEMS: Partial<Record<string, string>> = {
  auth: "had its key refused",
  billing: "was out of credit",
  "not-found": "was not found",
};
/** A fallback that has been put right may not be called again for weeks. */
const REPORT_MS = 900_000;

type Parts = Pick<WorkerParts, "bus" | "store" | "log" | "config" | "keys">;

/** The same on every worker, and for entries that differ only in their settings. A new `api_key` gives a new one. */
export function digestOf({ model, api_base, api_key }: ModelEntry): string {
  return digest([model, api_base, api_key?.reveal()]);
}

function digest(parts: (string | undefined)[]): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, 16);
}

export class SharedCooldowns {
  readonly #parts: Parts;
  readonly #name = randomUUID();
  readonly #digests: Map<ModelEntry, string>;
  /** By digest, and only for entries of this worker's config. */
  readonly #held = new Map<string, Cooldown>();
  readonly #unsaved = new Set<string>();
  #saving: Promise<void> | undefined;
  #listener: Subscription | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#digests = new Map(parts.config.model_list.map((entry) => [entry, digestOf(entry)]));
  }

  async start(): Promise<void> {
    const { bus, store, log } = this.#parts;
    this.#listener = bus.subscribe(cooldowns, ({ from, entry, cooldown }) => {
      if (from === this.#name) return;
      if (cooldown) this.#learn(entry, cooldown);
      else this.#held.delete(entry);
    });
    try {
      for (const { entry, cooldown } of await store.transaction(loadCooldowns)) this.#learn(entry, cooldown);
    } catch (error) {
      log.warn(`Cannot read the models' cooldowns: ${messageOf(error)}`);
    }
  }

  async stop(): Promise<void> {
    await waitAtMost(FLUSH_MS, Promise.all([this.#listener?.stop(), this.#saving]));
  }

  seenBy(session: string): Cooldowns {
    return {
      of: async (entry) => {
        const held = this.#held.get(this.#digestOf(entry));
        if (!held || !holdsBack(held, session, performance.now())) return undefined;
        return held.key === (await this.#storedKey(entry)) ? held : undefined;
      },
      failed: (entry, failure, startedAt) => this.#failed(entry, failure, { session, startedAt }),
      succeeded: (entry, startedAt) => {
        const held = this.#held.get(this.#digestOf(entry));
        if (!held || !isEndedBySuccess(held, startedAt)) return;
        this.#held.delete(this.#digestOf(entry));
        this.#share(this.#digestOf(entry));
        if (!held.witness) this.#parts.log.info(this.#about(entry), "The model answers again");
      },
    };
  }

  /** Degraded while an entry's last call failed for a reason that only the operator can put right. */
  health(): Health {
    const problems = [...this.#digests].flatMap(([{ model_name }, id]) => {
      const held = this.#held.get(id);
      if (!held || held.witness || performance.now() - held.failedAt > REPORT_MS) return [];
      const problem = OPERATORS_PROBLEMS[held.cause];
      return problem ? [`${model_name} ${problem}`] : [];
    });
    if (problems.length === 0) return { state: "ok" };
    const detail = `At its last call, the model ${[...new Set(problems)].join(", and ")}. Check it with "picofleet doctor models".`;
    return { state: "degraded", detail };
  }

  async #failed(entry: ModelEntry, failure: Failure, attempt: Attempt): Promise<void> {
    const key = await this.#storedKey(entry);
    const id = this.#digestOf(entry);
    const known = this.#held.get(id);
    const held = known?.key === key ? known : undefined;
    const now = performance.now();
    const next = afterFailure(held, failure, attempt, now);
    if (!next || next === held) return;
    this.#held.set(id, { ...next, key });
    if (!UNSHARED_CAUSES.includes(next.cause)) this.#share(id);
    if (next.witness) return;
    const seconds = Math.ceil((next.until - now) / 1000);
    this.#parts.log.info({ ...this.#about(entry), cause: next.cause }, `Other models are preferred for ${seconds} s`);
  }

  /** `cooldown` counts its times from now. */
  #learn(id: string, cooldown: Cooldown): void {
    if (![...this.#digests.values()].includes(id)) return;
    const now = performance.now();
    const [held, next] = [this.#held.get(id), shiftCooldown(cooldown, now)];
    if (!held || held.key !== next.key || !outranks(held, next, now)) this.#held.set(id, next);
  }

  #share(id: string): void {
    this.#parts.bus.publish(cooldowns, { from: this.#name, entry: id, cooldown: this.#fromNow(id) });
    this.#unsaved.add(id);
    this.#saving ??= this.#save();
  }

  /** One write at a time, of the newest state, so a burst of failures costs few and an outage queues none. */
  async #save(): Promise<void> {
    const { store, log } = this.#parts;
    for (const id of this.#unsaved) {
      this.#unsaved.delete(id);
      const model = [...this.#digests].find(([, each]) => each === id)?.[0].model_name;
      await store
        .transaction((tx) => {
          const cooldown = this.#fromNow(id);
          return saveCooldown(tx, id, cooldown && { ...cooldown, model });
        })
        .catch((error: unknown) => log.warn(`Cannot store a model's cooldown: ${messageOf(error)}`));
    }
    this.#saving = undefined;
  }

  #fromNow(id: string): Cooldown | undefined {
    const held = this.#held.get(id);
    return held && shiftCooldown(held, -performance.now());
  }

  #digestOf(entry: ModelEntry): string {
    return this.#digests.get(entry) ?? digestOf(entry);
  }

  /** `picofleet auth login` changes it while the worker runs, and that ends a cooldown. */
  async #storedKey(entry: ModelEntry): Promise<string | undefined> {
    if (entry.api_key) return undefined;
    const access = await resolveAccess(entry, this.#parts.keys).catch(() => undefined);
    return access?.apiKey && digest([access.apiKey]);
  }

  /** Its place in `model_list` tells two keys for one model apart. */
  #about(entry: ModelEntry): object {
    return { model: entry.model, entry: this.#parts.config.model_list.indexOf(entry) };
  }
}
