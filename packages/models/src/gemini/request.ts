import {
  type Content,
  FunctionCallingConfigMode,
  type GenerateContentConfig,
  type GenerateContentParameters,
  type Part,
  type ThinkingConfig,
  ThinkingLevel,
} from "@google/genai/web";
import { callId, isBlank, NO_THOUGHT_SIGNATURE, neverBlank, replayOf, toolName, USUAL_CALL_ID } from "../history.ts";
import type { Message, ModelRequest } from "../model.ts";
import { providers } from "../providers.ts";
import { type Effort, type Target, THINKING_BUDGETS } from "../wire.ts";
import type { Signatures } from "./reader.ts";

const DOES_NOT_THINK = /gemma|gemini-(1\.|2\.0)/;
const BEFORE_GEMINI_3 = /gemma|gemini-[12]\./;
/** Flash has refused this level since 3.7, and Pro always has. */
const THINKS_MINIMALLY = /flash-lite|gemini-3(\.[1-6])?-flash/;
/** Gemini 2.5 Pro cannot stop thinking. */
const LEAST_PRO_BUDGET = 128;

export function geminiRequest(request: ModelRequest, target: Target, effort: Effort): GenerateContentParameters {
  const config: GenerateContentConfig = {
    systemInstruction: isBlank(request.system) ? undefined : request.system,
    maxOutputTokens: target.maxTokens,
    thinkingConfig: thinkingOf(target.model, effort),
    // A new project logs every request unless told not to. Vertex AI, which a gateway may front, lacks the field.
    store: new URL(target.apiBase).origin === providers.gemini?.apiBase ? false : undefined,
  };
  if (request.tools.length > 0) {
    // `parameters` would take only a part of OpenAPI's schema language.
    const functionDeclarations = request.tools.map(({ name, description, parameters }) => ({
      name,
      description,
      parametersJsonSchema: parameters,
    }));
    config.tools = [{ functionDeclarations }];
    if (request.withoutCalls) config.toolConfig = { functionCallingConfig: { mode: FunctionCallingConfigMode.NONE } };
  }
  return { model: target.model, contents: contentsOf(request.messages, !BEFORE_GEMINI_3.test(target.model)), config };
}

/** Summaries of its thoughts are the only sign of life while it thinks. */
function thinkingOf(model: string, effort: Effort): ThinkingConfig | undefined {
  if (DOES_NOT_THINK.test(model)) return undefined;
  if (!effort) return { includeThoughts: true };
  if (BEFORE_GEMINI_3.test(model)) {
    const thinkingBudget = Math.max(THINKING_BUDGETS[effort], model.includes("flash") ? 0 : LEAST_PRO_BUDGET);
    return { includeThoughts: thinkingBudget > 0, thinkingBudget };
  }
  const { MINIMAL, LOW, MEDIUM, HIGH } = ThinkingLevel;
  const least = THINKS_MINIMALLY.test(model) ? MINIMAL : LOW;
  const levels = { none: least, minimal: least, low: LOW, medium: MEDIUM, high: HIGH, xhigh: HIGH, max: HIGH };
  return { includeThoughts: true, thinkingLevel: levels[effort] };
}

/** Adjacent messages of one kind share a turn. The results of calls must have theirs to themselves. */
function contentsOf(messages: Message[], needsSignature: boolean): Content[] {
  const turns: { kind: Message["role"]; parts: Part[] }[] = [];
  const names = new Map<string, string>();
  for (const message of messages) {
    if (message.role === "assistant") for (const { id, name } of message.calls) names.set(id, toolName(name));
    const parts = message.role === "assistant" ? modelParts(message, needsSignature) : userParts(message, names);
    const last = turns.at(-1);
    if (last?.kind === message.role) last.parts.push(...parts);
    else if (parts.length > 0) turns.push({ kind: message.role, parts });
  }
  return turns.map(({ kind, parts }) => ({ role: kind === "assistant" ? "model" : "user", parts }));
}

function userParts(message: Message & { role: "user" | "tool" }, names: Map<string, string>): Part[] {
  const text = neverBlank(message.text);
  if (message.role === "tool") {
    const response = message.isError ? { error: text } : { output: text };
    return [
      { functionResponse: { id: callId(message.callId, USUAL_CALL_ID), name: names.get(message.callId), response } },
    ];
  }
  const { image } = message;
  return image ? [{ inlineData: { mimeType: image.mediaType, data: image.base64 } }, { text }] : [{ text }];
}

function modelParts(message: Message & { role: "assistant" }, needsSignature: boolean): Part[] {
  const signatures = replayOf<Signatures>(message);
  const said = isBlank(message.text) ? [] : [{ text: message.text, thoughtSignature: signatures?.text }];
  const calls = message.calls.map(({ id, name, arguments: json }, index) => ({
    functionCall: { id: callId(id, USUAL_CALL_ID), name: toolName(name), args: JSON.parse(json) },
    thoughtSignature: signatures?.calls[index] || (needsSignature && index === 0 ? NO_THOUGHT_SIGNATURE : undefined),
  }));
  return [...said, ...calls];
}
