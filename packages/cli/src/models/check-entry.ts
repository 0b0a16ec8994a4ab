import type { Config, ModelEntry } from "@picofleet/config";
import type { StoredKeys } from "@picofleet/models";
import { OperatorError } from "@picofleet/protocol";
import { tryModel } from "./trial.ts";

/** Long enough for a local model to load. */
export const MODEL_CHECK_SECONDS = 60;

/**
 * Makes a small real call, and throws an `OperatorError` with the cause and the cure if that fails. A model that
 * answers but calls no tool can still chat, so that is only a `warning`.
 */
export async function checkEntry(
  entry: ModelEntry,
  config: Config,
  keys: StoredKeys,
): Promise<{ detail: string; warning?: string }> {
  const { ms, failure } = await tryModel(entry, config, keys, MODEL_CHECK_SECONDS);
  const detail = `${entry.model} answered in ${ms} ms`;
  if (!failure) return { detail };
  const cure =
    failure.kind === "timeout" ? 'If it is only slow, run "picofleet models test --timeout 300".' : failure.cure;
  // The message may end in a shorter cure of its own.
  const problem = cure
    ? `${failure.message.replace(/[.\s]*(\(Check [^()]*\)[.\s]*)?$/, ".")} ${cure}`
    : failure.message;
  if (failure.kind === "tools") return { detail, warning: problem };
  throw new OperatorError(problem);
}
