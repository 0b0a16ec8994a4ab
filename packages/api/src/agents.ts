import { HEARTBEAT_FILE, MAX_PROMPT_FILE_BYTES, PROMPT_FILES } from "@picofleet/protocol";
import * as z from "zod";
import { endpoint, Id, Nothing } from "./endpoint.ts";

const names = z.array(z.string());
const FileName = z.enum([...PROMPT_FILES, HEARTBEAT_FILE]);
const PromptFile = z.object({ name: FileName, text: z.string(), version: z.string() });

export const listAgents = endpoint({
  route: "GET /api/agents",
  summary: "The agents, with their settings and the experts in their workspaces",
  access: "admin",
  input: Nothing,
  output: z.object({
    agents: z.array(
      z.object({
        name: z.string(),
        model: z.string(),
        fallbacks: names,
        tools: names,
        skills: names,
        workspace: z.string(),
        /** The conditions of each routing rule that chooses it. */
        rules: z.array(z.record(z.string(), names.optional())),
        experts: z.array(
          z.object({
            name: z.string(),
            file: z.string(),
            description: z.string().optional(),
            problem: z.string().optional(),
          }),
        ),
      }),
    ),
  }),
});

export const listPromptFiles = endpoint({
  route: "GET /api/agents/:agent/files",
  summary: "An agent's prompt files. USER.md and HEARTBEAT.md are for owners alone",
  access: "admin",
  input: z.object({ agent: Id }),
  output: z.object({ files: z.array(PromptFile), writable: z.boolean() }),
});

export const savePromptFile = endpoint({
  route: "PUT /api/agents/:agent/files/:name",
  summary: "Replace a prompt file, unless it has changed since that version was read",
  access: "admin",
  input: z.object({
    agent: Id,
    name: FileName,
    version: Id,
    text: z
      .string()
      .refine(
        (text) => Buffer.byteLength(text) <= MAX_PROMPT_FILE_BYTES,
        `must be at most ${MAX_PROMPT_FILE_BYTES} bytes, since every request carries it`,
      )
      .refine((text) => text.isWellFormed() && !/[\0\uFFFD]/.test(text), "has a broken character. Remove it"),
  }),
  output: PromptFile,
});
