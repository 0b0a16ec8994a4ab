// What a form or a wizard asks for an account. It is read from the platform's schema, so no platform is named here.
import * as z from "zod";
import { type AccountType, accountSchema, platformOf } from "../accounts/index.ts";
import { unwrap } from "../fields.ts";
import { kindOf, type ValueKind } from "./typed.ts";

export interface AccountField {
  key: string;
  description: string;
  kind: Exclude<ValueKind, "section">;
  choices?: string[];
  default?: unknown;
  /** The account does not load without it. */
  needed: boolean;
}

/** The platform's own keys. Which are needed can depend on those that are `given` so far, above all on `mode`. */
export function accountFields(type: AccountType, given: Record<string, unknown> = {}): AccountField[] {
  const { keys, check } = platformOf(type);
  const { shape } = accountSchema(type);
  const defaults = Object.fromEntries(
    Object.entries(shape).map(([key, schema]) => [key, z.safeParse(schema, undefined)]),
  );
  const values = Object.fromEntries(Object.keys(shape).map((key) => [key, given[key] ?? defaults[key]?.data]));
  const missed = new Set<string>();
  check?.(values, (key) => values[key] === undefined && missed.add(key));
  return Object.entries(keys).map(([key, schema]) => {
    const inner = unwrap(schema);
    return {
      key,
      description: (schema.description ?? "").replace(", best as a ${VAR} reference", ""),
      kind: kindOf(inner) as AccountField["kind"],
      ...(inner instanceof z.ZodEnum && { choices: inner.options.map(String) }),
      default: defaults[key]?.data,
      needed: !defaults[key]?.success || missed.has(key),
    };
  });
}
