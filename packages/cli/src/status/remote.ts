import { OperatorError, pause } from "@picofleet/protocol";
import type { Api } from "../api/client.ts";
import type { Backlog, Part } from "./local.ts";

const ROLL_DEADLINE_MS = 20_000;
const ASK_AGAIN_MS = 250;

/** The console answers without a roll while it is taking one. */
export async function remoteParts({ call }: Api): Promise<Part[]> {
  for (const deadline = performance.now() + ROLL_DEADLINE_MS; performance.now() < deadline; await pause(ASK_AGAIN_MS)) {
    const { roll } = await call("GET /api/overview/services", {});
    if (!roll) continue;
    const parts = [...roll.services, ...roll.channels.map((part) => ({ ...part, name: `channel ${part.name}` }))];
    return parts.map(({ name, state, detail }) =>
      state === "missing" ? { name, state: "down", detail: detail ?? "no replica answers" } : { name, state, detail },
    );
  }
  throw new OperatorError(
    `The console did not hear from its services in ${ROLL_DEADLINE_MS / 1000} s. Its log may say why.`,
  );
}

export async function remoteBacklog({ call }: Api): Promise<Backlog> {
  const { turnsUnderWay, queues, attention } = await call("GET /api/overview", {});
  return {
    turns: turnsUnderWay,
    replies_waiting: queues.outbox.depth,
    dead_letters: attention.deadLetters,
    pairing_requests: attention.pairings,
  };
}
