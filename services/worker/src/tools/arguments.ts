import { Refusal } from "@picofleet/protocol";
import { explainArguments } from "@picofleet/tools";
import * as z from "zod";

/** Models fill unused fields with null, 0, "" or [], and write an id as a number. */
export const optionalText = z.preprocess(
  (value) => String(value || "").trim() || undefined,
  z.string().max(600).optional(),
);

export function requiredText(maxLength: number): z.ZodString {
  return z.string().trim().min(1, "must not be empty").max(maxLength, `must have at most ${maxLength} characters`);
}

export function readArguments<Value>(tool: string, schema: z.ZodType<Value>, args: unknown): Value {
  const parsed = schema.safeParse(args);
  if (!parsed.success) throw new Refusal(explainArguments(tool, parsed.error));
  return parsed.data;
}
