import { type Ending, finishRun, readAnswer } from "@picofleet/jobs";
import type { Reply, SideTurn, Signals } from "@picofleet/protocol";
import type { ClaimedSession, Transaction } from "@picofleet/store";
import { lockChat, noteSent, retireSideTurn, sendAside } from "@picofleet/store/jobs";

/**
 * Runs in each commit of a side turn. `sent` is what its tools have just sent, and `ending` is set for the last.
 * True if the chat is sent that ending.
 */
export async function reportSideStep(
  tx: Transaction,
  { id, route, side }: ClaimedSession & { side: SideTurn },
  sent: Pick<Reply, "markdown" | "file">[],
  ending: (Ending & Pick<Reply, "records">) | undefined,
  signals: Signals,
): Promise<boolean> {
  if (sent.length === 0 && !ending) return false;
  const chatId = await lockChat(tx, side.chat);
  for (const { markdown, file } of sent) {
    if (chatId) await noteSent(tx, chatId, side, file ? `[the file ${file.name}] ${markdown}` : markdown);
  }
  if (!ending) return false;

  if (side.completion) {
    await (await import("./completion.ts")).reportCompletion(tx, id, ending);
    await retireSideTurn(tx, id, chatId, signals);
    return false;
  }
  const { run, lead = "" } = side;
  const said = run ? await finishRun(tx, run, ending, Date.now()) : readAnswer(ending.markdown);
  if (said && chatId) {
    const failed = ending.outcome === "failed" || undefined;
    await sendAside(
      tx,
      chatId,
      side,
      { route, markdown: lead + said, answers: [], records: ending.records, failed, run: failed ? undefined : run },
      signals,
    );
  }
  await retireSideTurn(tx, id, chatId, signals);
  return Boolean(said && chatId);
}
