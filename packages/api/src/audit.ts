import * as z from "zod";
import { endpoint, Id, pageOf, paging, Time } from "./endpoint.ts";

const Named = z.object({ id: z.string(), name: z.string() });

const Entry = z.object({
  id: z.string(),
  at: Time,
  /** A noun and a verb, such as `person.role` or `approval.denied`. */
  action: z.string(),
  /** Null if no person did it. */
  actor: Named.nullable(),
  subject: Named.nullable(),
  detail: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
});

export const listAudit = endpoint({
  route: "GET /api/audit",
  summary: "What people have changed, read and approved, the newest first. It holds none of their words",
  access: "admin",
  input: z.object({
    person: Id.optional().describe("Only what was done by or to the person with this id."),
    actions: z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^[\w.*-]{1,64}(,[\w.*-]{1,64}){0,7}$/, 'must be up to 8 actions or patterns, such as "person.*,*.read"')
      .optional(),
    ...paging,
  }),
  output: pageOf(Entry),
});

export const listReadings = endpoint({
  route: "GET /api/me/readings",
  summary: "Each time that somebody else has read the caller's words, the newest first",
  access: "guest",
  input: z.object(paging),
  output: pageOf(Entry),
});

const Party = z.object({ name: z.string(), account: z.string(), id: z.string() }).nullable();

export const readApprovals = endpoint({
  route: "POST /api/audit/approvals/read",
  summary: "Requests for approval with their arguments and reasons, the newest first. This reading is audited",
  access: "owner",
  input: z.object({ before: z.int().min(1).optional(), limit: z.int().min(1).max(1000).default(50) }),
  output: z.object({
    entries: z.array(
      z.object({
        id: z.int(),
        at: Time,
        event: z.string(),
        code: z.string(),
        asker: Party,
        by: Party,
        tool: z.string(),
        account: z.string(),
        chat: z.string(),
        /** Absent once the asker has been erased. */
        arguments: z.record(z.string(), z.unknown()).optional(),
        reason: z.string().optional(),
      }),
    ),
    next: z.int().nullable(),
  }),
});
