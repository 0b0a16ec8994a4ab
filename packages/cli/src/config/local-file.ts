import { configPath, homeFolder, parseConfig } from "@picofleet/config";
import { ConfigEditError, editConfigFile, type Source } from "@picofleet/config/edit";
import { messageOf, OperatorError } from "@picofleet/protocol";
import { isCluster } from "../wiring/last-store.ts";

export function localSource(): Source {
  const { env } = process;
  const home = homeFolder(env);
  return { file: configPath(home, env), home, env };
}

/** What stops the text from loading, one line for each. */
export function problemsOf(text: string, source: Source): string[] {
  try {
    parseConfig(text, source);
    return [];
  } catch (error) {
    const [first = "", ...lines] = messageOf(error).split("\n");
    return lines.length > 0 ? lines.map((line) => line.trim()) : [first];
  }
}

/**
 * `byHand` ends the sentence that tells what to do where the config is read-only. With `mayStayBroken`, only a new
 * problem stops the edit, so that a file with several can be mended one by one.
 */
export async function editConfig(
  edit: (text: string) => string,
  byHand: string,
  { mayStayBroken = false, source = localSource() } = {},
): Promise<void> {
  const withoutLine = (problem: string): string => problem.replace(/:\d+: /, ": ");
  function validate(after: string, before: string): void {
    const known = mayStayBroken ? problemsOf(before, source).map(withoutLine) : [];
    const added = problemsOf(after, source).filter((problem) => !known.includes(withoutLine(problem)));
    if (added.length > 0) throw new OperatorError(added.map((problem) => `  ${problem}`).join("\n"));
  }
  try {
    const left = problemsOf((await editConfigFile(source, edit, { validate })).text, source);
    if (left.length > 0) console.error(["The config still does not load:", ...left].join("\n  "));
  } catch (cause) {
    if (!(cause instanceof ConfigEditError && cause.reason === "read-only")) throw cause;
    const where = isCluster(source.env) ? "In the config that you deploy" : "In that file";
    throw new OperatorError(`${cause.message} ${where}, ${byHand}`, { cause });
  }
}
