// A route is an endpoint with its handler. It knows no web framework, so the command can run it without a gateway.
import type { Readable } from "node:stream";
import { ApiError } from "@picofleet/api/calls";
import type { Access, Content, Endpoint } from "@picofleet/api/endpoint";
import { type Config, isAtLeast } from "@picofleet/config";
import type { Role, Signals } from "@picofleet/protocol";
import type { Store } from "@picofleet/store";
import type { Logger } from "@picofleet/telemetry";
import type { FastifyReply, FastifyRequest } from "fastify";
import * as z from "zod";
import type { ConsoleOptions } from "../index.ts";

export interface Caller {
  id: string;
  name: string;
  role: Role;
  /** `operator` is the console's token, or the command on the gateway's own machine. */
  via: "browser" | "token" | "operator";
  loginId?: string;
  /** The chat account from whose `/login` their login descends. */
  source?: string | null;
}

export interface Http {
  request: FastifyRequest;
  reply: FastifyReply;
  /** Aborts when the response has ended or the client has gone. */
  closed: AbortSignal;
}

export interface Surroundings {
  home: string;
  config: Config;
  store: Store;
  log: Logger;
  /** After the commit that gave them. Without a bus they are dropped, and a sweeper finds the work. */
  publish(signals: Signals): void;
  /** These two refuse when the command runs the route itself. */
  live(): ConsoleOptions;
  http(): Http;
}

export interface Context<Who = Caller> extends Surroundings {
  caller: Who;
}

/** What a handler gives for an endpoint whose output is `Content`. */
export interface Served {
  type: string;
  body: string | Buffer | Readable;
  /** Makes the browser save it under this name. */
  fileName?: string;
}

type Given<Output> = Output extends Content ? Served : z.input<Output>;
type CallerFor<A extends Access> = A extends Role ? Caller : undefined;

export interface Route {
  endpoint: Endpoint;
  /** Checks the caller's role and the input, and gives only what the endpoint declares. */
  run(input: unknown, context: Context<Caller | undefined>): Promise<unknown>;
}

export function route<E extends Endpoint>(
  endpoint: E,
  handle: (input: z.output<E["input"]>, context: Context<CallerFor<E["access"]>>) => Promise<Given<E["output"]>>,
): Route {
  return {
    endpoint,
    async run(input, context) {
      checkRole(endpoint.access, context.caller);
      const parsed = endpoint.input.safeParse(input);
      if (!parsed.success) throw new ApiError(400, parsed.error.issues.slice(0, 5).map(describeIssue).join(" "));
      const output = await handle(parsed.data as z.output<E["input"]>, context as Context<CallerFor<E["access"]>>);
      return endpoint.output instanceof z.ZodType ? endpoint.output.parse(output) : output;
    },
  };
}

export function checkRole(access: Access, caller: Caller | undefined): void {
  if (access === "public" || access === "operator" || (caller && isAtLeast(caller.role, access))) return;
  throw new ApiError(
    403,
    `This needs the role ${access}${access === "owner" ? "" : " or above"}. An owner can change your role.`,
  );
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  return `${path.length > 0 ? `${path.join(".")}: ` : ""}${message.replace(/\.?$/, ".")}`;
}
