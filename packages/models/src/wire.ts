// What a wire protocol has to supply. Reading events, deadlines and errors are the same for all of them.
import type { ModelEntry } from "@picofleet/config";
import { pooledFetch } from "@picofleet/network/fetch";
import { LONGEST_TIMER_MS, type Usage } from "@picofleet/protocol";
import type { Answer } from "./answer.ts";
import type { ModelRequest, ModelResponse } from "./model.ts";

export interface Target {
  /** `protocol/id`. */
  id: string;
  /** The provider's name for the model. */
  model: string;
  apiBase: string;
  apiKey: string | undefined;
  /** The output limit, if the operator set one. */
  maxTokens: number | undefined;
  /** The tokens that the input budget leaves for the answer. */
  answerRoom: number;
}

/** Undefined leaves it to the provider. */
export type Effort = ModelEntry["reasoning_effort"];

/** In tokens, for the older models that take a budget in place of an effort. */
export const THINKING_BUDGETS: Record<NonNullable<Effort>, number> = {
  none: 0,
  minimal: 1024,
  low: 2048,
  medium: 8192,
  high: 16_384,
  xhigh: 24_576,
  max: 24_576,
};

/** Assembles one response from its events. */
export interface Reader {
  /** Takes an event's JSON. Throws a `ModelError` if it reports a failure. */
  read(event: unknown): void;
  /** Undefined until the provider has said that the response is complete. */
  result(): ModelResponse | undefined;
  /** What the provider has reported so far. */
  readonly usage: Usage | undefined;
}

export interface Wire {
  /** True if the model refuses its own reasoning once anything before that has changed. */
  boundToPrefix: boolean;
  /** Makes the call through the protocol's SDK, and rejects with that SDK's error. */
  send(request: ModelRequest, signal: AbortSignal): Promise<Response>;
  reader(answer: Answer): Reader;
}

/** What OpenAI's and Anthropic's clients are made with. Retries belong to the agent, and deadlines to `Deadlines`. */
export function clientOptions(baseURL: string, apiKey: string | undefined) {
  // Without a key one SDK refuses to start, and the other looks for a login in the home folder.
  const credentials = apiKey ? { apiKey } : { apiKey: "unused", defaultHeaders: { authorization: null } };
  return { baseURL, ...credentials, fetch: pooledFetch(baseURL), maxRetries: 0, timeout: LONGEST_TIMER_MS };
}

/**
 * An SDK's constructor takes keys, addresses and extra headers from the environment, and no option turns all
 * of that off. They belong to other tools, and must not reach whichever server `api_base` names.
 */
export function withoutEnvironment<Client>(construct: () => Client): Client {
  const { env } = process;
  process.env = {};
  try {
    return construct();
  } finally {
    process.env = env;
  }
}
