// What a job's turn does in place of the agent's next step. A command's turn never reaches a model: it makes one call
// to `exec`, which goes the way of any other, through permissions, approval and the executor's journal.
import { failure, type StepEntry } from "@picofleet/agent";
import { NO_OUTPUT, standingOf } from "@picofleet/jobs";
import { asCodeBlock, type SideTurn } from "@picofleet/protocol";
import { findJob } from "@picofleet/store/jobs";
import { readStore } from "../turn/read-store.ts";
import type { StepScope } from "../turn/step-scope.ts";

/** Undefined if the agent is to take its step as usual. */
export async function jobStep(scope: StepScope, run: NonNullable<SideTurn["run"]>): Promise<StepEntry | undefined> {
  const { config, history, turn } = scope;
  // A run can wait long, for an approval or a subagent, and its creator may have lost access meanwhile.
  const isBarred = await readStore(scope, async (tx) => {
    const job = await findJob(tx, run.jobId);
    return !job || (await standingOf(tx, config, job)).type === "barred";
  });
  if (isBarred) return { type: "end", reason: "stopped" };
  if (run.action !== "command" || turn.pending) return undefined;

  const last = history.findLast(({ type }) => type === "tool" || type === "user");
  if (last?.type === "tool") {
    const text = last.output === NO_OUTPUT ? NO_OUTPUT : asCodeBlock(last.output);
    return last.isError ? failure(text) : { type: "assistant", text, calls: [], model: "" };
  }
  if (turn.messages.length > 1) return failure("Its command was not approved, so it was not run.");
  const call = { id: "job", name: "exec", arguments: JSON.stringify({ command: turn.latest.text }) };
  return { type: "assistant", text: "", calls: [call], model: "" };
}
