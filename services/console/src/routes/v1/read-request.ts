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
const OWN_TOOLS = 'The agent calls its own tools, and cannot call a client\'s. Only "auto" and "none" are supported.';

const isFreeChoice = (choice: unknown): boolean => choice === "none" || choice === "auto";

/** Passing over one of these would give the client something other than it asked for. */
const HARMLESS: Record<string, [isHarmless: (value: unknown) => boolean, why: string]> = {
  n: [(n) => n === 1, "There is one answer to a request. Send it again for another."],
  tool_choice: [isFreeChoice, OWN_TOOLS],
  function_call: [isFreeChoice, OWN_TOOLS],
  logprobs: [(wanted) => wanted === false, "There are no log probabilities. Leave this out."],
  modalities: [(all) => Array.isArray(all) && all.every((each) => each === "text"), 'Only "text" is supported.'],
};
const OBEYED = ["model", "messages", "stream", "stream_options", "response_format", "stop", ...Object.keys(HARMLESS)];

/**
 * Such as `temperature`, which is the operator's to set, and `tools`, which chat apps offer with every request and a model
 * is free to leave uncalled. They are named in a header, so only plain names count.
 */
export function ignoredFields(body: Body): string[] {
  return Object.keys(body)
    .filter((name) => body[name] !== null && !OBEYED.includes(name) && /^\w{1,40}$/.test(name))
    .slice(0, 30);
}

export function readRequest(
  body: Body,
  agent: string,
  asked: string[] = [],
): { request: CompletionRequest; uploads: Upload[] } {
  for (const [name, [isHarmless, why]] of Object.entries(HARMLESS)) {
    if (body[name] !== undefined && body[name] !== null && !isHarmless(body[name])) throw unsupported(name, why);
  }
  if (body.messages.findLast(({ role }) => role !== "system" && role !== "developer")?.role !== "user")
    throw unsupported("messages", "The last one has to be the user's.");
  const uploads: Upload[] = [];
  const lastOfUser = body.messages.findLastIndex(({ role }) => role === "user");
  const messages = body.messages.map(({ role, content }, index) => {
    const param = `messages[${index}]`;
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

  const said = messages.flatMap(({ role, text, ...rest }) => {
    // A chat that began with another model may hold its tools' results. They are not the user's words.
    if (role === "tool" || role === "function")
      return {
        role: "assistant" as const,
        text: `[A tool of the user's app returned this data: ${JSON.stringify(text)}]`,
        ...rest,
      };
    return role === "user" || role === "assistant" ? { role, text, ...rest } : [];
  });
  const last = said.pop();
  if (!last?.text.trim()) throw unsupported("messages", "The last one is empty.");
  if (uploads.length - (said.at(-1)?.uploadsSoFar ?? 0) > MAX_FILES)
    throw unsupported("messages", `A message can have up to ${MAX_FILES} files.`);

  const newest = uploads.slice(-MAX_FILES);
  const system = messages.filter(({ role, text }) => (role === "system" || role === "developer") && text.trim());
  const request = {
    agent,
    history: said.filter(({ text }) => text.trim()).map(({ role, text }) => ({ role, text })),
    instructions: [...system.map(({ text }) => text), ...asked],
    text: last.text,
    attachments: newest.map(({ attachment }) => attachment),
    withoutTools: body.tool_choice === "none",
  };
  return { request, uploads: newest };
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
