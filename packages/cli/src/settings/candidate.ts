// An entry as a form has it: what the file says, with some keys typed over.
import { isDeepStrictEqual } from "node:util";
import type { Config } from "@picofleet/config";
import { fileValues, HIDDEN, hiddenValues, type Json, type Path, valueAt, withValue } from "@picofleet/config/edit";
import type { ConfigDocument } from "./document.ts";

type Entry = Record<string, Json | undefined>;

export interface Candidate {
  config: Config;
  /** As the file would have it. */
  entry: Entry;
  /** The keys whose value is not the file's. */
  changed: string[];
  /** The keys that hold what the caller may not know: a secret from the file, or a variable. */
  borrowed: string[];
}

/** Throws an `OperatorError` if the config would not load. */
export function candidateAt(path: Path, keys: Record<string, unknown>, document: ConfigDocument): Candidate {
  const before = document.read();
  const entryIn = (values: Json): Entry => (valueAt(values, path) ?? {}) as Entry;
  const saved = valueAt(fileValues(before), path) as Entry | undefined;
  const after = Object.entries(keys).reduce(
    (text, [key, value]) => withValue(text, [...path, key], value ?? undefined),
    saved ? before : withValue(before, path, {}),
  );
  const config = document.parse(after);
  const [entry, shown] = [entryIn(fileValues(after)), entryIn(hiddenValues(after))];
  const changed = Object.keys({ ...saved, ...entry }).filter((key) => !isDeepStrictEqual(saved?.[key], entry[key]));
  // Whether a typed secret equals the saved one must not show, so it counts as typed either way.
  const isKept = (key: string): boolean => !changed.includes(key) && !Object.hasOwn(keys, key);
  const borrowed = Object.keys(entry).filter(
    (key) => JSON.stringify(entry[key]).includes("${") || (isKept(key) && JSON.stringify(shown[key]).includes(HIDDEN)),
  );
  return { config, entry, changed, borrowed };
}
