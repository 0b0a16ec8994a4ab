import { publishSignals } from "@picofleet/bus";
import { messageOf, noSignals, Refusal } from "@picofleet/protocol";
import { findSubagent, readLog, sendToSession } from "@picofleet/store";
import { readStore } from "../turn/read-store.ts";
import type { StepScope } from "../turn/step-scope.ts";
import { OUT_OF_TIME } from "./ending.ts";

const WRAP_UP = "your budget is used up. Call no more tools. Report what you did and found, and what is left to do.";

/** Runs before each step of a subagent. Throws a `Refusal`, which ends its turn, once it is past a limit. */
export async function checkSubagentLimits(scope: StepScope): Promise<void> {
  const { config, session, history, turn, effects } = scope;
  const { own, whole } = await readStore(scope, async (tx) => ({
    own: await findSubagent(tx, session.id),
    // What a summary has replaced was paid for too.
    whole: session.contextFrom > 0 ? await readLog(tx, session.id, 0) : history,
  }));
  if (own?.state !== "running") throw new Refusal("It was cancelled.");
  if (own.refusal) throw new Refusal(`Not started: ${own.refusal}`);
  if (own.leftMs <= 0) throw new Refusal(OUT_OF_TIME);
  stopAtDeadline(scope, own.leftMs);
  if (turn.pending || turn.wrappingUp) return;

  const { max_steps, max_tokens } = config.agents.subagents;
  const calls = whole.flatMap((entry) =>
    entry.type === "assistant" && !entry.approved
      ? (entry.usage?.inputTokens ?? 0) + (entry.usage?.outputTokens ?? 0)
      : [],
  );
  const tokens = calls.reduce((sum, each) => sum + each, 0);
  if (tokens >= max_tokens) throw new Refusal(`It used up its budget of ${max_tokens} tokens.`);
  if (calls.length > max_steps) throw new Refusal(`It used up its ${max_steps} steps.`);
  // This call and the one that sums up each cost at least as much as the last.
  if (calls.length + 1 >= max_steps || tokens + 2 * (calls.at(-1) ?? 0) >= max_tokens) {
    effects.writes.push((tx, signals) =>
      sendToSession(tx, session.id, { type: "note", text: WRAP_UP, wrapUp: true }, signals),
    );
  }
}

/** Cuts this step's model call or command short, as /stop would. */
function stopAtDeadline({ store, bus, log, session, signal, effects }: StepScope, leftMs: number): void {
  async function stop(): Promise<void> {
    const signals = noSignals();
    await store.transaction((tx) => sendToSession(tx, session.id, { type: "stop" }, signals));
    publishSignals(bus, signals);
  }
  const timer = setTimeout(() => {
    stop().catch((error: unknown) => log.warn(`A subagent that is out of time finishes its step: ${messageOf(error)}`));
  }, leftMs).unref();
  signal.addEventListener("abort", () => clearTimeout(timer));
  effects.writes.push(async () => clearTimeout(timer));
}
