import { outlastOutage, type Transaction } from "@picofleet/store";
import type { StepScope } from "./step-scope.ts";

/** A transaction of its own, which is tried again through an outage for as long as the step lasts. */
export function readStore<Result>(
  { store, log, signal }: StepScope,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return outlastOutage(() => store.transaction(work), log, signal);
}
