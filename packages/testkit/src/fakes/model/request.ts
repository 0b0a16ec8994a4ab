// The one shape that every protocol's request is read into, and the rules that all the real services share.
import { createHash, hash } from "node:crypto";

export interface SeenCall {
  id: string;
  name: string;
  arguments: string;
}

export interface SeenImage {
  mediaType: string;
  base64: string;
}

export interface SeenMessage {
  role: "user" | "assistant" | "tool";
  text: string;
  calls: SeenCall[];
  /** On a tool result. */
  callId?: string;
  /** On a user message that has any. */
  images?: SeenImage[];
  /** On an assistant message whose reasoning came back with a good signature. */
  reasoning?: string;
}

export interface Prompt {
  model: string;
  system: string;
  /** Their names. */
  tools: string[];
  /** In Anthropic's and Gemini's protocols each text and each tool result of a user turn counts as a message. */
  messages: SeenMessage[];
  /** True if the request forbids tool calls. */
  withoutCalls: boolean;
}

/** The fields that several protocols share. Each protocol's file knows the rest. */
export interface WireRequest {
  model?: string;
  stream?: boolean;
  tools?: unknown[];
  [field: string]: unknown;
}

/** A request that was accepted. */
export interface Reading {
  prompt: Prompt;
  /** Signs reasoning so that it is accepted where the vendor would accept it, and nowhere else. */
  sign(reasoning: string): string;
}

export const IDENTIFIER = /^[\w-]{1,64}$/;
export const NO_SIGNATURE = "skip_thought_signature_validator";

export function demand(condition: unknown, refusal: string): asserts condition {
  if (!condition) throw new Error(refusal);
}

export function parseRequest(raw: string): WireRequest {
  return JSON.parse(raw, (_key, value) => {
    demand(typeof value !== "string" || value.isWellFormed(), "The body is not valid JSON: lone surrogate.");
    return value;
  });
}

export function onlyFields(object: object, known: string): void {
  const names = known.split(" ");
  for (const field of Object.keys(object)) demand(names.includes(field), `Unknown parameter: '${field}'.`);
}

export function imageOf(mediaType = "", base64 = ""): SeenImage {
  demand(/^image\/(jpeg|png|webp|gif)$/.test(mediaType), `The image type "${mediaType}" is not supported.`);
  demand(base64 && !/[^A-Za-z0-9+/=]/.test(base64), "The image is not valid Base64.");
  return { mediaType, base64 };
}

export function imageAt(url = ""): SeenImage {
  const [head = "", base64] = url.split(";base64,");
  return imageOf(head.replace(/^data:/, ""), base64);
}

export function userMessage(text: string, images: SeenImage[]): SeenMessage {
  return { role: "user", text, calls: [], ...(images.length > 0 && { images }) };
}

/** One message for each text, with the images that came before it. */
export function userMessages(parts: (string | SeenImage)[]): SeenMessage[] {
  const messages: SeenMessage[] = [];
  const images: SeenImage[] = [];
  for (const part of parts) {
    if (typeof part === "string") messages.push(userMessage(part, images.splice(0)));
    else images.push(part);
  }
  return images.length > 0 ? [...messages, userMessage("", images)] : messages;
}

/** A signature carries its reasoning, as the real ones do, so the fake needs no memory. */
export function seal(reasoning: string, ...boundTo: string[]): string {
  const proof = hash("sha256", JSON.stringify([reasoning, boundTo]), "hex").slice(0, 32);
  return Buffer.from(proof + reasoning).toString("base64");
}

/** The reasoning, or undefined if the signature was made for something else. */
export function unseal(signature: string | undefined, ...boundTo: string[]): string | undefined {
  const reasoning = Buffer.from(signature ?? "", "base64").toString("utf8", 32);
  return seal(reasoning, ...boundTo) === signature ? reasoning : undefined;
}

/**
 * Claude's rule: thinking is bound to the model, to all that precedes it, and to the thinking before it.
 * Some may be left out at either end, but none in between. `signatures` are by the position of their message.
 */
export function bindThinking(prompt: Prompt, tools: unknown, signatures: Map<number, string>): Reading["sign"] {
  const prefix = createHash("sha256").update(JSON.stringify([prompt.model, prompt.system, tools]));
  let previous = "";
  let hashed = 0;
  function prefixOf(position: number): string {
    for (const { reasoning: _, ...message } of prompt.messages.slice(hashed, position)) {
      prefix.update(JSON.stringify(message));
    }
    hashed = position;
    return prefix.copy().digest("hex");
  }
  for (const [position, signature] of signatures) {
    const [follows = "", sealed] = signature.split(".");
    const reasoning = unseal(sealed, prefixOf(position), follows);
    demand(
      reasoning !== undefined && (!previous || follows === previous),
      "Invalid `signature` in `thinking` block. The block is bound to a different conversation.",
    );
    Object.assign(prompt.messages[position] ?? {}, { reasoning });
    previous = hash("sha256", signature, "hex").slice(0, 16);
  }
  return (reasoning) => `${previous}.${seal(reasoning, prefixOf(prompt.messages.length), previous)}`;
}

/** Whether Gemini checks this position's signature: only in the turn that is under way, and not before Gemini 3. */
export function needsThoughtSignature({ model, messages }: Prompt, position: number): boolean {
  return !/gemini-[12]\./.test(model) && position > messages.findLastIndex(({ role }) => role === "user");
}

export function checked(prompt: Prompt): Prompt {
  demand(prompt.model, "model is required.");
  demand(prompt.messages.length > 0, "messages must not be empty.");
  for (const name of prompt.tools) demand(IDENTIFIER.test(name), `The tool name "${name}" is invalid.`);
  demand(new Set(prompt.tools).size === prompt.tools.length, "Tool names must be unique.");
  const used = new Set<string>();
  const open = new Set<string>();
  for (const { role, text, calls, images, callId = "" } of prompt.messages) {
    if (role === "tool") {
      demand(open.delete(callId), `The result for "${callId}" answers no call.`);
      continue;
    }
    demand(open.size === 0, `Calls without a result: ${[...open]}.`);
    demand(text || images || calls.length > 0, `A message from the ${role} is empty.`);
    for (const call of calls) {
      demand(call.id && !used.has(call.id), `The call id "${call.id}" is empty or repeated.`);
      demand(IDENTIFIER.test(call.name), `The tool name "${call.name}" is invalid.`);
      demand(JSON.parse(call.arguments)?.constructor === Object, `The arguments of ${call.id} are not an object.`);
      used.add(call.id);
      open.add(call.id);
    }
  }
  demand(open.size === 0, `Calls without a result: ${[...open]}.`);
  return prompt;
}
