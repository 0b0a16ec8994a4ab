// What `response_format` and `stop` ask of the final answer. The model is told, and its answer is then held to it.
import { runInNewContext } from "node:vm";
import { clip, messageOf } from "@picofleet/protocol";
import * as z from "zod";
import { unsupported, V1Error } from "./errors.ts";
import type { Body } from "./read-request.ts";

const AS_JSON = "Your final answer has to be one JSON object and nothing else, with no code fence.";
const MAX_SCHEMA_LENGTH = 100_000;
const SCHEMA_DEADLINE_MS = 500;

export interface AnswerForm {
  instructions: string[];
  /** The answer as the client gets it. Throws if it is not of this form. */
  fit(answer: string): string;
}

/** Undefined if any text will do, and so can be streamed as it is written. */
export function answerFormOf({ response_format: format, stop }: Body): AnswerForm | undefined {
  const stops = [stop ?? []].flat().filter(Boolean);
  const cut = (text: string): string =>
    text.slice(0, Math.min(text.length, ...stops.map((each) => text.indexOf(each)).filter((at) => at >= 0)));
  if (format?.type === "json_object") return { instructions: [AS_JSON], fit: (answer) => jsonIn(cut(answer)) };
  if (format?.type !== "json_schema") return stops.length > 0 ? { instructions: [], fit: cut } : undefined;

  const { schema, description } = format.json_schema;
  const { written, check } = readSchema(schema ?? {});
  const purpose = description ? ` It is for this: ${description}` : "";
  return {
    instructions: [`${AS_JSON}${purpose} It has to match this JSON Schema:\n${written}`],
    fit: (answer) => matching(check, jsonIn(cut(answer))),
  };
}

function readSchema(schema: z.core.JSONSchema.JSONSchema): { written: string; check: z.ZodType } {
  try {
    const written = JSON.stringify(schema);
    if (written.length > MAX_SCHEMA_LENGTH) throw new Error(`it has over ${MAX_SCHEMA_LENGTH} characters`);
    // The global registry would keep every client's schema.
    return { written, check: inTime(() => z.fromJSONSchema(schema, { registry: z.registry() })) };
  } catch (error) {
    throw unusable(error);
  }
}

/** Models put a fence around it, whatever they are told. */
function jsonIn(answer: string): string {
  const json = answer
    .trim()
    .replace(/^```\w*\n(.*)\n```$/s, "$1")
    .trim();
  try {
    if (json.startsWith("{") && JSON.parse(json)) return json;
  } catch {
    // Refused below.
  }
  throw new V1Error(502, "invalid_json", "The model's answer is not a JSON object. Describe the object in the prompt.");
}

function matching(check: z.ZodType, json: string): string {
  let issue: z.core.$ZodIssue | undefined;
  try {
    issue = inTime(() => check.safeParse(JSON.parse(json)).error?.issues[0]);
  } catch (error) {
    throw unusable(error);
  }
  if (!issue) return json;
  const fault = clip(`${issue.path.join(".") || "the object"}: ${issue.message}`, 300);
  throw new V1Error(502, "invalid_json", `The model's answer does not match the schema (${fault}). Ask again.`);
}

/** A client's `pattern` can backtrack for hours, and only a script's timeout interrupts that. */
function inTime<Result>(work: () => Result): Result {
  return runInNewContext("work()", { work }, { timeout: SCHEMA_DEADLINE_MS });
}

function unusable(error: unknown): V1Error {
  return unsupported("response_format", `The schema cannot be checked (${clip(messageOf(error), 200)}). Simplify it.`);
}
