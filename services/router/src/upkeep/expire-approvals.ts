import { publishSignals } from "@picofleet/bus";
import { asCodeSpan, messageOf, noSignals, pause, type Signals } from "@picofleet/protocol";
import {
  type Approval,
  addReply,
  closeApproval,
  expiredApprovals,
  nextExpiryMs,
  outlastOutage,
  resumeAfter,
  type Transaction,
} from "@picofleet/store";
import type { RouterOptions } from "../index.ts";

/** Bounds the delay if a worker has a shorter `expire_seconds` than this router, or a backup is restored. */
const LONGEST_SLEEP_MS = 60_000;

/** Tells each turn whose approval has run out. Every router starts it, and it goes on until `stopping` aborts. */
export function expireApprovals(options: RouterOptions, stopping: AbortSignal): void {
  const { config, log } = options;
  // A request that is made during a sleep does not expire within it, so nobody has to wake the sleeper. The exception
  // is that of a subagent with little time left, which is closed at most one sleep late, and cannot be answered then.
  const shortestSeconds = Math.min(config.permissions.expire_seconds, config.agents.subagents.timeout_seconds);
  const longestMs = Math.min(LONGEST_SLEEP_MS, shortestSeconds * 1000);
  async function run(): Promise<void> {
    while (!stopping.aborted) {
      const inMs = await outlastOutage(() => expireDue(options), log, stopping).catch((error: unknown) => {
        if (!stopping.aborted) log.warn(`Cannot expire requests for approval: ${messageOf(error)}`);
        return null;
      });
      await pause(Math.min(inMs ?? longestMs, longestMs), stopping);
    }
  }
  void run();
}

/** Says when to look again, or null if nothing is open. */
async function expireDue({ store, bus }: RouterOptions): Promise<number | null> {
  const inMs = await store.transaction(nextExpiryMs);
  if (inMs === null || inMs > 0) return inMs;
  // A transaction each, so that none holds two sessions' locks.
  for (const approval of await store.transaction(expiredApprovals)) {
    publishSignals(bus, await store.transaction((tx) => expire(tx, approval)));
  }
  return 0;
}

async function expire(tx: Transaction, approval: Approval): Promise<Signals> {
  const signals = noSignals();
  if (!(await closeApproval(tx, approval, { event: "expired" }))) return signals;
  const { tool, code, route, sessionId } = approval;
  const text = `Nobody approved the call to ${tool} in time, so it was not run. Do not make it again unless you are asked to.`;
  await resumeAfter(tx, approval, { text, approved: false }, signals);
  const markdown = `The request for ${asCodeSpan(tool)} (${code}) has expired, so the call was not run.`;
  signals.chats.push(await addReply(tx, { route, markdown, answers: [] }, sessionId));
  return signals;
}
