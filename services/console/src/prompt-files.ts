import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { HEARTBEAT_FILE, MAX_PROMPT_FILE_BYTES, OperatorError, PROMPT_FILES } from "@picofleet/protocol";

export type PromptFileName = (typeof PROMPT_FILES)[number] | typeof HEARTBEAT_FILE;

export const PROMPT_FILE_NAMES: PromptFileName[] = [...PROMPT_FILES, HEARTBEAT_FILE];

/** The paths of those that are there, in whatever letter case. */
export function findPromptFiles(folder: string): Map<PromptFileName, string> {
  const present = readdirSync(folder).sort();
  const paths = new Map<PromptFileName, string>();
  for (const name of PROMPT_FILE_NAMES) {
    const [found, twin] = present.filter((candidate) => candidate.toLowerCase() === name.toLowerCase());
    if (twin) throw new OperatorError(`${folder} has both ${found} and ${twin}. Keep one of them.`);
    if (found) paths.set(name, join(folder, found));
  }
  return paths;
}

/** As the model gets them, without the operator's comments. */
export function readPromptFiles(folder: string): Record<string, string> {
  const files: Record<string, string> = {};
  for (const [name, path] of findPromptFiles(folder)) {
    files[name] = readPromptFile(path)
      .replaceAll(/^<!--.*?-->\n?/gms, "")
      .trim();
  }
  // A scheduler that finds none here has nothing to load.
  if (!files[HEARTBEAT_FILE]) delete files[HEARTBEAT_FILE];
  return files;
}

export function readPromptFile(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_PROMPT_FILE_BYTES) {
    throw new OperatorError(
      `${path} must be a file of up to ${MAX_PROMPT_FILE_BYTES} bytes, since every request carries it.`,
    );
  }
  const text = new TextDecoder().decode(readFileSync(path));
  if (/[\0\uFFFD]/.test(text)) throw new OperatorError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  return text.replaceAll(/\r\n?/g, "\n");
}
