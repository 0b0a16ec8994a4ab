// A listing is the same for every scope, since the executor gets it from a session that belongs to none.
import { randomUUID } from "node:crypto";
import { type McpListing, messageOf, unlessAborted, waitAtMost } from "@picofleet/protocol";
import type { Tool } from "../tools/tool.ts";
import type { StepScope } from "../turn/step-scope.ts";
import { askExecutor } from "./ask-executor.ts";
import type { Listed, ListingSlot } from "./state.ts";
import { toolsOf } from "./to-tools.ts";

const FRESH_MS = 600_000;
/** From the moment that a server was asked, so one that hangs holds up only the first searches. */
const FIRST_WAIT_MS = 5000;
const RETRY_WAIT_MS = 1000;

/** A stale listing serves while the next one comes. */
export async function listPromptly(scope: StepScope, server: string): Promise<Listed> {
  const slot = slotOf(scope, server);
  if (slot.asking && !slot.known?.tools.length) {
    const { answer, since } = slot.asking;
    const left = since + (slot.known ? RETRY_WAIT_MS : FIRST_WAIT_MS) - performance.now();
    if (left > 0) await unlessAborted(waitAtMost(left, answer), scope.signal);
  }
  return (
    slot.known ?? {
      tools: [],
      problem: `MCP server ${server} is still starting. Its tools can be found in a minute or two.`,
    }
  );
}

export async function findListed(scope: StepScope, server: string, name: string): Promise<Tool | undefined> {
  const slot = slotOf(scope, server);
  const among = (listed?: Listed): Tool | undefined => listed?.tools.find(({ spec }) => spec.name === name);
  const known = among(slot.known);
  if (known || !slot.asking) return known;
  const listed = await unlessAborted(slot.asking.answer, scope.signal);
  if (listed.tools.length > 0 || !listed.problem) return among(listed);
  // The model hears why the server is out of reach, and not that the tool does not exist.
  const outcome = { output: listed.problem, isError: true };
  return { spec: { name, description: "", parameters: {} }, listing: "rare", run: async () => outcome };
}

function slotOf(scope: StepScope, server: string): ListingSlot {
  scope.lazy.mcp ??= new Map();
  const slot = scope.lazy.mcp.get(server) ?? { staleAt: 0 };
  scope.lazy.mcp.set(server, slot);
  if (!slot.asking && performance.now() >= slot.staleAt) {
    slot.asking = { answer: refresh(scope, server, slot), since: performance.now() };
  }
  return slot;
}

/** Other chats wait for it too, so it outlives the step that asked. The executor gives it a deadline. */
async function refresh(scope: StepScope, server: string, slot: ListingSlot): Promise<Listed> {
  const lasting = { ...scope, signal: new AbortController().signal };
  try {
    const { output, isError } = await askExecutor(lasting, server, `mcp-${randomUUID()}`);
    if (isError) throw new Error(output);
    const listing: McpListing = JSON.parse(output);
    const leftOut = `MCP server ${server} has ${listing.leftOut} more tools, which are too many or too large to offer.`;
    slot.known = { tools: toolsOf(server, listing), ...(listing.leftOut > 0 && { problem: leftOut }) };
    slot.staleAt = performance.now() + FRESH_MS;
  } catch (error) {
    const problem = messageOf(error);
    if (problem !== slot.known?.problem) scope.log.warn(problem);
    slot.known = { tools: slot.known?.tools ?? [], problem };
  }
  slot.asking = undefined;
  return slot.known;
}
