import type { Bus } from "@picofleet/bus";
import { renderReply } from "@picofleet/markdown";
import { chatKey, type DeliveryResult, type Preview, WEB_ACCOUNT } from "@picofleet/protocol";
import { findReplyHandle, hasUnsentReply, isAtStep, type Store, StoreUnavailableError } from "@picofleet/store";
import { handOver } from "./hand-over.ts";

/** Shows the first chunk of a reply that is still being written. */
export async function showPreview(bus: Bus, store: Store, preview: Preview): Promise<DeliveryResult> {
  const { route, markdown, edit } = preview;
  const [chunk] = renderReply(markdown, route.abilities);
  const turn = chunk && (await inTurn(store, preview));
  if (!chunk || !turn) return { outcome: "retry", reason: "It cannot be shown now" };
  const { id: session, logLength: position } = preview.step;
  const step = route.account === WEB_ACCOUNT ? { session, position } : undefined;
  return handOver(bus, route.account, { chat: route.chat, chunk, edit, handle: turn.handle, step });
}

/** Nothing if it comes too late, as from a worker that has lost the session, or would overtake an unsent reply. */
async function inTurn(store: Store, { route, edit, step }: Preview): Promise<{ handle?: string } | undefined> {
  try {
    return await store.transaction(async (tx) => {
      if (!(await isAtStep(tx, step))) return undefined;
      if (edit === undefined && (await hasUnsentReply(tx, chatKey(route.account, route.chat)))) return undefined;
      return { handle: await findReplyHandle(tx, route) };
    });
  } catch (error) {
    if (error instanceof StoreUnavailableError) return undefined;
    throw error;
  }
}
