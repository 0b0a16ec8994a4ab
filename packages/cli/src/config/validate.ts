import { resolve } from "node:path";
import { type Config, parseConfig, secretsIn } from "@picofleet/config";
import { readConfigFile, type Source } from "@picofleet/config/edit";
import { printable } from "@picofleet/protocol";
import { EXIT } from "../exit-codes.ts";
import { NO_MODEL } from "../models/describe.ts";
import { printJson } from "../print.ts";
import { failureOf, localSource, problemsOf } from "./local-file.ts";

interface Verdict {
  problems: string[];
  warnings: string[];
}

export function validate(file: string | undefined, { json }: { json?: boolean }): void {
  const source = { ...localSource(), ...(file !== undefined && { file: resolve(file) }) };
  const { problems, warnings } = judge(source);
  if (problems.length > 0) process.exitCode = EXIT.failed;
  if (json) {
    printJson({ ok: problems.length === 0, file: source.file, problems, warnings });
    return;
  }
  for (const line of [...problems, ...warnings.map((warning) => `Warning: ${warning}`)]) console.error(printable(line));
  if (problems.length === 0) console.log(`${source.file} is valid. "picofleet doctor" also tries its keys.`);
}

function judge(source: Source): Verdict {
  let text = "";
  const unreadable = failureOf(() => {
    text = readConfigFile(source.file).text;
  });
  const problems = unreadable.length > 0 ? unreadable : problemsOf(text, source);
  return { problems, warnings: problems.length > 0 ? [] : warningsFor(parseConfig(text, source)) };
}

/** A secret's variable may well be set only where picofleet starts, so its absence here is no problem. */
function warningsFor(config: Config): string[] {
  const unset = secretsIn(config).flatMap((secret) => failureOf(() => secret.reveal()));
  return config.model_list.length === 0 ? [NO_MODEL, ...unset] : unset;
}
