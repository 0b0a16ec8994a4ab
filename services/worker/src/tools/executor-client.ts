import { OUTCOME_UNKNOWN, type PendingCall } from "@picofleet/agent";
import { type Bus, BusError } from "@picofleet/bus";
import {
  backoffMs,
  pause,
  TOOL_HOLD_MS,
  type ToolRequest,
  type ToolResult,
  toolCalls,
  unlessAborted,
} from "@picofleet/protocol";
import type { ClaimedSession } from "@picofleet/store";

const ANSWER_DEADLINE_MS = TOOL_HOLD_MS + 2000;
/** Long enough for an executor to be restarted or moved. */
const SILENCE_DEADLINE_MS = 60_000;

/** The same on every worker, however often the call is asked for. */
export function callKey(session: ClaimedSession, { at, index }: PendingCall): string {
  return `${session.id}-${session.contextFrom + at}-${index}`;
}

/** Asks until the executor has a result. Asking again is safe, since it starts each key once. */
export async function callTool(
  bus: Bus,
  shard: number,
  request: ToolRequest,
  signal: AbortSignal,
): Promise<ToolResult> {
  let heardAt = performance.now();
  for (let failures = 0; performance.now() - heardAt < SILENCE_DEADLINE_MS; ) {
    signal.throwIfAborted();
    try {
      const response = await unlessAborted(bus.request(toolCalls(shard), request, ANSWER_DEADLINE_MS), signal);
      if (response.status === "done") return response.result;
      if (response.status === "interrupted") return { output: OUTCOME_UNKNOWN, isError: true };
      heardAt = performance.now();
      failures = 0;
    } catch (error) {
      if (!(error instanceof BusError)) throw error;
      if (error.kind === "too-large") {
        return { output: "Not run: the arguments are too large. Send the content in smaller pieces.", isError: true };
      }
      await pause(backoffMs(failures++, 25, 1000), signal);
    }
  }
  return { output: `The tool executor is not responding. ${OUTCOME_UNKNOWN}`, isError: true };
}
