import type { Ending } from "@picofleet/jobs";
import { closesTurn, type Usage } from "@picofleet/protocol";
import { readLog, type Transaction } from "@picofleet/store";
import { finishCompletion } from "@picofleet/store/console/completions";

/** Stores how a request to the OpenAI-compatible API has ended, before its log is deleted. */
export async function reportCompletion(tx: Transaction, id: string, { outcome, markdown }: Ending): Promise<void> {
  const log = await readLog(tx, id, 0);
  const position = log.findLastIndex(closesTurn);
  const last = log[position];
  const responses = log.filter((entry) => entry.type === "assistant");
  const usages = responses.flatMap(({ usage }) => usage ?? []);
  const total = (kind: keyof Usage): number => usages.reduce((sum, usage) => sum + (usage[kind] ?? 0), 0);
  await finishCompletion(tx, id, {
    outcome: last?.type === "end" && last.overBudget ? "over-budget" : outcome,
    text: markdown,
    usedTools: responses.some(({ calls }) => calls.length > 0),
    position,
    ...(usages.length > 0 && {
      usage: {
        inputTokens: total("inputTokens"),
        cachedInputTokens: total("cachedInputTokens"),
        outputTokens: total("outputTokens"),
      },
    }),
  });
}
