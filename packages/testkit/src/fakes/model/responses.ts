// OpenAI's Responses API, with nothing stored on the server.
import {
  checked,
  demand,
  imageAt,
  onlyFields,
  type Reading,
  type SeenMessage,
  seal,
  unseal,
  userMessage,
  type WireRequest,
} from "./request.ts";
import { anthropicEvent, type FakeProtocol, openAiErrorBody, piecesOf, type StreamedAnswer } from "./stream.ts";

interface Item {
  type?: string;
  id?: string;
  role?: string;
  content?: string | { type: string; text?: string; image_url?: string }[];
  call_id?: string;
  name?: string;
  arguments?: string;
  output?: string;
  summary?: unknown[];
  encrypted_content?: string;
}

interface Body extends WireRequest {
  instructions?: string;
  input?: Item[];
  include?: string[];
  max_output_tokens?: number;
  tools?: { name?: string }[];
}

const FIELDS =
  "model stream store instructions input include tools tool_choice reasoning max_output_tokens prompt_cache_key";

export const responses: FakeProtocol = {
  read,
  stream,
  errorBody: openAiErrorBody,
  overflow: () => ({
    code: "context_length_exceeded",
    message: "Your input exceeds the context window of this model. Please adjust your input and try again.",
  }),
};

function read(request: WireRequest): Reading {
  const { model = "", stream, store, instructions = "", input = [], tools = [], ...body } = request as Body;
  onlyFields(request, FIELDS);
  demand(stream && store === false, "This fake only streams, and stores nothing.");
  demand((body.max_output_tokens ?? 16) >= 16, "max_output_tokens must be at least 16.");
  const messages: SeenMessage[] = [];
  const ids = new Set<string>();
  let reasoning: string | undefined;
  for (const [position, item] of input.entries()) {
    checkId(item, ids);
    if (item.type === "reasoning") {
      reasoning = reasoningIn(item, input[position + 1], model);
      continue;
    }
    const message = seen(item);
    const last = messages.at(-1);
    if (item.type === "function_call" && last?.role === "assistant") last.calls.push(...message.calls);
    else messages.push(reasoning === undefined ? message : { ...message, reasoning });
    reasoning = undefined;
  }
  const names = tools.map((tool) => tool.name ?? "");
  const withoutCalls = body.tool_choice === "none";
  const prompt = checked({ model, system: instructions, tools: names, messages, withoutCalls });
  return { prompt, sign: (text) => seal(text, model) };
}

/** The id of an item that came with reasoning ends in that reasoning's id. */
function reasoningIdIn(id = ""): string | undefined {
  return /_(rs_\d+)$/.exec(id)?.[1];
}

function checkId({ id, type = "message" }: Item, earlier: Set<string>): void {
  if (id === undefined) return;
  const start = { message: "msg", function_call: "fc", reasoning: "rs" }[type] ?? "";
  demand(id.startsWith(start), `Invalid id '${id}'. Expected an ID that begins with '${start}'.`);
  demand(!earlier.has(id), `Duplicate item found with id ${id}.`);
  const needed = reasoningIdIn(id);
  demand(
    !needed || earlier.has(needed),
    `Item '${id}' of type '${type}' was provided without its required 'reasoning' item: '${needed}'.`,
  );
  earlier.add(id);
}

function reasoningIn({ id, summary, encrypted_content }: Item, next: Item | undefined, model: string): string {
  demand(id && summary, "A reasoning item needs an id and a summary.");
  demand(encrypted_content, `Item with id '${id}' not found. Items are not persisted when \`store\` is set to false.`);
  const reasoning = unseal(encrypted_content, model);
  demand(reasoning !== undefined, `The encrypted content for item ${id} could not be verified.`);
  demand(
    reasoningIdIn(next?.id) === id,
    `Item '${id}' of type 'reasoning' was provided without its required following item.`,
  );
  return reasoning;
}

function seen({ type = "message", role, content = "", call_id = "", name = "", ...item }: Item): SeenMessage {
  demand(call_id.length <= 64, `The call id ${call_id} is longer than 64 characters.`);
  if (type === "function_call_output") return { role: "tool", text: item.output ?? "", calls: [], callId: call_id };
  if (type === "function_call") {
    return { role: "assistant", text: "", calls: [{ id: call_id, name, arguments: item.arguments ?? "" }] };
  }
  demand(type === "message", `Unknown item type ${type}.`);
  demand(role === "user" || role === "assistant", `Unknown role ${role}.`);
  const allowed = role === "user" ? ["input_text", "input_image"] : ["output_text"];
  const parts = typeof content === "string" ? [] : content;
  for (const part of parts) demand(allowed.includes(part.type), `Invalid value: '${part.type}' from the ${role}.`);
  const text = typeof content === "string" ? content : parts.map((part) => part.text ?? "").join("");
  const images = parts.filter((part) => part.type === "input_image").map((part) => imageAt(part.image_url));
  return role === "user" ? userMessage(text, images) : { role, text, calls: [] };
}

async function* stream(answer: StreamedAnswer, { prompt, sign }: Reading, body: WireRequest): AsyncGenerator<string> {
  const { reasoning, serial, inputTokens, cutOff } = answer;
  const output: object[] = [];
  let sequence_number = 0;
  const event = (type: string, fields: object): string =>
    anthropicEvent({ type: `response.${type}`, sequence_number: sequence_number++, ...fields });
  const added = (item: object): string => event("output_item.added", { output_index: output.length, item });
  const done = (item: object): string => event("output_item.done", { output_index: output.push(item) - 1, item });
  const reasoning_tokens = piecesOf(reasoning).length;
  let tokens = reasoning_tokens;
  const token = (type: string, fields: object): string => {
    tokens++;
    return event(`${type}.delta`, { output_index: output.length, ...fields });
  };
  const response = {
    ...{ id: `resp_${serial}`, object: "response", created_at: 1_700_000_000, model: prompt.model, output },
    ...{ error: null, incomplete_details: null, instructions: null, metadata: {}, temperature: 1, top_p: 1 },
    ...{ tools: [], tool_choice: "auto", parallel_tool_calls: true },
  };
  yield event("created", { response: { ...response, status: "in_progress" } });

  const suffix = reasoning ? `rs_${serial}` : serial;
  if (reasoning) {
    const item = { type: "reasoning", id: suffix, summary: [] };
    const isAsked = (body as Body).include?.includes("reasoning.encrypted_content");
    yield added(item);
    yield done({ ...item, encrypted_content: isAsked ? sign(reasoning) : null });
  }
  const message = { type: "message", id: `msg_${suffix}`, role: "assistant" };
  let text: string | undefined;
  for await (const delta of answer.pieces) {
    if (text === undefined) yield added({ ...message, status: "in_progress", content: [] });
    text = (text ?? "") + delta;
    yield token("output_text", { item_id: message.id, content_index: 0, delta, logprobs: [] });
  }
  if (text !== undefined) {
    yield done({
      ...message,
      status: "completed",
      content: [{ type: "output_text", text, annotations: [], logprobs: [] }],
    });
  }
  for (const [index, call] of answer.calls.entries()) {
    const item = { type: "function_call", id: `fc_${index}_${suffix}`, call_id: call.id, name: call.name };
    yield added({ ...item, status: "in_progress", arguments: "" });
    for (const delta of piecesOf(call.arguments)) yield token("function_call_arguments", { item_id: item.id, delta });
    yield done({ ...item, status: "completed", arguments: call.arguments });
  }
  const usage = {
    input_tokens: inputTokens,
    input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
    output_tokens: tokens,
    output_tokens_details: { reasoning_tokens },
    total_tokens: inputTokens + tokens,
  };
  const status = cutOff ? "incomplete" : "completed";
  const incomplete_details = cutOff ? { reason: "max_output_tokens" } : null;
  yield event(status, { response: { ...response, status, incomplete_details, usage } });
}
