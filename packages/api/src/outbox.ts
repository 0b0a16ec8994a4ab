import { Chat } from "@picofleet/protocol";
import * as z from "zod";
import { endpoint, pageOf, paging, Time } from "./endpoint.ts";

const State = z.enum(["dead", "waiting"]);
const Ids = z.array(z.int().min(1)).min(1).max(500);

const Unsent = z.object({
  id: z.int(),
  state: State,
  account: z.string(),
  chat: Chat,
  person: z.object({ id: z.string(), name: z.string() }).optional().describe("Whose direct chat it is"),
  createdAt: Time,
  problem: z.string().optional().describe("Less anything that it quotes from the reply"),
  failures: z.int(),
  mayHaveArrived: z.boolean(),
  fileBytes: z.int().optional(),
  turnId: z.string().optional(),
});

const Choice = z
  .object({ state: State.default("dead"), ids: Ids.optional(), all: z.boolean().default(false) })
  .refine(({ ids, all }) => all === (ids === undefined), "Give either ids or all");

const Settled = z.object({ count: z.int().describe("One that is being sent just now is left alone") });

export const listOutbox = endpoint({
  route: "GET /api/outbox",
  summary: "Dead letters and waiting replies, oldest first, without their text",
  access: "admin",
  input: z.object({
    limit: paging.limit.unwrap().max(100).default(50),
    cursor: z
      .string()
      .regex(/^\d{1,15}$/, "must be the next of the page before")
      .optional(),
    state: State.optional(),
  }),
  output: pageOf(Unsent),
});

export const retryReplies = endpoint({
  route: "POST /api/outbox/retry",
  summary: "Send dead letters again, or try waiting replies at once",
  access: "admin",
  input: Choice,
  output: Settled,
});

export const dropReplies = endpoint({
  route: "POST /api/outbox/drop",
  summary: "Remove dead letters or waiting replies, unsent",
  access: "admin",
  input: Choice,
  output: Settled,
});

export const readReplies = endpoint({
  route: "POST /api/outbox/read",
  summary: "The text of unsent replies, which is audited. Those that have gone are left out",
  access: "owner",
  input: z.object({ ids: Ids }),
  output: z.object({
    items: z.array(
      z.object({ id: z.int(), text: z.string(), fileName: z.string().optional(), problem: z.string().optional() }),
    ),
  }),
});
