import { AccountName, Chat } from "@picofleet/protocol";
import * as z from "zod";
import { endpoint, Id, Label, Nothing, pageOf, paging, Time } from "./endpoint.ts";

const State = z.enum([
  ...["queued", "behind", "running", "recovering", "awaiting-approval", "awaiting-subagent"],
  ...["answered", "silent", "stopped", "stranger", "rate-limited"],
  ...["budget", "model", "crashed", "attachment", "unroutable", "notice", "lost"],
] as const);

const Turn = z.object({
  id: z.string(),
  source: z.enum(["message", "command", "job", "heartbeat", "trigger", "event"]),
  name: z.string().optional().describe("The command, or the job's id"),
  person: z.object({ id: z.string(), name: z.string() }).optional(),
  senderId: z.string().optional().describe("Set for a stranger"),
  account: z.string(),
  chat: Chat,
  state: State,
  delivery: z
    .enum(["sending", "blocked", "sent", "dead", "dropped", "lost"])
    .optional()
    .describe("Of the answer, or of the notice in its place"),
  createdAt: Time,
  endedAt: Time.optional(),
});

const Step = z.object({
  type: z.enum([
    "queue",
    "model",
    "cooling",
    "budget",
    "tool",
    "wait",
    "approval",
    "crash",
    "send",
    "retried",
    "dropped",
  ]),
  at: Time,
  ms: z.int().optional(),
  name: z.string().optional().describe("A model, a tool, or what is waited for"),
  failure: z.string().optional().describe("A code for how it went wrong"),
  follows: z.enum(["retry", "fallback"]).optional().describe("For a model call after a failure"),
  inputTokens: z.number().optional(),
  cachedTokens: z.number().optional(),
  outputTokens: z.number().optional(),
  count: z.int().optional().describe("Which crash of the turn, or which attempt at a chunk"),
  reason: z.string().optional(),
});

export const listTurns = endpoint({
  route: "GET /api/turns",
  summary: "Recent messages and turns, newest first, without their words",
  access: "admin",
  input: z.object({
    ...paging,
    person: Label.optional().describe("A part of a name, or the id of a person or a stranger"),
    account: AccountName.optional(),
    outcome: z.enum(["answered", "under-way", "failed", "undelivered", "turned-away", "silent"]).optional(),
  }),
  output: pageOf(Turn),
});

export const listTurnAccounts = endpoint({
  route: "GET /api/turns/accounts",
  summary: "The accounts by which turns can be filtered",
  access: "admin",
  input: Nothing,
  output: z.object({ accounts: z.array(z.string()) }),
});

export const getTurn = endpoint({
  route: "GET /api/turns/:id",
  summary: "What became of one message or turn, step by step",
  access: "admin",
  input: z.object({ id: Id }),
  output: Turn.extend({
    sessionId: z.string().optional().describe("Absent once the conversation is gone, and for a job's turn"),
    problem: z.string().optional().describe("Why the chat's replies are not going out"),
    steps: z.array(Step),
    isCut: z.boolean().describe("Whether there were too many steps to keep them all"),
    now: Time,
  }),
});
