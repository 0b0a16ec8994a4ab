import { entriesNamed } from "@picofleet/config";
import { ModelError, type ModelErrorKind } from "@picofleet/models";
import { SoundModel } from "@picofleet/models/audio";
import { backoffMs, pause } from "@picofleet/protocol";
import type { StepScope } from "../turn/step-scope.ts";
import { sharedOf } from "./shared.ts";

const MAY_PASS: ModelErrorKind[] = ["rate-limit", "overloaded", "unreachable", "unknown"];
const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 15_000;

/**
 * Tries the entries of that name, from a random one on so that they share the load. An entry whose failure may
 * pass is tried again after the others, up to `attempts` times in all. Rejects with the last `ModelError`.
 */
export async function callSoundModel<Result>(
  scope: StepScope,
  { name, attempts }: { name: string; attempts: number },
  call: (model: SoundModel) => Promise<Result>,
): Promise<Result> {
  const { config, keys, log, session, signal } = scope;
  const { soundModels } = sharedOf(scope);
  const entries = entriesNamed(config, name);
  const first = Math.floor(Math.random() * entries.length);
  const waiting = [...entries.slice(first), ...entries.slice(0, first)].map((entry) => ({ entry, tried: 0, at: 0 }));
  let failure = new ModelError("not-found", `No model is named "${name}".`);

  for (let next = waiting.shift(); next; next = waiting.shift()) {
    const { entry, tried, at } = next;
    if (at > performance.now()) await pause(at - performance.now(), signal);
    signal.throwIfAborted();
    const model = soundModels.get(entry) ?? new SoundModel(entry, keys);
    soundModels.set(entry, model);
    try {
      return await call(model);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      failure = error;
      log.warn(
        { session: session.id, model: entry.model, kind: error.kind },
        `The model call failed: ${error.message}`,
      );
      const waitMs = error.retryAfterMs ?? backoffMs(tried, FIRST_RETRY_MS, MAX_RETRY_MS);
      const again = tried + 1 < attempts && MAY_PASS.includes(error.kind) && waitMs <= MAX_RETRY_MS;
      if (again) waiting.push({ entry, tried: tried + 1, at: performance.now() + waitMs });
    }
  }
  throw failure;
}
