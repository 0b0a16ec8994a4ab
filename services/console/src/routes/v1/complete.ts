import { ApiError } from "@picofleet/api/calls";
import type { CompletionResult } from "@picofleet/protocol";
import { asApiError } from "../../http/failures.ts";
import type { Context, Served } from "../route.ts";
import { admit } from "./admit.ts";
import { answerIn, usageOf } from "./answer.ts";
import { answerFormOf } from "./answer-form.ts";
import { inOpenAiShape } from "./errors.ts";
import { follow, type Watcher } from "./follow.ts";
import { type Body, ignoredFields, readRequest } from "./read-request.ts";
import { ChunkStream } from "./stream.ts";

/** A stream's status is held back until its first text, or this long, so that an early failure has one of its own. */
const KEEP_ALIVE_MS = 5000;

export async function complete(body: Body, agent: string, context: Context): Promise<Served> {
  const { request, reply, closed } = context.http();
  const form = answerFormOf(body);
  const read = readRequest(body, agent, form?.instructions);
  let ticket = await admit(context, body, read);
  const head = { id: `chatcmpl-${ticket.id}`, created: Math.floor(Date.now() / 1000), model: agent };
  const ignored = ignoredFields(body);
  if (ignored.length > 0) reply.header("x-picofleet-ignored", ignored.join(", "));

  async function run(watcher?: Watcher): Promise<CompletionResult> {
    for (;;) {
      const result = await follow(context, ticket, watcher).catch((error: unknown) => {
        throw closed.aborted ? new ApiError(400, "The client has gone.") : error;
      });
      // The close of the first try's connection can stop the turn after its retry has joined it.
      if (!ticket.joined || ticket.hasKey || result.outcome !== "stopped" || result.usedTools)
        return { ...result, text: answerIn(result, form) };
      ticket = await admit(context, body, read);
    }
  }

  if (!body.stream) {
    const { text, usage } = await run();
    const message = { role: "assistant", content: text, refusal: null };
    const choices = [{ index: 0, message, logprobs: null, finish_reason: "stop" }];
    const completion = { ...head, object: "chat.completion", choices, usage: usage && usageOf(usage) };
    return { type: "application/json", body: JSON.stringify(completion) };
  }

  const { promise: begun, resolve: begin, reject: refuse } = Promise.withResolvers<void>();
  const stream = new ChunkStream(head, body.stream_options?.include_usage ?? false, begin);
  const keepAlive = setInterval(() => {
    stream.keepAlive();
    begin();
  }, KEEP_ALIVE_MS);
  // An answer that has to fit a form is sent whole, once it is known to.
  void run(form ? undefined : stream)
    .finally(() => clearInterval(keepAlive))
    .then(({ text, position, usage }) => stream.finish(text, position, usage))
    .then(begin, (error: Error) => {
      const failure = asApiError(error, request, context.log);
      stream.fail(inOpenAiShape(failure));
      refuse(failure);
    });
  await begun;
  return { type: "text/event-stream; charset=utf-8", body: stream.body };
}
