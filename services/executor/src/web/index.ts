// These calls change nothing that a second try would change again, so they need no record in the journal.
import { isWebOn } from "@picofleet/config";
import { OperatorError, Slots, type ToolRequest } from "@picofleet/protocol";
import * as z from "zod";
import type { Extension, ExtensionParts } from "../extension.ts";
import { ownRoute } from "../network/own-route.ts";
import { readArguments } from "../tools/arguments.ts";
import { failure, success, ToolError } from "../tools/tool.ts";
import { WebReader } from "./reader.ts";
import { search } from "./search/search.ts";

const MAX_RUNNING = 8;
const MAX_PER_SCOPE = 4;
const MAX_WAIT_MS = 120_000;
const MIN_RESULT_BYTES = 1000;
const MAX_RESULT_BYTES = 16_000;

const max_bytes = z
  .number()
  .default(MAX_RESULT_BYTES)
  .transform((bytes) => Math.max(MIN_RESULT_BYTES, Math.min(Math.floor(bytes), MAX_RESULT_BYTES)));

const SearchArguments = z.object({ query: z.string().trim().min(1).max(400), max_bytes });
const FetchArguments = z.object({
  url: z.string().trim().min(1).max(8000),
  offset: z.coerce.number().min(0).default(0).transform(Math.floor),
  max_bytes,
});

export async function startWeb(parts: ExtensionParts): Promise<Extension> {
  const { web } = parts;
  const route = ownRoute(parts);
  const reader = new WebReader(web, route, parts.confine);
  const slots = new Slots(MAX_RUNNING, MAX_PER_SCOPE);

  function plan(request: ToolRequest, signal: AbortSignal): () => Promise<string> {
    if (!isWebOn(parts)) throw new ToolError("The web tools are off. The operator can set tools.web.enabled.");
    if (request.name === "web_search") {
      const { query, max_bytes } = readArguments(SearchArguments, request);
      return () => search(query, max_bytes, { web, route, signal });
    }
    if (request.name !== "web_fetch") throw new ToolError("The web tools are web_search and web_fetch.");
    const args = readArguments(FetchArguments, request);
    return () => reader.read(request.scope, args, signal);
  }

  return {
    async run(request, signal) {
      const work = plan(request, signal);
      const patience = AbortSignal.timeout(MAX_WAIT_MS);
      try {
        return success(await slots.use(request.scope, AbortSignal.any([signal, patience]), work));
      } catch (error) {
        if (error instanceof OperatorError) return failure(error.message);
        if (patience.aborted && error === patience.reason) return failure("Too many web calls are running. Try later.");
        throw error;
      }
    },
    stop: async () => reader.forget(),
  };
}
