import { randomUUID } from "node:crypto";
import type { Bus } from "@picofleet/bus";
import { folderMoves, type Piece, type TransferAction } from "@picofleet/protocol";
import type { Placed } from "@picofleet/store/linking/folders";

const ANSWER_MS = 10_000;

type Perform = (action: TransferAction, take?: (pieces: Piece[]) => Promise<void>) => Promise<void>;

/** Doing it again after a failure loses nothing. `onProgress` is called for each answer of an executor. */
export async function moveFolder(bus: Bus, from: Placed, into: Placed, onProgress: () => Promise<void>): Promise<void> {
  function dealWith(shard: number): Perform {
    const transfer = randomUUID();
    let step = 0;
    return async (first, take) => {
      for (let action = first, more = true; more; action = { type: "continue" }) {
        const answer = await bus.request(folderMoves(shard), { transfer, step: step++, action }, ANSWER_MS);
        if (answer.problem) throw new Error(`executor ${shard}: ${answer.problem}`);
        await onProgress();
        if (answer.pieces.length > 0) await take?.(answer.pieces);
        more = answer.more;
      }
    };
  }

  const target = dealWith(into.shard);
  if (from.shard !== into.shard) {
    await target({ type: "remove", scopes: [from.id] });
    await dealWith(from.shard)({ type: "read", scopes: [from.id] }, (pieces) => target({ type: "write", pieces }));
    await target({ type: "place" });
  }
  await target({ type: "merge", scope: from.id, into: into.id });
}
