import { configPath, homeFolder, parseConfig } from "@picofleet/config";
import { ConfigEditError, editConfigFile, type Source } from "@picofleet/config/edit";
import { destinationOf, isDemo } from "@picofleet/models";
import { messageOf, OperatorError } from "@picofleet/protocol";
import { isCluster } from "../wiring/last-store.ts";

export function localSource(): Source {
  const { env } = process;
  const home = homeFolder(env);
  return { file: configPath(home, env), home, env };
}

/** What would stop picofleet from starting on this text, wherever it runs. One line for each. */
export function problemsOf(text: string, source: Source): string[] {
  try {
    const entries = parseConfig(text, source).model_list.filter((entry) => !isDemo(entry));
    return entries.flatMap((entry) => failureOf(() => destinationOf(entry)));
  } catch (error) {
    const [first = "", ...lines] = messageOf(error).split("\n");
    return lines.length > 0 ? lines.map((line) => line.trim()) : [first];
  }
}

export function failureOf(action: () => unknown): string[] {
  try {
    action();
    return [];
  } catch (error) {
    return [messageOf(error)];
  }
}

interface EditOptions {
  source?: Source;
  /** The key that is edited. A file with problems elsewhere may keep them, so that they can be mended one by one. */
  mending?: string;
}

/** `byHand` ends the sentence that tells what to do where the config is read-only. */
export async function editConfig(
  edit: (text: string) => string,
  byHand: string,
  { source = localSource(), mending }: EditOptions = {},
): Promise<void> {
  let left: string[] = [];
  function validate(after: string, before: string): void {
    left = problemsOf(after, source);
    const known = mending === undefined ? [] : problemsOf(before, source).map(withoutLine);
    const added = left.filter((problem) => !known.includes(withoutLine(problem)));
    // Mending one key can bring to light what is wrong with another.
    const isWorse = left.length > known.length || added.some((problem) => problem.includes(`: ${mending}`));
    if (isWorse) throw new OperatorError(added.map((problem) => `  ${problem}`).join("\n"));
  }
  try {
    await editConfigFile(source, edit, { validate });
  } catch (cause) {
    if (!(cause instanceof ConfigEditError && cause.reason === "read-only")) throw cause;
    const where = isCluster(source.env) ? "In the config that you deploy" : "In that file";
    throw new OperatorError(`${cause.message} ${where}, ${byHand}`, { cause });
  }
  if (left.length > 0) console.error(["The config still does not load:", ...left].join("\n  "));
}

function withoutLine(problem: string): string {
  return problem.replace(/:\d+: /, ": ");
}
