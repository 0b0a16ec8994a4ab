// What a model's failure means: whose fault it is, whether to try again, and what the chat is told.
import type { ModelError, ModelErrorKind } from "@picofleet/models";

export const NO_MODEL =
  'I could not answer: no model is set up yet. The owner can choose one in the web app, or run "picofleet onboard".';

export type Cause = ModelErrorKind | "declined" | "over-rate" | "proxy";

export interface Failure {
  cause: Cause;
  /** `entry`: any request would have failed. `unclear`: that is so only if another session's fails too. */
  blame: "request" | "entry" | "unclear";
  retryAfterMs?: number;
}

interface Treatment {
  /** How often one entry may fail in this way in one step. */
  attempts: number;
  what: string;
  cure: string;
}

const SOON = "Try again in a minute";
const TREATMENTS: Record<Cause, Treatment> = {
  auth: { attempts: 1, what: "the model provider refused the API key", cure: "The operator needs to check it" },
  billing: {
    attempts: 1,
    what: "the model provider's credit or quota is used up",
    cure: "The operator needs to top it up",
  },
  "not-found": {
    attempts: 1,
    what: "the model was not found",
    cure: "The operator needs to check its id and api_base",
  },
  format: { attempts: 1, what: "the model provider rejected the request", cure: "If that goes on, /new starts afresh" },
  declined: {
    attempts: 1,
    what: "the model provider's content filter blocked the request",
    cure: "If that goes on, /new starts afresh",
  },
  "context-overflow": { attempts: 4, what: "the conversation is too long for the model", cure: "/new starts afresh" },
  "over-rate": {
    attempts: 3,
    what: "the conversation is larger than the model provider's rate limit allows",
    cure: "/new starts afresh",
  },
  "rate-limit": { attempts: 4, what: "the model provider is limiting our rate", cure: SOON },
  overloaded: { attempts: 4, what: "the model provider is overloaded", cure: SOON },
  unreachable: { attempts: 4, what: "the model cannot be reached", cure: SOON },
  proxy: {
    attempts: 2,
    what: "the model cannot be reached through the network proxy",
    cure: "If that goes on, the operator needs to check the proxy",
  },
  timeout: { attempts: 2, what: "the model stopped responding", cure: "Try again" },
  empty: { attempts: 2, what: "the model gave an empty response", cure: "Try again" },
  unknown: { attempts: 2, what: "the model provider reported an error", cure: "Try again" },
};

/** A gateway's filter, whose 403 would otherwise read as a refused key. */
const MODERATED = /HTTP 403.*(moderation|guardrail|safety|usage (polic|guidelines))/is;
const BY_PROXY = /\bproxy in https?_proxy\b/i;
/**
 * The failures of a kind that no request can cause. Others of the same kind can be one request's: OpenRouter
 * answers 402 to a prompt that costs more than the balance, and 404 to an image that no provider takes.
 */
const ENTRYS_OWN: Partial<Record<ModelErrorKind, RegExp>> = {
  auth: /^/,
  billing: /^(?!.*(can only afford|fewer max_tokens|prompt tokens limit))/is,
  "not-found": /^(?!.*no endpoints found)/is,
  "rate-limit": /^/,
  overloaded: /HTTP (503|529)|overloaded/i,
  unreachable: /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH/,
};
/** Such an answer may quote the request, so its words prove nothing against the entry. */
const ABOUT_THE_REQUEST = /HTTP (400|403|422)/;
/** How OpenAI and Groq, Google, and Anthropic quote a limit on tokens. */
const TOKEN_LIMIT = /\(TPM\): Limit (\d+)|token_count, limit: ([1-9]\d*)|([\d,]+) input tokens per minute/i;

export function diagnose({ kind, message, retryAfterMs }: ModelError, requestTokens: number): Failure {
  if (kind === "auth" && MODERATED.test(message)) return { cause: "declined", blame: "request" };
  if (kind === "format" || kind === "context-overflow" || kind === "empty") return { cause: kind, blame: "request" };
  if (kind === "rate-limit" && exceedsRate(message, requestTokens)) return { cause: "over-rate", blame: "request" };
  if (kind === "unreachable" && BY_PROXY.test(message)) return { cause: "proxy", blame: "entry" };
  const isEntrys = ENTRYS_OWN[kind]?.test(message) && !ABOUT_THE_REQUEST.test(message);
  return { cause: kind, blame: isEntrys ? "entry" : "unclear", retryAfterMs };
}

/** No wait would let such a request through. */
function exceedsRate(message: string, requestTokens: number): boolean {
  const limit = TOKEN_LIMIT.exec(message)?.slice(1).join("").replaceAll(",", "");
  return /too large/i.test(message) || requestTokens > Number(limit);
}

export function attemptsFor(cause: Cause): number {
  return TREATMENTS[cause].attempts;
}

/** Why one entry gave no answer. */
export interface Excuse {
  modelName: string;
  cause: string;
  /** From now, if the provider said. */
  retryInMs?: number;
}

/** Made only of our own words and the models' names, so it can hold no key, address or provider's text. */
export function noticeOf(excuses: Excuse[]): string {
  const soonest = (cause: string, among: Excuse[]): string => {
    const { attempts, what, cure } = TREATMENTS[Object.hasOwn(TREATMENTS, cause) ? (cause as Cause) : "unknown"];
    const waitMs = Math.min(...among.flatMap((excuse) => (excuse.cause === cause && excuse.retryInMs) || []));
    if (!Number.isFinite(waitMs)) return `${what}. ${cure}.`;
    // Waiting may not be enough for what is not worth a second try.
    return `${what}. ${attempts === 1 ? `${cure}, or try` : "Try"} again in ${inWords(waitMs)}.`;
  };
  const [first] = excuses;
  if (!first) return NO_MODEL;
  if (excuses.every(({ cause }) => cause === first.cause))
    return `I could not answer: ${soonest(first.cause, excuses)}`;
  const lines = [...Map.groupBy(excuses, ({ modelName }) => modelName)].flatMap(([name, own]) =>
    own.map(({ cause }) => `- \`${name.replace(/[`\n]/g, "'")}\`: ${soonest(cause, own)}`),
  );
  return `I could not answer: every model failed.\n\n${[...new Set(lines)].join("\n")}`;
}

/** Rounded up, so that whoever waits that long is not too early. */
function inWords(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds <= 90) return seconds === 1 ? "a second" : `${seconds} seconds`;
  return seconds <= 5400 ? `${Math.ceil(seconds / 60)} minutes` : `${Math.ceil(seconds / 3600)} hours`;
}
