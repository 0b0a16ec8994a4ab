// Gemini's streamGenerateContent. A model is held to Gemini 3's rules unless its name says 1 or 2.
import {
  checked,
  demand,
  imageOf,
  NO_SIGNATURE,
  needsThoughtSignature,
  onlyFields,
  type Reading,
  type SeenCall,
  type SeenMessage,
  seal,
  unseal,
  userMessages,
  type WireRequest,
} from "./request.ts";
import { chatEvent, type FakeProtocol, piecesOf, type StreamedAnswer } from "./stream.ts";

interface Part {
  text?: string;
  thoughtSignature?: string;
  inlineData?: { mimeType?: string; data?: string };
  functionCall?: { id?: string; name?: string; args?: unknown };
  functionResponse?: { id?: string; name?: string; response?: { output?: string; error?: string } };
}

interface Schema {
  properties?: Record<string, Schema>;
  items?: Schema;
  anyOf?: Schema[];
}

interface Body extends WireRequest {
  contents?: { role?: string; parts?: Part[] }[];
  systemInstruction?: { parts: Part[] };
  tools?: { functionDeclarations?: { name?: string; parameters?: Schema }[] }[];
  toolConfig?: { functionCallingConfig?: { mode?: string } };
  generationConfig?: { thinkingConfig?: { includeThoughts?: boolean; thinkingLevel?: string } };
}

/** All that `parameters` takes. Only `parametersJsonSchema` takes JSON Schema. */
const SCHEMA_FIELDS =
  "type format title description nullable enum default example pattern anyOf items minItems maxItems properties " +
  "required propertyOrdering minProperties maxProperties minLength maxLength minimum maximum";

const STATUSES: Record<number, string> = {
  400: "INVALID_ARGUMENT",
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  429: "RESOURCE_EXHAUSTED",
  503: "UNAVAILABLE",
};

export const gemini: FakeProtocol = {
  read,
  stream,
  errorBody: ({ status, message, code }) => ({
    error: { code: status, message, status: code ?? STATUSES[status] ?? "UNKNOWN" },
  }),
  overflow: (tokens, limit) => ({
    message: `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${limit}).`,
  }),
};

function read(request: WireRequest, model: string): Reading {
  const { contents = [], systemInstruction, tools = [], toolConfig, generationConfig } = request as Body;
  onlyFields(request, "contents systemInstruction tools toolConfig generationConfig store");
  demand(
    generationConfig?.thinkingConfig?.thinkingLevel !== "MINIMAL" ||
      !/-pro|gemini-(4|3\.[78]-flash$|flash-latest)/.test(model),
    "Thinking level is unsupported: THINKING_LEVEL_MINIMAL",
  );
  const declarations = tools.flatMap((tool) => tool.functionDeclarations ?? []);
  for (const { parameters } of declarations) checkSchema(parameters);
  demand(declarations.length > 0 || !toolConfig, "Function calling config is set without function_declarations.");
  demand(contents.at(-1)?.role === "user", "Requests ending with a model turn are not supported.");
  const messages: SeenMessage[] = [];
  const unsigned: number[] = [];
  for (const { role, parts = [] } of contents) {
    demand(role === "user" || role === "model", `Unknown role ${role}. Please use a valid role: user, model.`);
    demand(parts.length > 0, "contents.parts must not be empty.");
    for (const part of parts) checkPart(part);
    const last = messages.at(-1);
    if (role === "user") {
      messages.push(...fromUser(parts, last?.calls ?? []));
      continue;
    }
    const firstCall = parts.find((part) => part.functionCall);
    demand(
      !firstCall || (last && last.role !== "assistant"),
      "Please ensure that function call turn comes immediately after a user turn or after a function response turn.",
    );
    if (firstCall && !firstCall.thoughtSignature) unsigned.push(messages.length);
    messages.push(fromModel(parts, model, messages.length));
  }
  const prompt = checked({
    model,
    system: textOf(systemInstruction?.parts ?? []),
    tools: declarations.map(({ name = "" }) => name),
    messages,
    withoutCalls: toolConfig?.functionCallingConfig?.mode === "NONE",
  });
  for (const position of unsigned) {
    demand(!needsThoughtSignature(prompt, position), "Function call is missing a thought_signature.");
  }
  return { prompt, sign: (reasoning) => seal(reasoning, model) };
}

function checkSchema(schema: Schema | undefined): void {
  if (!schema) return;
  onlyFields(schema, SCHEMA_FIELDS);
  for (const inner of [schema.items, ...Object.values(schema.properties ?? {}), ...(schema.anyOf ?? [])]) {
    checkSchema(inner);
  }
}

function checkPart({ thoughtSignature: _, ...data }: Part): void {
  onlyFields(data, "text inlineData functionCall functionResponse");
  demand(Object.values(data).filter(Boolean).length === 1, "A part must have exactly one initialized data field.");
}

function fromUser(parts: Part[], asked: SeenCall[]): SeenMessage[] {
  const results = parts.flatMap((part) => part.functionResponse ?? []);
  demand(
    results.length === asked.length,
    "Please ensure that the number of function response parts is equal to the number of function call parts.",
  );
  if (results.length === 0) {
    return userMessages(parts.map(({ text, inlineData }) => text ?? imageOf(inlineData?.mimeType, inlineData?.data)));
  }
  demand(results.length === parts.length, "A function response turn must hold nothing else.");
  return results.map(({ id, name, response }, at) => {
    const call = asked[at];
    demand(call && name === call.name && (id ?? call.id) === call.id, `The response ${name} does not match its call.`);
    demand(response?.constructor === Object, "function_response.response must be an object.");
    return { role: "tool", text: response.output ?? response.error ?? "", calls: [], callId: call.id };
  });
}

function fromModel(parts: Part[], model: string, position: number): SeenMessage {
  let reasoning = "";
  for (const { thoughtSignature } of parts) {
    if (!thoughtSignature || thoughtSignature === NO_SIGNATURE) continue;
    const signed = unseal(thoughtSignature, model);
    demand(signed !== undefined, "Corrupted thought signature.");
    reasoning += signed;
  }
  const calls = parts
    .flatMap((part) => part.functionCall ?? [])
    .map(({ id, name = "", args = {} }, at) => ({
      id: id ?? `${position}_${at}`,
      name,
      arguments: JSON.stringify(args),
    }));
  return { role: "assistant", text: textOf(parts), calls, ...(reasoning && { reasoning }) };
}

function textOf(parts: Part[]): string {
  return parts.map((part) => part.text ?? "").join("");
}

/** Gemini sends arguments parsed, so it cannot send a call whose arguments are not an object. */
function argumentsOf(call: SeenCall): object | undefined {
  try {
    const args: unknown = JSON.parse(call.arguments || "{}");
    return args?.constructor === Object ? args : undefined;
  } catch {
    return undefined;
  }
}

async function* stream(answer: StreamedAnswer, { prompt, sign }: Reading, body: WireRequest): AsyncGenerator<string> {
  const { reasoning = "", calls, inputTokens, cutOff } = answer;
  const thoughtsTokenCount = piecesOf(reasoning).length;
  let candidatesTokenCount = 0;
  function chunk(part: object, tokens: number, finishReason?: string): string {
    candidatesTokenCount += tokens;
    const totalTokenCount = inputTokens + thoughtsTokenCount + candidatesTokenCount;
    return chatEvent({
      candidates: [{ content: { parts: [part], role: "model" }, finishReason, index: 0 }],
      usageMetadata: { promptTokenCount: inputTokens, candidatesTokenCount, thoughtsTokenCount, totalTokenCount },
      modelVersion: prompt.model,
    });
  }
  if ((body as Body).generationConfig?.thinkingConfig?.includeThoughts) {
    for (const text of piecesOf(reasoning)) yield chunk({ text, thought: true }, 0);
  }
  for await (const text of answer.pieces) yield chunk({ text }, 1);
  for (const [index, call] of calls.entries()) {
    const args = argumentsOf(call);
    if (!args) return yield chunk({ text: "" }, 0, cutOff ? "MAX_TOKENS" : "MALFORMED_FUNCTION_CALL");
    const functionCall = { id: call.id || undefined, name: call.name, args };
    const thoughtSignature = index === 0 ? sign(reasoning) : undefined;
    yield chunk({ functionCall, thoughtSignature }, piecesOf(call.arguments).length);
  }
  const thoughtSignature = reasoning && calls.length === 0 ? sign(reasoning) : undefined;
  yield chunk({ text: "", thoughtSignature }, 0, cutOff ? "MAX_TOKENS" : "STOP");
}
