import type { ModelEntry } from "@picofleet/config";
import { measureMemory } from "@picofleet/media";
import type { SoundModel } from "@picofleet/models/audio";
import { Refusal, unlessAborted } from "@picofleet/protocol";
import pLimit, { type LimitFunction } from "p-limit";
import type { StepScope } from "../turn/step-scope.ts";

const MAX_READERS = 2;
/** Each may need 550 MiB, beside the worker's own. */
const MIB_PER_READER = 1024;
const MAX_LARGE_FILES = 8;
/** One of 20 MB is copied several times on its way, and most of the memory is for other things. */
const MIB_PER_LARGE_FILE = 256;
const MAX_WAIT_MS = 300_000;

/** What the chats of one worker share. */
export interface SharedMedia {
  readers: LimitFunction;
  /** A file is in memory from its download until it is understood. */
  largeFiles: LimitFunction;
  /** Each keeps its connections. */
  soundModels: Map<ModelEntry, SoundModel>;
}

/** Made on first use, so that a worker which only ever sees text loads none of this. */
export function sharedOf({ lazy }: StepScope): SharedMedia {
  const places = (mibEach: number, most: number): LimitFunction =>
    pLimit(Math.min(Math.ceil(measureMemory().totalMib / mibEach), most));
  lazy.media ??= {
    readers: places(MIB_PER_READER, MAX_READERS),
    largeFiles: places(MIB_PER_LARGE_FILE, MAX_LARGE_FILES),
    soundModels: new Map(),
  };
  return lazy.media;
}

/** Runs `work` once there is room for it. A stop ends the wait at once, and a long wait ends in a `Refusal`. */
export async function inTurn<Result>(
  limit: LimitFunction,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  const impatience = new AbortController();
  const busy = (): void => impatience.abort(new Refusal("Too many files are waiting to be read. Send it again later."));
  const timer = setTimeout(busy, MAX_WAIT_MS);
  const waiting = AbortSignal.any([signal, impatience.signal]);
  try {
    const result = limit(() => {
      clearTimeout(timer);
      waiting.throwIfAborted();
      return work();
    });
    return await unlessAborted(result, waiting);
  } finally {
    clearTimeout(timer);
  }
}
