import { isDeepStrictEqual } from "node:util";
import { ApiError, type OutputOf } from "@picofleet/api/calls";
import { ConfigError } from "@picofleet/config";
import {
  ConfigEditError,
  editConfigFile,
  fileValues,
  formatPath,
  hiddenValues,
  type Json,
  maskedText,
  type Path,
  unmaskedText,
  valueAt,
  withValue,
} from "@picofleet/config/edit";
import type { Settings } from "@picofleet/console/settings";
import { createPrivateFile } from "../first-run/create-file.ts";
import type { Wiring } from "../wiring/services.ts";
import { type ConfigDocument, problemsOf, revisionOf } from "./document.ts";
import { refuseUnlessRunning } from "./restarting.ts";

const STRAY_MARK =
  "has a mark for a secret that is changed, or stands where it would be shown. Put it back, or type the value itself.";
const CHANGED = "The config was changed elsewhere since you opened it, so nothing was saved. Load it again.";

export function editing(
  document: ConfigDocument,
  { gateway, log }: Wiring,
): Pick<Settings, "read" | "change" | "replace"> {
  const { file } = document.source;

  async function save(
    revision: string | undefined,
    edit: (text: string) => string,
  ): Promise<OutputOf<"PATCH /api/settings">> {
    const before = document.read();
    if (revision !== undefined && revision !== revisionOf(before)) throw new ApiError(409, CHANGED);
    const { place } = document;
    let after: string;
    try {
      after = edit(before);
      document.parse(after);
    } catch (error) {
      return { outcome: "invalid", place, file, problems: problemsOf(error), keys: [] };
    }
    const good = { file, problems: [], keys: differences(fileValues(before), fileValues(after), []).map(formatPath) };
    if (place !== "here") return { ...good, outcome: "paste", place, text: maskedText(after) };
    if (await write(before, after)) return { ...good, outcome: "saved", place };
    return { ...good, outcome: "paste", place: "file", text: maskedText(after) };
  }

  /** False if the file turns out to be read-only, as one that is mounted by itself does. */
  async function write(before: string, after: string): Promise<boolean> {
    if (gateway) refuseUnlessRunning(gateway);
    try {
      gateway?.trial.open(gateway.fileAtStart);
      if (document.isOnDisk) await editConfigFile(document.source, () => after, { revision: revisionOf(before) });
      else if (!(await createPrivateFile(file, after))) throw new ApiError(409, CHANGED);
      return true;
    } catch (error) {
      if (error instanceof ConfigEditError && error.reason === "changed") throw new ApiError(409, CHANGED);
      if (!(error instanceof ConfigEditError || (error instanceof Error && "syscall" in error))) throw error;
      log.warn(`The web app's change to the config was not saved: ${error.message}`);
      return false;
    }
  }

  return {
    async read() {
      const text = document.read();
      const values = hiddenValues(text, file);
      // Anything else could be a secret that was pasted over the whole file.
      if (!isSection(values)) throw new ApiError(400, `${file} must hold an object: { key: value, … }. Mend it there.`);
      return { place: document.place, file, revision: revisionOf(text), values, text: maskedText(text) };
    },

    change: ({ revision, changes }) =>
      save(revision, (before) =>
        changes.reduce((text, { path, value }) => withValue(text, path, value ?? undefined), before),
      ),

    replace: ({ revision, text: edited }) =>
      save(revision, (before) => {
        const { text, strayLine: line } = unmaskedText(edited, before);
        if (line) throw new ConfigError(`Line ${line} ${STRAY_MARK}`, [{ path: [], line, predicate: STRAY_MARK }]);
        return text;
      }),
  };
}

function isSection(value: Json | undefined): value is Record<string, Json> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function differences(before: Json | undefined, after: Json | undefined, path: Path): Path[] {
  if (isDeepStrictEqual(before, after)) return [];
  const stepsOf = (value: Json | undefined): (string | number)[] =>
    isSection(value) ? Object.keys(value) : Array.isArray(value) && value.some(isSection) ? [...value.keys()] : [];
  const steps = [...new Set([...stepsOf(before), ...stepsOf(after)])];
  if (steps.length === 0) return [path];
  return steps.flatMap((step) => differences(valueAt(before, [step]), valueAt(after, [step]), [...path, step]));
}
