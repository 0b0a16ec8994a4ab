import { entriesNamed, type ModelEntry } from "@picofleet/config";
import { checkModel, createModel, limitsOf, MissingKeyError, type Model, ModelError } from "@picofleet/models";
import { OperatorError, Refusal } from "@picofleet/protocol";
import type { WorkerParts } from "../turn/step-scope.ts";

/** Loads nothing until its first call. If the entry cannot work, each call says so, and looks again. */
export function lazyModel(
  entry: ModelEntry,
  { config, keys, log }: Pick<WorkerParts, "config" | "keys" | "log">,
): Model {
  let loaded: Model | undefined;

  async function problemWith(candidate: ModelEntry): Promise<OperatorError | undefined> {
    try {
      await checkModel(candidate, keys);
      return undefined;
    } catch (error) {
      if (error instanceof OperatorError) return error;
      throw error;
    }
  }

  async function load(): Promise<Model> {
    const problem = await problemWith(entry);
    if (!problem) {
      loaded ??= createModel(entry, keys);
      return loaded;
    }
    const problems = await Promise.all(entriesNamed(config, entry.model_name).map(problemWith));
    if (problems.includes(undefined)) throw new ModelError("auth", problem.message);
    // A fallback's answer would hide from the chat that it is not getting the model that it chose.
    log.warn({ model: entry.model }, problem.message);
    const fault = problem instanceof MissingKeyError ? "has no API key" : "is not set up correctly";
    throw new Refusal(
      `I could not answer: the model "${entry.model_name}" ${fault}. The operator will find the cure in the log. /model lists the others.`,
    );
  }

  return {
    id: entry.model,
    ...limitsOf(entry),
    entry,
    complete: async (request, options) => (loaded ?? (await load())).complete(request, options),
  };
}
