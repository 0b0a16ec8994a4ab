import { randomUUID } from "node:crypto";
import type { createChatCompletion } from "@picofleet/api";
import type { Attachment, CompletionRequest } from "@picofleet/protocol";
import type * as z from "zod";
import { unsupported } from "./errors.ts";

export type Body = z.output<typeof createChatCompletion.input>;
type Part = Exclude<NonNullable<Body["messages"][number]["content"]>, string>[number];

export interface Upload {
  attachment: Attachment;
  content: Buffer;
}

/** A history brings all its files each time, and each is opened anew. */
const MAX_FILES = 8;
const MAX_TEXT_LENGTH = 2_000_000;
const OWN_TOOLS =
  'The agent calls its own tools, and cannot call a client\'s. Leave these out, or set tool_choice to "none".';
const AS_JSON = "Your final answer has to be one JSON object and nothing else, with no code fence.";

const isEmpty = (value: unknown): boolean => (Array.isArray(value) ? value.length === 0 : value === "");

/** Passing over one of these would give the client something other than it asked for. */
const HARMLESS: Record<string, [isHarmless: (value: unknown, body: Body) => boolean, why: string]> = {
  n: [(n) => n === 1, "There is one answer to a request. Send it again for another."],
  tools: [(tools, { tool_choice }) => isEmpty(tools) || tool_choice === "none", OWN_TOOLS],
  functions: [isEmpty, OWN_TOOLS],
  tool_choice: [(choice) => choice === "none" || choice === "auto", 'Only "auto" and "none" are supported.'],
  stop: [isEmpty, "Stop sequences are not supported. Leave them out."],
  logprobs: [(wanted) => wanted === false, "There are no log probabilities. Leave this out."],
  modalities: [(all) => Array.isArray(all) && all.every((each) => each === "text"), 'Only "text" is supported.'],
};
const OBEYED = ["model", "messages", "stream", "stream_options", "response_format", ...Object.keys(HARMLESS)];

/** Such as `temperature`, which is the operator's to set. They are named in a header, so only plain names count. */
export function ignoredFields(body: Body): string[] {
  return Object.keys(body)
    .filter((name) => body[name] !== null && !OBEYED.includes(name) && /^\w{1,40}$/.test(name))
    .slice(0, 30);
}

export function readRequest(body: Body, agent: string): { request: CompletionRequest; uploads: Upload[] } {
  for (const [name, [isHarmless, why]] of Object.entries(HARMLESS)) {
    if (body[name] !== undefined && body[name] !== null && !isHarmless(body[name], body)) throw unsupported(name, why);
  }
  const uploads: Upload[] = [];
  const lastOfUser = body.messages.findLastIndex(({ role }) => role === "user");
  const messages = body.messages.map(({ role, content, tool_calls }, index) => {
    const param = `messages[${index}]`;
    if (role === "tool" || role === "function" || tool_calls?.length)
      throw unsupported(param, "The history cannot hold tool calls or their results. Leave those messages out.");
    const parts: Part[] = typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
    const texts = parts.map((part) => {
      if (part.type === "text" || part.type === "refusal") return part.type === "text" ? part.text : part.refusal;
      const upload = uploadOf(part, uploads.length + 1, param);
      // What was said aloud earlier is opened again with the last message, and must not be obeyed again.
      if (part.type === "input_audio" && index === lastOfUser) upload.attachment.kind = "voice";
      uploads.push(upload);
      return `[${upload.attachment.name}]`;
    });
    return { role, text: texts.join("\n"), uploadsSoFar: uploads.length };
  });
  if (messages.reduce((length, { text }) => length + text.length, 0) > MAX_TEXT_LENGTH)
    throw unsupported("messages", `They have over ${MAX_TEXT_LENGTH} characters. Leave the oldest out.`);

  const said = messages.flatMap(({ role, ...rest }) =>
    role === "user" || role === "assistant" ? { role, ...rest } : [],
  );
  const last = said.pop();
  if (last?.role !== "user" || !last.text.trim())
    throw unsupported("messages", "The last one has to be the user's, and not empty.");
  if (uploads.length - (said.at(-1)?.uploadsSoFar ?? 0) > MAX_FILES)
    throw unsupported("messages", `A message can have up to ${MAX_FILES} files.`);

  const newest = uploads.slice(-MAX_FILES);
  const system = messages.filter(({ role, text }) => (role === "system" || role === "developer") && text.trim());
  const request = {
    agent,
    history: said.filter(({ text }) => text.trim()).map(({ role, text }) => ({ role, text })),
    instructions: [...system.map(({ text }) => text), ...(wantsJson(body) ? [AS_JSON] : [])],
    text: last.text,
    attachments: newest.map(({ attachment }) => attachment),
    withoutTools: body.tool_choice === "none",
  };
  return { request, uploads: newest };
}

export function wantsJson({ response_format }: Body): boolean {
  return response_format?.type === "json_object";
}

function uploadOf(part: Exclude<Part, { type: "text" | "refusal" }>, number: number, param: string): Upload {
  const [kind, name, data] =
    part.type === "image_url"
      ? ["photo", `image-${number}`, part.image_url.url]
      : part.type === "input_audio"
        ? ["audio", `audio-${number}.${part.input_audio.format}`, part.input_audio.data]
        : ["document", part.file.filename || `file-${number}`, part.file.file_data ?? ""];
  const base64 = data.replace(/^data:[^,]{0,200};base64,/i, "");
  if (base64 === "" || /[^\w+/=\s-]/.test(base64))
    throw unsupported(
      param,
      "Send a file's content in Base64, as a data: URL. No address is fetched, and no file_id known.",
    );
  const content = Buffer.from(base64, "base64");
  return { content, attachment: { kind, name, handle: randomUUID(), bytes: content.length } };
}
