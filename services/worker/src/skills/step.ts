import type { StepScope } from "../turn/step-scope.ts";

const WINDOW_SHARE = 0.3;
const MAX_TOKENS = 20_000;

/** In tokens, for one result. */
export function roomIn({ persona }: StepScope): number {
  return Math.min(persona.inputBudget * WINDOW_SHARE, MAX_TOKENS);
}

/** Models fill unused fields with null, 0 or []. */
export function textOf(argument: unknown): string {
  return typeof argument === "string" ? argument.trim() : "";
}
