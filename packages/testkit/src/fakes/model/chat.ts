// Chat Completions. A model named for Claude, DeepSeek, Kimi, Gemini or Mistral has that vendor's rules as well.
import {
  bindThinking,
  checked,
  demand,
  imageAt,
  NO_SIGNATURE,
  needsThoughtSignature,
  type Prompt,
  type Reading,
  type SeenMessage,
  seal,
  unseal,
  userMessage,
  type WireRequest,
} from "./request.ts";
import { chatEvent, type FakeProtocol, openAiErrorBody, piecesOf, type StreamedAnswer } from "./stream.ts";

interface WireMessage {
  role: string;
  content?: string | { type: string; text?: string; image_url?: { url: string } }[] | null;
  tool_calls?: {
    id: string;
    function: { name: string; arguments: string };
    extra_content?: { google?: { thought_signature?: string } };
  }[];
  tool_call_id?: string;
  reasoning_content?: string;
  reasoning_details?: { signature?: string }[];
}

interface Body extends WireRequest {
  messages?: WireMessage[];
  tools?: { function?: { name: string } }[];
  reasoning_effort?: string;
  stream_options?: { include_usage?: boolean };
}

export const chat: FakeProtocol = {
  read,
  stream,
  errorBody: openAiErrorBody,
  overflow: (tokens, limit) => ({
    code: "context_length_exceeded",
    message: `This model's maximum context length is ${limit} tokens. However, your messages resulted in ${tokens} tokens.`,
  }),
};

function read(request: WireRequest): Reading {
  const { model = "", stream, tools, tool_choice, reasoning_effort, messages = [] } = request as Body;
  demand(stream, "This fake only streams.");
  demand(tools?.length !== 0, "tools must not be an empty array.");
  demand(tools || !tool_choice, "'tool_choice' is only allowed when 'tools' are specified.");
  demand(
    reasoning_effort !== "none" || !/^gpt-6([\d.]*-astra|\.\d-sol)/.test(model),
    "Unsupported value: 'reasoning_effort' does not support 'none' with this model.",
  );
  const isSystem = ({ role }: WireMessage): boolean => role === "system" || role === "developer";
  const turns = messages.filter((message) => !isSystem(message));
  const prompt = checked({
    model,
    system: messages.filter(isSystem).map(textOf).join("\n"),
    tools: (tools ?? []).map((tool) => tool.function?.name ?? ""),
    messages: turns.map(seen),
    withoutCalls: tool_choice === "none",
  });
  const signatures = new Map<number, string>();
  for (const [position, turn] of turns.entries()) {
    checkVendor(prompt, turn, position);
    for (const { signature = "" } of turn.reasoning_details ?? []) signatures.set(position, signature);
  }
  if (/claude/.test(model)) return { prompt, sign: bindThinking(prompt, tools, signatures) };
  for (const [position, signature] of signatures) {
    const reasoning = unseal(signature, model);
    demand(reasoning !== undefined, "The signature of a reasoning detail is from another model.");
    Object.assign(prompt.messages[position] ?? {}, { reasoning });
  }
  return { prompt, sign: (reasoning) => seal(reasoning, model) };
}

function seen(message: WireMessage): SeenMessage {
  const { role, content, tool_calls, tool_call_id } = message;
  demand(role === "user" || role === "assistant" || role === "tool", `Unknown role ${role}.`);
  const parts = Array.isArray(content) ? content : [];
  const images = parts.filter(({ type }) => type !== "text").map((part) => imageAt(part.image_url?.url));
  if (role === "user") return userMessage(textOf(message), images);
  demand(images.length === 0, "Image URLs are only allowed for messages with role 'user'.");
  demand(tool_calls?.length !== 0, "tool_calls must not be an empty array.");
  const calls = (tool_calls ?? []).map((call) => ({ id: call.id, ...call.function }));
  for (const { id } of calls) demand(id.length <= 40, `The call id ${id} is longer than 40 characters.`);
  return { role, text: textOf(message), calls, ...(role === "tool" && { callId: tool_call_id }) };
}

function checkVendor(prompt: Prompt, turn: WireMessage, position: number): void {
  const { model, messages } = prompt;
  const [first] = turn.tool_calls ?? [];
  if (/stral/i.test(model)) {
    demand(turn.role !== "user" || messages[position - 1]?.role !== "tool", "Unexpected role 'user' after role 'tool'");
    for (const { id } of turn.tool_calls ?? []) {
      demand(/^[A-Za-z0-9]{9}$/.test(id), `Tool call id was ${id} but must be a-z, A-Z, 0-9, with a length of 9.`);
    }
  }
  // With its maker's name in front, the model is served by somebody else.
  if (first && /^(deepseek|kimi)[^/]*$/.test(model)) {
    demand(turn.reasoning_content !== undefined, "The `reasoning_content` must be passed back to the API.");
  }
  if (first && /gemini/.test(model) && needsThoughtSignature(prompt, position)) {
    const signature = first.extra_content?.google?.thought_signature;
    demand(
      signature === NO_SIGNATURE || unseal(signature, model) !== undefined,
      "Function call is missing a thought_signature.",
    );
  }
}

function textOf({ content }: WireMessage): string {
  return typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("");
}

async function* stream(answer: StreamedAnswer, { prompt, sign }: Reading, body: WireRequest): AsyncGenerator<string> {
  const { reasoning, inputTokens } = answer;
  const head = { id: "chatcmpl-fake", object: "chat.completion.chunk", created: 1_700_000_000, model: prompt.model };
  const chunk = (delta: object, finish_reason: string | null = null): string =>
    chatEvent({ ...head, choices: [{ index: 0, delta, finish_reason }] });
  let tokens = 0;
  const token = (delta: object): string => {
    tokens++;
    return chunk(delta);
  };
  yield chunk({ role: "assistant", content: "" });
  for (const reasoning_content of piecesOf(reasoning)) yield token({ reasoning_content });
  if (reasoning) yield chunk({ reasoning_details: [{ type: "reasoning.text", index: 0, signature: sign(reasoning) }] });
  for await (const content of answer.pieces) yield token({ content });
  for (const [index, { id, name, arguments: json }] of answer.calls.entries()) {
    const isSigned = index === 0 && /gemini/.test(prompt.model);
    const extra_content = isSigned ? { google: { thought_signature: sign("") } } : undefined;
    yield chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" }, extra_content }] });
    for (const piece of piecesOf(json)) yield token({ tool_calls: [{ index, function: { arguments: piece } }] });
  }
  yield chunk({}, answer.cutOff ? "length" : answer.calls.length > 0 ? "tool_calls" : "stop");
  if ((body as Body).stream_options?.include_usage) {
    const usage = { prompt_tokens: inputTokens, completion_tokens: tokens, total_tokens: inputTokens + tokens };
    yield chatEvent({ ...head, choices: [], usage });
  }
  yield "data: [DONE]\n\n";
}
