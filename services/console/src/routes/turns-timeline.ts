import type { OutputOf } from "@picofleet/api/calls";
import type { TurnStep } from "@picofleet/protocol";
import type { Standing } from "@picofleet/store/console/turns";

type Turn = OutputOf<"GET /api/turns/:id">;
type Step = Turn["steps"][number];

/** `lost`: its conversation was deleted or restored from a backup before it ended. */
export function openState(standing: Standing | undefined, steps: TurnStep[]): Turn["state"] {
  if (!standing) return "lost";
  const { owner, dueAt, parked, now, isInInbox } = standing;
  if (dueAt === null) {
    if (!parked) return "lost";
    if (isInInbox) return "behind";
    return steps.findLast(({ type }) => type === "wait")?.name === "approval"
      ? "awaiting-approval"
      : "awaiting-subagent";
  }
  if (owner === null) return "queued";
  if (dueAt <= now) return "recovering";
  return isInInbox ? "behind" : "running";
}

/** Adds what follows from the order of the recorded steps: the time in the queue, the ends of waits, and fallbacks. */
export function timelineOf(
  { state, createdAt, endedAt }: Pick<Turn, "state" | "createdAt" | "endedAt">,
  recorded: TurnStep[],
  now: number,
): Step[] {
  // A claim records the turn's last crash again, and a commit that leaves a turn waiting records that again.
  const crashes = new Set<number | undefined>();
  const steps: Step[] = recorded.filter(({ type, count }, index) =>
    type === "crash"
      ? !crashes.has(count) && crashes.add(count)
      : type !== "wait" || recorded[index - 1]?.type !== "wait",
  );
  const [first] = steps;
  const isQueued = first
    ? ["model", "cooling", "budget", "tool"].includes(first.type)
    : state === "queued" || state === "behind";
  if (isQueued) steps.unshift({ type: "queue", at: createdAt });

  let failed: Step[] = [];
  return steps.map((step, index) => {
    if (step.type === "queue" || step.type === "wait")
      return { ...step, ms: Math.max(0, (steps[index + 1]?.at ?? endedAt ?? now) - step.at) };
    if (step.type !== "model" && step.type !== "cooling") return step;
    const isAgain = failed.some(({ type, name }) => type === "model" && name === step.name);
    const isOther = failed.some(({ name }) => name !== step.name);
    failed = step.failure && step.failure !== "cut-short" ? [...failed, step] : [];
    return step.type === "cooling" ? step : { ...step, follows: isAgain ? "retry" : isOther ? "fallback" : undefined };
  });
}
