// A body is held whole, so its length alone does not bound the memory that requests take.
import { once } from "node:events";
import { ApiError } from "@picofleet/api/calls";
import type { Config } from "@picofleet/config";
import { excessIn, Slots, SMALL_FILE_BYTES } from "@picofleet/protocol";
import type { FastifyInstance, FastifyReply } from "fastify";
import { checkUploadSize } from "../web-chat/sending.ts";

const MAX_LARGE_UPLOADS = 8;

export function limitJsonBodies(app: FastifyInstance): void {
  const parse = app.getDefaultJsonParser("error", "error");
  app.addContentTypeParser("application/json", { parseAs: "string" }, (request, body: string, done) => {
    const excess = excessIn(body);
    if (excess) done(new ApiError(413, `The request's JSON has ${excess}. Send less at once.`));
    else parse(request, body, done);
  });
}

/** Has each person's large uploads read one after another. The others wait in their sockets. */
export class UploadLine {
  readonly #slots = new Slots(MAX_LARGE_UPLOADS, 1);

  /** Resolves when the body may be read. Its place is kept until the response closes. */
  async enter(personId: string, { request, raw: response }: FastifyReply, config: Config): Promise<void> {
    const announced = Number(request.headers["content-length"]);
    checkUploadSize(announced, config);
    if (announced <= SMALL_FILE_BYTES || response.closed) return;
    const leaving = new AbortController();
    response.once("close", () => leaving.abort(new ApiError(400, "The upload was given up.")));
    await new Promise<void>((admit, reject) => {
      const hold = (): Promise<unknown> => {
        admit();
        return leaving.signal.aborted ? Promise.resolve() : once(leaving.signal, "abort");
      };
      this.#slots.use(personId, leaving.signal, hold).catch(reject);
    });
  }
}
