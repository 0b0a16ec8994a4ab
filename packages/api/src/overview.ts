import { Health } from "@picofleet/protocol";
import * as z from "zod";
import { endpoint, Nothing, Time } from "./endpoint.ts";

const Backlog = z.object({ depth: z.int(), ageMs: z.number().describe("How long the oldest has waited") });

const Part = z.object({
  name: z.string(),
  state: z.enum([...Health.shape.state.options, "missing"]),
  detail: z.string().optional().describe("The cause and the cure, in the part's own words"),
  replicas: z.array(Health),
});

export const getOverview = endpoint({
  route: "GET /api/overview",
  summary: "Queues, cooling models, today's activity and what needs attention",
  access: "admin",
  input: Nothing,
  output: z.object({
    attention: z.object({ deadLetters: z.int(), pairings: z.int(), approvals: z.int() }),
    queues: z.object({ turns: Backlog, outbox: Backlog, jobs: Backlog }),
    turnsUnderWay: z.int(),
    cooling: z.array(z.object({ model: z.string(), cause: z.string(), until: Time })),
    today: z.object({
      timeZone: z.string(),
      turns: z.int(),
      failed: z.int(),
      people: z.int().describe("Those for whom a model was called"),
      isPartial: z.boolean().describe("Whether today has had more turns than are kept"),
      tokens: z.number(),
      microdollars: z.number(),
    }),
  }),
});

export const getServices = endpoint({
  route: "GET /api/overview/services",
  summary: "Live services and channels, as of a recent roll call. Without a roll, one is under way: ask again",
  access: "admin",
  input: Nothing,
  output: z.object({
    roll: z
      .object({
        takenAt: Time,
        services: z.array(Part),
        channels: z.array(Part.extend({ type: z.string() })),
        inbound: Backlog.optional().describe("Absent if NATS did not say"),
      })
      .optional(),
  }),
});
