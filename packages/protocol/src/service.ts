import * as z from "zod";

export const Health = z.object({
  /** Only `down` can make a process unready. */
  state: z.enum(["ok", "standby", "degraded", "down"]),
  detail: z.string().optional(),
});
export type Health = z.infer<typeof Health>;

/** Work that is waiting, and how long the oldest has. */
export interface Backlog {
  depth: number;
  ageMs: number;
}

export interface Service {
  /** Takes no new work, then finishes or hands back what it holds. Always ends within its own deadline. */
  stop(): Promise<void>;
  health?(): Health;
}

/** An error that the operator can put right. Its message names the cause and the cure, and is shown without a stack. */
export class OperatorError extends Error {
  override name = "OperatorError";
}

/** A request that cannot be met. Its message is whole sentences for the chat, and names the cause and the cure. */
export class Refusal extends Error {
  override name = "Refusal";
}

/** A budget is used up. */
export class BudgetRefusal extends Refusal {}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // A failed connection to a name with several addresses is an AggregateError without a message.
  return error.message || (error instanceof AggregateError ? messageOf(error.errors[0]) : error.name);
}
