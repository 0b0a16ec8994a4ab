// Only an executor has the folders, and it reads them inside the scope's sandbox.
import { basename } from "node:path";
import { Readable } from "node:stream";
import { deleteFile, downloadFile, listFiles } from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import { type FilePiece, persist, piecesOf } from "@picofleet/bus";
import { type ScopeFileResponse, scopeFiles } from "@picofleet/protocol";
import { ownScope } from "@picofleet/store/console/own";
import { type Context, type Route, route } from "./route.ts";
import { checkToolRule } from "./tool-rules.ts";

const SILENCE_MS = 5000;
/** The scope's sandbox may be busy with its commands. */
const PIECE_MS = 60_000;

type Ask = (request: { type: "list" | "remove" } | { type: "read"; offset: number }) => Promise<ScopeFileResponse>;

export function fileRoutes(): Route[] {
  return [
    route(listFiles, async ({ agent, path = "" }, context) => {
      checkToolRule(context, "list_dir");
      const response = await (await askerFor(agent, path, context))?.({ type: "list" });
      return response?.status === "listed" ? response : { entries: [], isCut: false };
    }),

    route(downloadFile, async ({ agent, path }, context) => {
      for (const tool of ["read_file", "send_file"]) checkToolRule(context, tool);
      const ask = await askerFor(agent, path, context);
      if (!ask) throw new ApiError(404, "You have no files yet.");
      const pieces = piecesOf(path, (offset) => ask({ type: "read", offset }));
      // Until the first piece, a failure can still be told.
      const first: FilePiece = (await pieces.next()).value;
      context.http().reply.header("content-length", first.bytes);
      async function* content(): AsyncGenerator<Buffer> {
        yield Buffer.from(first.base64, "base64");
        for await (const { base64 } of pieces) yield Buffer.from(base64, "base64");
      }
      return {
        type: "application/octet-stream",
        body: Readable.from(content(), { objectMode: false }),
        fileName: basename(path),
      };
    }),

    route(deleteFile, async ({ agent, path }, context) => {
      checkToolRule(context, "write_file");
      await (await askerFor(agent, path, context))?.({ type: "remove" });
      return {};
    }),
  ];
}

/** Undefined for somebody who has no folder yet. */
async function askerFor(agent: string, path: string, { store, caller, live, http }: Context): Promise<Ask | undefined> {
  const scope = await store.transaction((tx) => ownScope(tx, agent, caller.id));
  if (!scope) return undefined;
  return async (request) => {
    const signal = AbortSignal.any([http().closed, AbortSignal.timeout(PIECE_MS)]);
    // The dot keeps a name such as "~" from meaning anything else.
    const message = { ...request, scope: scope.id, path: `./${path}` };
    const response = await persist(live().bus, scopeFiles(scope.shard), message, {
      silenceMs: SILENCE_MS,
      signal,
    }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    if (!response) throw new ApiError(503, "The service that keeps your files is not answering. Try again shortly.");
    if (response.status === "refused") throw new ApiError(404, response.reason);
    return response;
  };
}
