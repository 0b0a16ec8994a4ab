import { ApiError } from "@picofleet/api/calls";

/** A refusal with the details that OpenAI's errors have. */
export class V1Error extends ApiError {
  readonly code: string;
  readonly param: string | null;

  constructor(
    status: number,
    code: string,
    message: string,
    more: { param?: string; retryAfterSeconds?: number } = {},
  ) {
    super(status, message, more.retryAfterSeconds);
    this.code = code;
    this.param = more.param ?? null;
  }
}

export function unsupported(param: string, why: string): V1Error {
  return new V1Error(400, "unsupported_value", `${param}: ${why}`, { param });
}

export function inOpenAiShape(error: ApiError): object {
  const { status, message } = error;
  const { code, param } =
    error instanceof V1Error ? error : { code: status === 401 ? "invalid_api_key" : null, param: null };
  const type = status >= 500 ? "server_error" : status === 429 ? code : "invalid_request_error";
  return { error: { message, type: type ?? "rate_limit_exceeded", param, code } };
}
