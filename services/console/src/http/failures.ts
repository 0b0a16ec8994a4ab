import { ApiError } from "@picofleet/api/calls";
import { BusError } from "@picofleet/bus";
import { OperatorError, Refusal } from "@picofleet/protocol";
import { StoreUnavailableError } from "@picofleet/store";
import type { Logger } from "@picofleet/telemetry";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { inOpenAiShape } from "../routes/v1/errors.ts";

const AGAIN_SECONDS = 5;

export function answerFailure(error: Error, request: FastifyRequest, reply: FastifyReply, log: Logger): FastifyReply {
  const failure = asApiError(error, request, log);
  const { status, message, retryAfterSeconds } = failure;
  if (status === 401) reply.header("www-authenticate", "Bearer");
  if (retryAfterSeconds !== undefined) reply.header("retry-after", retryAfterSeconds);
  reply.code(status).type("application/json");
  if (!request.url.startsWith("/v1/")) return reply.send({ message });
  // OpenAI's SDKs would otherwise ask again after any 409, 429 or 5xx, and so run a failed turn three times.
  return reply.header("x-should-retry", String(retryAfterSeconds !== undefined)).send(inOpenAiShape(failure));
}

export function asApiError(error: Error, { routeOptions }: FastifyRequest, log: Logger): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof Refusal || error instanceof OperatorError) return new ApiError(400, error.message);
  if (error instanceof StoreUnavailableError)
    return new ApiError(503, "The database is out of reach. Try again shortly.", AGAIN_SECONDS);
  if (error instanceof BusError)
    return new ApiError(503, "A service is not answering. Try again shortly.", AGAIN_SECONDS);
  const { statusCode = 500 } = error as FastifyError;
  if (statusCode === 413)
    return new ApiError(413, `The request is over this route's limit of ${routeOptions.bodyLimit} bytes.`);
  if (statusCode === 415) return new ApiError(415, 'Send JSON, with the header "Content-Type: application/json".');
  if (statusCode < 500) return new ApiError(statusCode, error.message);
  log.error({ err: error, route: routeOptions.url }, "Cannot answer a request");
  return new ApiError(500, "Something went wrong. The console's log says what.");
}
