import type { Config, ModelEntry } from "@picofleet/config";
import { messageOf } from "@picofleet/protocol";
import { deleteOldCalls, deleteOldTotals, monthOf, type Store, sumUsage, type Transaction } from "@picofleet/store";
import type { Logger } from "@picofleet/telemetry";
import { type Calendar, calendarOf } from "./calendar.ts";
import type { Applicant, Gate } from "./gate.ts";
import { limitsAnything } from "./limits.ts";
import { findRates, sourceOf } from "./prices.ts";
import type { Rates } from "./rates.ts";

/** Each worker sums the new calls after so many of its own. */
const CALLS_PER_SUM = 256;
const CALLS_KEPT_MS = 90 * 86_400_000;
const TOTALS_KEPT_YEARS = 2;
/** More than came in since the last sum, so that a backlog shrinks, and few enough that nobody waits long. */
const DELETED_PER_SUM = 4 * CALLS_PER_SUM;
const LOOK_UP_AGAIN_MS = 10_000;

export interface LedgerParts {
  store: Store;
  log: Logger;
  config: Config;
  now?(): number;
}

/** What a worker's meters share. */
export class Ledger {
  readonly now: () => number;
  readonly dayOf: Calendar;
  /** If not, only the calls of somebody with a budget of their own need to `enter`. */
  readonly hasLimits: boolean;
  readonly #parts: LedgerParts;
  #gate: Promise<Gate> | undefined;
  #rates: Promise<Rates[]> | undefined;
  #lookUpAgainAt = Number.POSITIVE_INFINITY;
  /** From a random start, so that workers which never live for that many calls still take their turn. */
  #calls = Math.floor(Math.random() * CALLS_PER_SUM);

  constructor(parts: LedgerParts) {
    this.#parts = parts;
    this.now = parts.now ?? Date.now;
    this.dayOf = calendarOf(parts.config.budgets.time_zone);
    this.hasLimits = limitsAnything(parts.config.budgets);
  }

  /** Empty if the entry has no known price. Never rejects. */
  async ratesOf(entry: ModelEntry): Promise<Rates> {
    const source = sourceOf(entry);
    if (Array.isArray(source)) return source;
    const { model_list: entries } = this.#parts.config;
    if (!this.#rates || this.now() >= this.#lookUpAgainAt) {
      this.#lookUpAgainAt = Number.POSITIVE_INFINITY;
      this.#rates = findRates(entries).catch((error: unknown) => {
        this.#parts.log.warn(`Cannot read the price data, so calls have no price for now: ${messageOf(error)}`);
        this.#lookUpAgainAt = this.now() + LOOK_UP_AGAIN_MS;
        return [];
      });
    }
    const isSame = ({ model, api_base, price }: ModelEntry): boolean =>
      !price && model === entry.model && api_base === entry.api_base;
    return (await this.#rates)[entries.findIndex(isSame)] ?? [];
  }

  /** Resolves when the call may start. Rejects with a `Refusal`, or with the signal's reason. */
  async enter(applicant: Applicant): Promise<void> {
    const { store, log, config } = this.#parts;
    const { now, dayOf } = this;
    this.#gate ??= import("./gate.ts").then(
      ({ Gate }) => new Gate({ store, log, budgets: config.budgets, now, dayOf }),
    );
    await (await this.#gate).enter(applicant);
  }

  /** Now and then starts a sum, for which no turn waits. One that fails leaves its calls to the next. */
  noteCall(): void {
    if (++this.#calls % CALLS_PER_SUM !== 0) return;
    const { store, log } = this.#parts;
    const sum = async (tx: Transaction): Promise<void> => {
      await sumUsage(tx);
      await deleteOldCalls(tx, this.now() - CALLS_KEPT_MS, DELETED_PER_SUM);
      await deleteOldTotals(tx, monthOf(this.dayOf(this.now())) - TOTALS_KEPT_YEARS * 100, DELETED_PER_SUM);
    };
    store.transaction(sum).catch((error: unknown) => log.warn(`Cannot sum up usage: ${messageOf(error)}`));
  }
}
