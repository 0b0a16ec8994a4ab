import * as z from "zod";
import { endpoint, Id } from "./endpoint.ts";

const month = z
  .string()
  .regex(/^\d{4}-(0[1-9]|1[0-2])$/, "must be a year and a month, such as 2026-01")
  .optional();

const spend = { tokens: z.int(), microdollars: z.int() };

const Usage = z.object({
  month: z.string(),
  /** In the budgets' time zone, as all days here are. */
  today: z.string(),
  timeZone: z.string(),
  /** One for each day, agent and model with any use. */
  totals: z.array(
    z.object({ day: z.int(), agent: z.string(), model: z.string(), ...spend, calls: z.int(), unpricedCalls: z.int() }),
  ),
  /** As they stand now, whatever the month. */
  budgets: z.array(
    z.object({
      span: z.enum(["day", "month"]),
      unit: z.enum(["tokens", "microdollars"]),
      amount: z.number(),
      used: z.int(),
    }),
  ),
});

export const getOwnUsage = endpoint({
  route: "GET /api/usage",
  summary: "The caller's use and cost in a month, and their budgets",
  access: "guest",
  input: z.object({ month }),
  output: Usage,
});

export const getSpending = endpoint({
  route: "GET /api/spending",
  summary: "Everybody's or one person's use and cost in a month, and the 100 people who used most",
  access: "admin",
  input: z.object({ month, person: Id.optional() }),
  output: Usage.extend({ people: z.array(z.object({ id: z.string(), name: z.string(), ...spend })) }),
});
