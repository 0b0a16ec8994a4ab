// The web chat. Each person has one, and a topic's id is that of its session.
import { ApprovalMark, MAX_MESSAGE_LENGTH, MEGABYTE } from "@picofleet/protocol";
import * as z from "zod";
import { endpoint, Id, Nothing, pageOf, paging, Time } from "./endpoint.ts";

const topic = Id.optional().describe("If left out, the topic that was last written in.");
const whole = z.coerce.number<number>().int().min(0);

const File = z.object({ id: z.string(), name: z.string(), bytes: z.int(), imageType: z.string().optional() });

const Call = z.object({
  type: z.literal("call"),
  position: z.int(),
  index: z.int(),
  name: z.string(),
  summary: z.string(),
  state: z.enum(["waiting", "running", "done", "failed", "stopped"]),
});

/** What the assistant did on its way to an answer. */
const Step = z.union([
  Call,
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("stopped") }),
]);
export type ChatStep = z.infer<typeof Step>;

const Message = z.object({
  id: z.int(),
  key: z.string(),
  at: Time,
  from: z.enum(["person", "assistant"]),
  text: z.string(),
  steps: z.array(Step).describe("Those between the message before and this one."),
  files: z.array(File).optional(),
  buttons: z.array(z.object({ label: z.string(), command: z.string() })).optional(),
  approval: ApprovalMark.optional().describe("It is a request for approval, or with `decision` tells its answer."),
  failed: z.boolean().optional(),
  continues: z.boolean().optional().describe("It is a further part of a long reply."),
});
export type ChatMessage = z.infer<typeof Message>;

const Preview = z.object({ position: z.int(), text: z.string() });

const State = z.object({
  topic: z.string().optional().describe("Absent until the first message."),
  topics: z.array(z.object({ id: z.string(), name: z.string(), code: z.string(), busy: z.boolean(), newest: z.int() })),
  messages: z.array(Message).describe("Oldest first."),
  follows: z.boolean().describe("The messages are all that came after `after`. Otherwise they are the newest page."),
  hasEarlier: z.boolean(),
  activity: z.enum(["idle", "working", "waiting"]),
  steps: z.array(Step).describe("Those since the last message."),
  preview: Preview.optional(),
  previewsFrom: z.int().describe("A preview of an earlier position is out of date."),
  subagents: z.array(z.object({ id: z.string(), task: z.string(), depth: z.int(), call: Call.optional() })),
  todos: z.array(z.object({ text: z.string(), status: z.enum(["open", "doing", "done", "dropped"]) })),
  approvals: z.array(z.string()).describe("The codes of this chat's open requests."),
  expert: z.string().optional(),
  experts: z.array(z.object({ name: z.string(), description: z.string() })),
});
export type ChatView = z.infer<typeof State>;

/** A preview's text is the first `keep` units of the one before it on this stream, and then `add`. */
export type ChatEvent =
  { type: "changed" } | { type: "preview"; topic: string; position: number; keep: number; add: string };

export const getChat = endpoint({
  route: "GET /api/chat",
  summary: "A topic of the caller's web chat as it stands. One that is gone gives the current topic",
  access: "guest",
  input: z.object({ topic, after: whole.optional().describe("A message's id. It counts only with `topic`.") }),
  output: State,
});

export const getChatOptions = endpoint({
  route: "GET /api/chat/options",
  summary: "The chat's commands and limits",
  access: "guest",
  input: Nothing,
  output: z.object({
    commands: z.array(z.object({ name: z.string(), description: z.string(), takesText: z.boolean() })),
    ...{ maxLength: z.int(), maxFiles: z.int(), maxFileBytes: z.int() },
  }),
});

export const listChatMessages = endpoint({
  route: "GET /api/chat/messages",
  summary: "A topic's messages, newest first. A message's id serves as a cursor",
  access: "guest",
  input: z.object({ topic, ...paging, cursor: whole.optional() }),
  output: pageOf(Message),
});

export const sendChatMessage = endpoint({
  route: "POST /api/chat/messages",
  summary: "Send a message, and learn which topic the chat is then in. The same id again starts no second turn",
  access: "guest",
  input: z.object({
    id: z.string().regex(/^[\da-f-]{16,64}$/i, "must be 16 to 64 random hex digits, or a UUID"),
    topic,
    text: z.string().max(MAX_MESSAGE_LENGTH, `can have up to ${MAX_MESSAGE_LENGTH} characters`),
    files: z.array(Id).default([]),
    pressed: z.boolean().default(false).describe("It is a button's command, and is not shown in the chat."),
  }),
  output: z.object({ topic: z.string() }),
});

export const runChatCommand = endpoint({
  route: "POST /api/chat/commands",
  summary: "Run a chat command without showing it or its reply in the chat",
  access: "guest",
  input: z.object({ topic, command: z.enum(["stop", "topic", "expert"]), text: z.string().max(1000).default("") }),
  output: z.object({ topic: z.string(), reply: z.string() }),
});

export const getChatCall = endpoint({
  route: "GET /api/chat/calls",
  summary: "A tool call's arguments and result",
  access: "guest",
  input: z.object({ topic, position: whole, index: whole }),
  output: z.object({ arguments: z.string(), output: z.string().optional() }),
});

export const followChat = endpoint({
  route: "GET /api/chat/events",
  summary: "Hear when the chat changes, and an answer as it is written",
  access: "guest",
  input: Nothing,
  output: { mediaTypes: ["text/event-stream"] },
});

export const uploadChatFile = endpoint({
  route: "POST /api/chat/files",
  summary: "Upload a file for a message that follows within 50 minutes",
  access: "guest",
  input: z.object({ topic, name: z.string().regex(/^\P{Cc}{1,255}$/u, "must be one line of 1 to 255 characters") }),
  output: File,
  upload: true,
  maxBytes: 50 * MEGABYTE,
});

export const getChatFile = endpoint({
  route: "GET /api/chat/files/:id",
  summary: "A file of the chat. Anything but a raster image is a download",
  access: "guest",
  input: z.object({ id: Id }),
  output: { mediaTypes: ["application/octet-stream", "image/png", "image/jpeg", "image/gif", "image/webp"] },
});

export const deleteChatFile = endpoint({
  route: "DELETE /api/chat/files/:id",
  summary: "Delete the chat's copy of a file",
  access: "guest",
  input: z.object({ id: Id }),
  output: Nothing,
});
