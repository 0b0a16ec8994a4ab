// Anthropic's Messages API.
import {
  bindThinking,
  checked,
  demand,
  IDENTIFIER,
  imageOf,
  onlyFields,
  type Reading,
  type SeenCall,
  type SeenMessage,
  userMessages,
  type WireRequest,
} from "./request.ts";
import { anthropicEvent, type FakeProtocol, piecesOf, type StreamedAnswer } from "./stream.ts";

interface Block {
  type: string;
  text?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  content?: Content;
  is_error?: boolean;
  signature?: string;
  data?: string;
  source?: { media_type?: string; data?: string };
}

type Content = string | Block[] | undefined;

interface Body extends WireRequest {
  max_tokens?: number;
  system?: Content;
  tools?: { name?: string }[];
  tool_choice?: { type: string };
  thinking?: { budget_tokens?: number };
  messages?: { role: string; content: Content }[];
}

const FIELDS = "model stream max_tokens system messages tools tool_choice thinking output_config cache_control";
const BLOCKS = {
  user: ["text", "image", "tool_result"],
  assistant: ["text", "tool_use", "thinking", "redacted_thinking"],
};

export const anthropic: FakeProtocol = {
  read,
  stream,
  errorBody: ({ status, message, code }) => ({
    type: "error",
    error: { type: code ?? (status < 500 ? "invalid_request_error" : "api_error"), message },
  }),
  overflow: (tokens, limit) => ({ message: `prompt is too long: ${tokens} tokens > ${limit} maximum` }),
};

function read(request: WireRequest): Reading {
  const {
    model = "",
    stream,
    max_tokens,
    system,
    tools,
    tool_choice,
    thinking,
    messages: turns = [],
  } = request as Body;
  onlyFields(request, FIELDS);
  demand(stream, "This fake only streams.");
  demand(max_tokens, "max_tokens is required.");
  const budget = thinking?.budget_tokens;
  demand(!budget || (budget >= 1024 && budget < max_tokens), "budget_tokens must be from 1024 to below max_tokens.");
  demand(tools || !tool_choice, "tool_choice may only be specified while providing tools.");
  demand(turns.at(-1)?.role === "user", "The conversation must end with a user message.");
  demand(JSON.stringify(request).split('"cache_control":').length <= 5, "At most 4 blocks may have cache_control.");
  const messages: SeenMessage[] = [];
  const signatures = new Map<number, string>();
  for (const [position, { role, content }] of turns.entries()) {
    demand(role === "user" || role === "assistant", `Unknown role ${role}.`);
    const blocks = blocksOf(content);
    demand(blocks.length > 0, "A message must not be empty.");
    for (const block of blocks) checkBlock(block, role);
    if (role === "user") {
      messages.push(...fromUser(blocks, callsIn(blocksOf(turns[position - 1]?.content)).length));
      continue;
    }
    const thoughts = blocks.filter(({ type }) => type.endsWith("thinking"));
    demand(thoughts.at(-1) !== blocks.at(-1), "The final block in an assistant message cannot be `thinking`.");
    demand(thoughts.length <= 1, "Invalid `signature` in `thinking` block: this fake makes one for a message.");
    for (const { signature, data } of thoughts) signatures.set(messages.length, signature ?? data ?? "");
    messages.push({ role, text: textOf(blocks), calls: callsIn(blocks) });
  }
  for (const block of blocksOf(system)) checkBlock(block, "user");
  const names = (tools ?? []).map((tool) => tool.name ?? "");
  const withoutCalls = tool_choice?.type === "none";
  const prompt = checked({ model, system: textOf(system), tools: names, messages, withoutCalls });
  return { prompt, sign: bindThinking(prompt, tools, signatures) };
}

function fromUser(blocks: Block[], asked: number): SeenMessage[] {
  const results = blocks.filter((block) => block.type === "tool_result");
  demand(
    results.length === asked && results.every((result, at) => result === blocks[at]),
    "Each tool_use needs its tool_result at the start of the very next message.",
  );
  const rest = blocks.slice(asked).map(({ text, source }) => text ?? imageOf(source?.media_type, source?.data));
  return [
    ...results.map(
      (block): SeenMessage => ({ role: "tool", text: textOf(block.content), calls: [], callId: block.tool_use_id }),
    ),
    ...userMessages(rest),
  ];
}

function checkBlock(block: Block, role: keyof typeof BLOCKS): void {
  demand(BLOCKS[role].includes(block.type), `A message from the ${role} cannot hold a ${block.type} block.`);
  if (block.type === "text") demand(block.text?.trim(), "Text blocks must contain more than white space.");
  if (block.type === "tool_use") demand(IDENTIFIER.test(block.id ?? ""), `The tool_use id ${block.id} is invalid.`);
  if (block.is_error) demand(textOf(block.content), "A tool_result with is_error must have content.");
}

function blocksOf(content: Content): Block[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}

function textOf(content: Content): string {
  return blocksOf(content)
    .map((block) => block.text ?? "")
    .join("");
}

function callsIn(blocks: Block[]): SeenCall[] {
  return blocks
    .filter((block) => block.type === "tool_use")
    .map(({ id = "", name = "", input }) => ({ id, name, arguments: JSON.stringify(input) }));
}

async function* stream(answer: StreamedAnswer, { prompt, sign }: Reading): AsyncGenerator<string> {
  const usage = { input_tokens: answer.inputTokens, output_tokens: 0 };
  const message = { id: "msg_fake", type: "message", role: "assistant", model: prompt.model, content: [], usage };
  let index = -1;
  const start = (content_block: object): string =>
    anthropicEvent({ type: "content_block_start", index: ++index, content_block });
  const stop = (): string => anthropicEvent({ type: "content_block_stop", index });
  const add = (delta: object, tokens = 1): string => {
    usage.output_tokens += tokens;
    return anthropicEvent({ type: "content_block_delta", index, delta });
  };
  yield anthropicEvent({ type: "message_start", message });
  yield anthropicEvent({ type: "ping" });
  if (answer.reasoning) {
    yield start({ type: "thinking", thinking: "", signature: "" });
    for (const thinking of piecesOf(answer.reasoning)) yield add({ type: "thinking_delta", thinking });
    yield add({ type: "signature_delta", signature: sign(answer.reasoning) }, 0);
    yield stop();
  }
  const beforeText = index;
  for await (const text of answer.pieces) {
    if (index === beforeText) yield start({ type: "text", text: "" });
    yield add({ type: "text_delta", text });
  }
  if (index > beforeText) yield stop();
  for (const call of answer.calls) {
    yield start({ type: "tool_use", id: call.id, name: call.name, input: {} });
    for (const partial_json of piecesOf(call.arguments)) yield add({ type: "input_json_delta", partial_json });
    yield stop();
  }
  const stop_reason = answer.cutOff ? "max_tokens" : answer.calls.length > 0 ? "tool_use" : "end_turn";
  yield anthropicEvent({ type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage });
  yield anthropicEvent({ type: "message_stop" });
}
