import * as z from "zod";
import { endpoint, Id, Nothing, Time } from "./endpoint.ts";

const Action = z.enum(["message", "prompt", "command"]);

const Job = z.object({
  id: z.string(),
  action: z.enum([...Action.options, "heartbeat"]),
  text: z.string(),
  /** A heartbeat has none of its own. */
  schedule: z
    .discriminatedUnion("type", [
      z.object({ type: z.literal("once"), at: Time }),
      z.object({ type: z.literal("interval"), everyMs: z.number() }),
      z.object({ type: z.literal("cron"), expression: z.string() }),
    ])
    .optional(),
  zone: z.string().optional(),
  account: z.string(),
  inGroup: z.boolean(),
  state: z.enum(["active", "paused", "done"]),
  nextAt: Time.nullable(),
  /** Why it paused itself. */
  reason: z.string().nullable(),
});

export const listOwnJobs = endpoint({
  route: "GET /api/jobs",
  summary: "The jobs that the caller has added, and the direct chats to which another can go",
  access: "member",
  input: Nothing,
  output: z.object({
    jobs: z.array(Job),
    chats: z.array(z.object({ id: z.string(), account: z.string(), agent: z.string() })),
  }),
});

export const addOwnJob = endpoint({
  route: "POST /api/jobs",
  summary: "Add a job, with one of at, every and cron",
  access: "member",
  input: z.object({
    chat: Id,
    action: Action,
    text: z.string(),
    at: Id.optional(),
    every: Id.optional(),
    cron: Id.optional(),
    zone: Id.optional(),
    /** It speaks only when it has news. */
    quiet: z.boolean().optional(),
  }),
  output: Job,
});

export const listJobRuns = endpoint({
  route: "GET /api/jobs/:id/runs",
  summary: "A job's latest runs",
  access: "member",
  input: z.object({ id: Id }),
  output: z.object({
    runs: z.array(
      z.object({
        scheduledAt: Time,
        outcome: z.enum(["running", "sent", "quiet", "failed", "stopped", "skipped", "undelivered"]),
        detail: z.string(),
      }),
    ),
  }),
});

export const changeOwnJob = endpoint({
  route: "POST /api/jobs/:id/:change",
  summary: "Run a job once more, or pause, resume or remove it",
  access: "member",
  input: z.object({ id: Id, change: z.enum(["run", "pause", "resume", "remove"]) }),
  output: Nothing,
});
