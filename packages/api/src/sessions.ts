import * as z from "zod";
import { endpoint, Id, pageOf, paging, Time } from "./endpoint.ts";

const Session = z.object({
  id: z.string(),
  agent: z.string(),
  account: z.string(),
  chat: z.object({ kind: z.enum(["direct", "group"]), id: z.string(), thread: z.string().optional() }),
  person: z.object({ id: z.string(), name: z.string() }).optional().describe("Of a direct chat."),
  own: z.boolean(),
  topic: z.string().optional().describe("Only of the caller's own."),
  lastSaid: z.string().optional().describe("The start of the last message. Only of the caller's own."),
  entries: z.int().describe("How many were ever added to its log."),
  activeAt: Time.optional(),
  busy: z.boolean(),
});
export type Session = z.infer<typeof Session>;

const SessionEntry = z.object({
  position: z.int(),
  at: Time,
  type: z.enum(["user", "assistant", "tool", "attachment", "event", "summary", "reset", "stopped", "failed"]),
  text: z.string(),
  sender: z.string().optional(),
  model: z.string().optional(),
  calls: z.array(z.object({ name: z.string(), arguments: z.string() })).optional(),
  isError: z.boolean().optional(),
});
export type SessionEntry = z.infer<typeof SessionEntry>;

const Position = z.string().regex(/^\d{1,15}$/, "must be the `next` of the page before");
const reading = {
  id: Id,
  ...paging,
  cursor: Position.optional().describe("The position to begin at."),
  order: z.enum(["oldest", "newest"]).default("oldest"),
};
const exporting = { id: Id, format: z.enum(["markdown", "json"]).default("markdown") };
const reason = z
  .string()
  .trim()
  .regex(/^\P{Cc}{1,300}$/u, "must be one line of 1 to 300 characters")
  .describe("For the audit log.");
const FILE = { mediaTypes: ["text/markdown", "application/json"] };

export const listSessions = endpoint({
  route: "GET /api/sessions",
  summary: "The caller's direct chats on every channel, or for an admin everybody's and the groups', latest first",
  access: "guest",
  input: z.object({
    ...paging,
    of: z.enum(["me", "everybody"]).default("me"),
    person: Id.optional().describe("Only the direct chats of the person with this id."),
  }),
  output: pageOf(Session),
});

export const searchSessions = endpoint({
  route: "GET /api/sessions/search",
  summary: "The best matches in the caller's own conversations",
  access: "guest",
  input: z.object({ query: z.string().trim().min(1).max(500) }),
  output: z.object({
    items: z.array(
      SessionEntry.pick({ position: true, at: true, type: true, text: true }).extend({ session: Session }),
    ),
    unindexed: z.int().describe("Entries that were not searched yet. The next search goes on with them."),
  }),
});

export const getSession = endpoint({
  route: "GET /api/sessions/:id",
  summary: "Whose a conversation is, and where. An admin gets this for anybody's",
  access: "guest",
  input: z.object({ id: Id }),
  output: Session,
});

export const listSessionEntries = endpoint({
  route: "GET /api/sessions/:id/entries",
  summary: "What was said in one of the caller's own conversations",
  access: "guest",
  input: z.object(reading),
  output: pageOf(SessionEntry),
});

export const exportSession = endpoint({
  route: "GET /api/sessions/:id/export",
  summary: "One of the caller's own conversations, as a file",
  access: "guest",
  input: z.object(exporting),
  output: FILE,
});

export const readAnySession = endpoint({
  route: "POST /api/sessions/:id/entries",
  summary: "Read another person's or a group's conversation. Each page is audited",
  access: "owner",
  input: z.object({ ...reading, reason }),
  output: pageOf(SessionEntry),
});

export const exportAnySession = endpoint({
  route: "POST /api/sessions/:id/export",
  summary: "Another person's or a group's conversation, as a file. It is audited",
  access: "owner",
  input: z.object({ ...exporting, reason }),
  output: FILE,
});
