import { clip, messageOf } from "@picofleet/protocol";
import { ModelError, type ModelErrorKind } from "./model.ts";

const MAX_ERROR_LENGTH = 1000;
/** Anything shorter is a placeholder, and would match inside ordinary words. */
const SHORTEST_KEY = 4;

/** A safety filter turned the prompt away: at Azure, OpenAI, OpenRouter, Gemini, Qwen, Zhipu, DeepSeek or Moonshot. */
const FILTERED =
  /content_filter|(content|bio|cyber|misalignment)_policy|was flagged|prompt was blocked|data_?inspection_?failed|\b1301:|content exists risk|considered high risk/i;

/** Providers tell these apart by their words, not by status. The first match counts. */
const WORDINGS: [ModelErrorKind, RegExp][] = [
  // The model wrote a call that its provider could not accept, and may well do better next time.
  ["empty", /tool_use_failed/],
  ["format", FILTERED],
  // This one request is over the limit for a whole minute, so waiting cannot help.
  ["context-overflow", /request too large.{0,200}tokens per min/i],
  // Qwen calls its limit on tokens per minute an insufficient quota.
  ["rate-limit", /allocated quota exceeded|model-studio\/error-code#token-limit/i],
  // OpenRouter answers 402 while the calls under way hold the balance.
  ["rate-limit", /in_flight_budget/],
  [
    "billing",
    /insufficient[_ ](quota|balance|credits|funds)|billing_error|credit[_ ]balance|credits are depleted|spend(ing)?[_ ](limit|cap)|API usage limits|organization_usage_limit|billing_not_active|budget_exceeded|openrouter_(\w+_budget|key_limit)|arrearage|\b1113:|RequestsPerDay|TokensPerModelPerDay/i,
  ],
  [
    "auth",
    /authentication_error|permission_error|(invalid|incorrect)[_ ]api[_ ]key|API key (not valid|expired)|location is not supported|anthropic-workspace-id/i,
  ],
  ["overloaded", /overloaded|slow_down/i],
];

const OVERFLOW =
  /context[_ ](length|window|size)|(prompt|input) is too long|maximum (prompt|model) length|exceeds the maximum number of tokens|reduce the length|exceeded model token limit|range of input length|input tokens exceed|\b1261:/i;

const STALE_REASONING = /signature|thinking.{0,40}block|encrypted.content|'reasoning'|item with id/i;
const ABOUT_IMAGES = /image|\bvision|multi-?modal/i;

const WORDED_CURES: [RegExp, string][] = [
  [/v1\/responses/, 'Write the model as "openai-responses/<id>".'],
  [/anthropic-workspace-id/, "In the Claude Console, make a key that is scoped to one workspace, and use that."],
  [
    /Expected OAuth 2 access token/,
    "Google refuses older kinds of key. Make one at https://aistudio.google.com/apikey.",
  ],
];
const CURES: Record<number, string> = {
  401: "Check api_key.",
  404: "Check the model's id and api_base.",
};

interface ErrorDetail {
  error_code?: unknown;
  /** Google's, such as "34s". */
  retryDelay?: string;
  violations?: { quotaId?: unknown }[];
}

interface ErrorFields {
  message?: unknown;
  type?: unknown;
  code?: unknown;
  status_code?: unknown;
  status?: unknown;
  details?: ErrorDetail | ErrorDetail[] | null;
  /** OpenRouter passes on the upstream provider's own words here, and names the limit of its own that was hit. */
  metadata?: { raw?: unknown; limit_source?: unknown };
}

/** What the errors of OpenAI's and Anthropic's SDKs have in common. */
interface SdkError extends Error {
  status?: number;
  headers?: Headers;
  /** The response's JSON, or its `error` field. */
  error?: unknown;
}

/** The SDKs wrap a failure to connect. One that comes later, in the body, is the socket's own. */
export function isBrokenConnection(error: unknown): error is Error {
  return error instanceof Error && !("headers" in error && error.headers) && ("status" in error || "code" in error);
}

/** The original is not kept as the cause, because some servers quote the key that they refuse. */
export function forTheLog(error: unknown, where: string, apiKey = ""): ModelError {
  const said = apiKey.length < SHORTEST_KEY ? messageOf(error) : messageOf(error).replaceAll(apiKey, "[key]");
  const { kind = "unknown", retryAfterMs, usage } = error instanceof ModelError ? error : {};
  return new ModelError(kind, `${where}: ${clip(said, MAX_ERROR_LENGTH)}`, { retryAfterMs, usage });
}

export function unreachable(error: Error): ModelError {
  return new ModelError("unreachable", `The connection failed: ${messageOf(error.cause ?? error)}`);
}

/** Types the SDK's error for a refused request, and leaves any other as it is. */
export function fromSdk(failure: unknown): unknown {
  const { status, headers, error, message } = failure as SdkError;
  return headers ? refusal(error ?? message, status, headers) : failure;
}

/** The same for a response that no SDK has read. */
export async function refusedWith(response: Response): Promise<ModelError> {
  const text = await response.text();
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    body = text;
  }
  return refusal(body, response.status, response.headers);
}

function refusal(body: unknown, status: number | undefined, headers: Headers): ModelError {
  const location = headers.get("location");
  if (location) return new ModelError("not-found", `HTTP ${status}: it redirects to ${location}. Correct api_base.`);
  // Google wraps its error in an array.
  return providerError([body].flat()[0], status, retryAfterMs(headers));
}

/** For an event in a stream that began well. */
export function throwIfError(event: unknown): void {
  if ((event as { error?: unknown }).error) throw providerError(event);
}

/** An error inside a stream has no HTTP status, though it may quote one. */
export function providerError(body: unknown, httpStatus?: number, retryAfterMs?: number): ModelError {
  const error = (body as { error?: unknown } | null)?.error ?? body;
  const fields: ErrorFields = typeof error === "object" && error !== null ? error : { message: String(error) };
  const status = httpStatus ?? [fields.status_code, fields.code].map(Number).find((code) => code >= 400 && code < 600);
  const details = [fields.details].flat().filter((detail) => detail !== null && detail !== undefined);
  const codes = details.flatMap(({ error_code, violations }) => [
    error_code,
    ...(Array.isArray(violations) ? violations.map((violation) => violation?.quotaId) : []),
  ]);
  const own = [fields.type, fields.status, fields.code, fields.metadata?.limit_source];
  const labels = strings(status && `HTTP ${status}`, ...own, ...codes).join(" ");
  const words = strings(fields.message, fields.metadata?.raw).join(" ") || JSON.stringify(error);
  const said = `${labels || "Error"}: ${words}`;
  const cure = WORDED_CURES.find(([wording]) => wording.test(said))?.[1] ?? CURES[status ?? 0];
  const delay = details.map(({ retryDelay = "" }) => Number.parseFloat(retryDelay)).find((seconds) => seconds >= 0);
  return new ModelError(kindOf(status, said), cure ? `${said} (${cure})` : said, {
    retryAfterMs: retryAfterMs ?? (delay && Math.ceil(delay * 1000)),
  });
}

export function isFiltered({ kind, message }: ModelError): boolean {
  return kind === "format" && FILTERED.test(message);
}

export function blamesReasoning({ kind, message }: ModelError): boolean {
  return (kind === "format" || kind === "not-found") && STALE_REASONING.test(message);
}

/** Many servers only say that the request is malformed or too large, and some answer an image with a 404 or a 500. */
export function mayBlameImages({ kind, message }: ModelError): boolean {
  if (kind === "format" || message.startsWith("HTTP 413")) return kind !== "rate-limit";
  return (kind === "not-found" || kind === "overloaded" || kind === "unknown") && ABOUT_IMAGES.test(message);
}

function kindOf(status: number | undefined, said: string): ModelErrorKind {
  const worded = WORDINGS.find(([, wording]) => wording.test(said));
  if (worded) return worded[0];
  if (status === 402) return "billing";
  if (status === 401 || status === 403) return "auth";
  if (status === 404) return "not-found";
  if (status === 429 || /rate_limit/.test(said)) return "rate-limit";
  if (status === 413 || OVERFLOW.test(said)) return "context-overflow";
  if (status === 408 || status === 504 || /timeout_error/.test(said)) return "timeout";
  if (status === undefined ? /server_error|api_error/.test(said) : status >= 500) return "overloaded";
  if (status === undefined ? /invalid_request/.test(said) : [400, 415, 422].includes(status)) return "format";
  return "unknown";
}

function retryAfterMs(headers: Headers): number | undefined {
  const after = headers.get("retry-after") ?? "";
  const readings = [
    Number(headers.get("retry-after-ms") || Number.NaN),
    Number(after || Number.NaN) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const ms = readings.find(Number.isFinite);
  return ms === undefined ? undefined : Math.max(0, Math.ceil(ms));
}

function strings(...values: unknown[]): string[] {
  return values.filter((value): value is string => typeof value === "string" && value !== "");
}
