import { hash } from "node:crypto";
import type { Config } from "@picofleet/config";
import type { Store, Transaction } from "@picofleet/store";
import { markImported } from "@picofleet/store/imports";
import type { Gateway, Item, OldAccount, Plan } from "../plan.ts";
import type { Source } from "../read/source.ts";

/** A line of the preview, with what carries it out. So nothing is done that was not shown. */
export interface Step extends Item {
  write?(store: Store): Promise<void>;
}

/** What earlier runs brought in. It is never brought in again, so what has been changed or deleted since stays so. */
export class Ledger {
  readonly #gateway: Gateway;
  readonly #amounts: Map<string, number>;

  constructor(gateway: Gateway, amounts: Map<string, number>) {
    this.#gateway = gateway;
    this.#amounts = amounts;
  }

  /** Undefined unless it was imported. */
  amountOf(key: string): number | undefined {
    return this.#amounts.get(key);
  }

  has(key: string): boolean {
    return this.#amounts.has(key);
  }

  /** False if a run beside this one was quicker. */
  mark(tx: Transaction, key: string, amount?: number): Promise<boolean> {
    return markImported(tx, this.#gateway, key, amount);
  }
}

export function keyOf(...parts: unknown[]): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, 32);
}

export interface Move {
  source: Source;
  plan: Plan;
  home: string;
  env: NodeJS.ProcessEnv;
  ledger: Ledger;
  /** For the preview, which only reads. */
  store: Store;
  progress(line: string): void;
}

/** A move whose settings are decided. */
export interface Settled extends Move {
  /** As it will be. */
  config: Config;
  /** Our name for each account that is, or will be, in it. */
  accounts: Map<OldAccount, string>;
  /** False for one that could not be added, or has been removed since. */
  hasAgent(name: string): boolean;
}
