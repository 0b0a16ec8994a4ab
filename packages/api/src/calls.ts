// What a client needs. It imports only types, so that it adds no schema to the web app.
import type * as z from "zod";
import type { Endpoint } from "./endpoint.ts";
import type * as Declarations from "./index.ts";

type Declared = Extract<(typeof Declarations)[keyof typeof Declarations], Endpoint>;

export type Route = Declared["route"];
type At<R extends Route> = Extract<Declared, { route: R }>;

export type InputOf<R extends Route> = z.input<At<R>["input"]>;
export type OutputOf<R extends Route> = z.output<At<R>["output"]>;

/** The input may be left out where it has no required field. */
export type Arguments<R extends Route> =
  Record<never, never> extends InputOf<R> ? [input?: InputOf<R>] : [input: InputOf<R>];

export type Call = <R extends Route>(route: R, ...input: Arguments<R>) => Promise<OutputOf<R>>;

/** A refusal by the API. Its message names the cause and the cure. */
export class ApiError extends Error {
  override name = "ApiError";
  readonly status: number;
  readonly retryAfterSeconds: number | undefined;

  constructor(status: number, message: string, retryAfterSeconds?: number) {
    super(message);
    this.status = status;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

export interface HttpRequest {
  method: string;
  /** With its query. */
  path: string;
  headers: Record<string, string>;
  body?: string;
}

export function hasJsonBody(method: string, isUpload = false): boolean {
  return !isUpload && method !== "GET" && method !== "DELETE";
}

export function requestFor(route: Route, input: object = {}, isUpload = false): HttpRequest {
  const [method = "", pattern = ""] = route.split(" ");
  const fields = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  const path = pattern.replaceAll(/:(\w+)/g, (_, name: string) => {
    const value = String(fields.get(name));
    fields.delete(name);
    return encodeURIComponent(value);
  });
  if (hasJsonBody(method, isUpload)) {
    return {
      method,
      path,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(Object.fromEntries(fields)),
    };
  }
  const query = new URLSearchParams([...fields].map(([name, value]): [string, string] => [name, String(value)]));
  return { method, path: fields.size > 0 ? `${path}?${query}` : path, headers: {} };
}

/** Throws the API's refusal. A proxy in between may answer with anything. */
export async function accepted(response: Response): Promise<Response> {
  if (response.ok) return response;
  const body = (await response.json().catch(() => undefined)) as { message?: string } | undefined;
  throw new ApiError(response.status, body?.message ?? `The server answered with status ${response.status}.`);
}
