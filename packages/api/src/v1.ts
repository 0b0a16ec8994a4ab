// The OpenAI-compatible API, in OpenAI's names. Its clients send null for a field that they leave out.
import * as z from "zod";
import { endpoint, Nothing } from "./endpoint.ts";

const MAX_MESSAGES = 2000;

const Part = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("refusal"), refusal: z.string() }),
  z.object({ type: z.literal("image_url"), image_url: z.object({ url: z.string().describe("A data: URL.") }) }),
  z.object({
    type: z.literal("input_audio"),
    input_audio: z.object({ data: z.string(), format: z.enum(["wav", "mp3"]) }),
  }),
  z.object({
    type: z.literal("file"),
    file: z.object({ file_data: z.string().nullish(), filename: z.string().max(256).nullish() }),
  }),
]);

const Message = z.object({
  role: z.enum(["system", "developer", "user", "assistant", "tool", "function"]),
  content: z
    .union(
      [z.string(), z.array(Part).max(500)],
      "must be a string, or parts of the type text, image_url, input_audio or file",
    )
    .nullish(),
});

const Stop = z.string().max(1000);

const Model = z.object({ id: z.string(), object: z.literal("model"), created: z.int(), owned_by: z.string() });

export const listV1Models = endpoint({
  route: "GET /v1/models",
  summary: "The agents that the caller may use, as OpenAI's models",
  access: "member",
  input: Nothing,
  output: z.object({ object: z.literal("list"), data: z.array(Model) }),
});

export const getV1Model = endpoint({
  route: "GET /v1/models/:id",
  summary: "One agent, as a model of OpenAI's",
  access: "member",
  input: z.object({ id: z.string() }),
  output: Model,
});

export const createChatCompletion = endpoint({
  route: "POST /v1/chat/completions",
  summary: "Run one turn of an agent on these messages, with the caller's memory, tools and budget",
  access: "member",
  input: z.looseObject({
    model: z.string().describe("An agent's name."),
    messages: z.array(Message).min(1).max(MAX_MESSAGES),
    stream: z.boolean().nullish(),
    stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
    response_format: z
      .discriminatedUnion("type", [
        z.object({ type: z.literal("text") }),
        z.object({ type: z.literal("json_object") }),
        z.object({
          type: z.literal("json_schema"),
          json_schema: z.object({ description: z.string().max(10_000).nullish(), schema: z.looseObject({}).nullish() }),
        }),
      ])
      .nullish(),
    stop: z
      .union([Stop, z.array(Stop).max(64)], "must be a text or up to 64 of them, each of up to 1000 characters")
      .nullish()
      .describe("The answer ends before the first of these."),
    tool_choice: z.unknown().optional().describe('"none" runs the turn without any tool.'),
  }),
  output: { mediaTypes: ["application/json", "text/event-stream"] },
  maxBytes: 20 * 2 ** 20,
});
