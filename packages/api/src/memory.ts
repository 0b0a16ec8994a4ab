import { DEFAULT_AGENT } from "@picofleet/protocol";
import * as z from "zod";
import { endpoint, Id, Nothing, pageOf, paging, Time } from "./endpoint.ts";

/** A person has a memory with each agent, and all of them read the team's. */
const shelf = { shelf: z.enum(["own", "team"]).default("own"), agent: Id.default(DEFAULT_AGENT) };

const Memory = z.object({
  id: z.string(),
  kind: z.enum(["user", "fact", "learned", "note"]),
  day: z.string().nullable(),
  text: z.string(),
  savedAt: Time,
});

export const listOwnAgents = endpoint({
  route: "GET /api/me/agents",
  summary: "The agents with which the caller has a memory and a folder",
  access: "guest",
  input: Nothing,
  output: z.object({ agents: z.array(z.string()) }),
});

export const listMemories = endpoint({
  route: "GET /api/memory",
  summary: "The caller's or the team's memories, newest first, or with a query best first",
  access: "guest",
  input: z.object({ ...shelf, ...paging, query: z.string().max(2000).default("") }),
  output: pageOf(Memory),
});

export const saveMemory = endpoint({
  route: "POST /api/memory",
  summary: "Save a fact, or the caller's profile. Only admins change the team's memory",
  access: "guest",
  input: z.object({ ...shelf, kind: z.enum(["fact", "user"]).default("fact"), text: z.string() }),
  output: z.object({ id: z.string().optional() }),
});

export const editMemory = endpoint({
  route: "PUT /api/memory/:id",
  summary: "Replace a memory's text",
  access: "guest",
  input: z.object({ ...shelf, id: Id, text: z.string() }),
  output: Nothing,
});

export const deleteMemory = endpoint({
  route: "DELETE /api/memory/:id",
  summary: "Forget a memory",
  access: "guest",
  input: z.object({ ...shelf, id: Id }),
  output: Nothing,
});

export const exportMemory = endpoint({
  route: "GET /api/memory/export",
  summary: "All of a memory as Markdown",
  access: "guest",
  input: z.object(shelf),
  output: { mediaTypes: ["text/markdown"] },
});

/** Reading takes time and memory for each line, however short. */
const MAX_IMPORTED_LINES = 200_000;
const hasFewLines = (text: string): boolean =>
  text.split(/\r\n|[\n\r\u2028\u2029]/, MAX_IMPORTED_LINES + 1).length <= MAX_IMPORTED_LINES;

export const importMemory = endpoint({
  route: "POST /api/memory/import",
  summary: "Add what a Markdown text holds, all of it or none",
  access: "guest",
  input: z.object({ ...shelf, markdown: z.string().refine(hasFewLines, `can have up to ${MAX_IMPORTED_LINES} lines`) }),
  output: z.object({ added: z.int() }),
  maxBytes: 8 * 2 ** 20,
});
