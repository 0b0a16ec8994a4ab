import * as z from "zod";
import { NOT_A_NAME, TypedId } from "./accounts/typed-id.ts";
import { amount } from "./amounts.ts";

const rate = (unit: string): z.ZodOptional<z.ZodNumber> => amount(`dollars for ${unit}`, 100_000).optional();

export const Price = z.strictObject({
  input: rate("a million tokens").describe("Dollars for a million input tokens."),
  cached_input: rate("a million tokens").describe(
    "The same for tokens read from the provider's cache. The default is input.",
  ),
  cache_write: rate("a million tokens").describe(
    "The same for tokens written to the provider's cache. The default is input.",
  ),
  output: rate("a million tokens").describe("Dollars for a million output tokens."),
  minute: rate("a minute").describe("Dollars for a minute of sound that is transcribed."),
  characters: rate("a million characters").describe("Dollars for a million characters that are spoken."),
});
export type Price = z.output<typeof Price>;

function orUnlimited(
  number: typeof z.number | typeof z.int,
  max: number,
  what: string,
): z.ZodOptional<z.ZodType<number | string>> {
  const error = `must be ${what}, or "unlimited".`;
  const limited = number({ error }).min(0, error).max(max, error);
  return z.union([limited, z.string().regex(/^unlimited$/i, error)], { error }).optional();
}

const dollars = orUnlimited(z.number, 1e9, "a plain number of dollars up to a billion, such as 2.50");
const tokens = orUnlimited(z.int, 1e15, "a plain whole number of up to 15 digits, such as 500000");

const Limit = z.strictObject({
  daily_usd: dollars.describe("Dollars in a day. 0 allows only free models."),
  monthly_usd: dollars.describe("Dollars in a calendar month. 0 allows only free models."),
  daily_tokens: tokens.describe("Input and output tokens in a day. 0 allows no call."),
  monthly_tokens: tokens.describe("Input and output tokens in a calendar month. 0 allows no call."),
});
/** Text means "unlimited", which lifts what a wider setting would impose. */
export type Limit = z.output<typeof Limit>;

const NamedLimit = z.strictObject({
  account: z.string().toLowerCase().describe('The account, as "picofleet people" lists it.'),
  id: TypedId.regex(NOT_A_NAME, 'must be the id that "picofleet people" lists, not a name or an @username.').describe(
    'The id, as "picofleet people" lists it.',
  ),
  ...Limit.shape,
});

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

const limit = Limit.prefault({});

export const Budgets = z.strictObject({
  time_zone: z
    .string()
    .refine(isTimeZone, 'must be the name of a time zone, such as "Europe/Berlin" or "UTC".')
    .default("UTC")
    .describe("Where days and months begin."),
  deployment: limit.describe("What everybody may use together."),
  person: limit.describe("What each person may use."),
  roles: z
    .strictObject({ owner: limit, admin: limit, member: limit, guest: limit })
    .prefault({})
    .describe("What each person of that role may use, in place of person."),
  people: z.array(NamedLimit).default([]).describe("What one person may use, in place of their role's limits."),
});
export type Budgets = z.output<typeof Budgets>;
