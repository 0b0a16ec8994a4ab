import { OperatorError } from "@picofleet/protocol";
import { UsageError } from "../usage-error.ts";

export function wholeNumber(
  setting: string,
  text: string,
  least: number,
  most: number,
  Failure: typeof OperatorError = UsageError,
): number {
  if (/^\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Failure(`${setting} is "${text}". It must be a whole number from ${least} to ${most}.`);
}

/** Undefined if the variable is empty or not set. */
export function numberFrom(env: NodeJS.ProcessEnv, variable: string, least: number, most: number): number | undefined {
  const text = env[variable];
  return text ? wholeNumber(variable, text, least, most, OperatorError) : undefined;
}
