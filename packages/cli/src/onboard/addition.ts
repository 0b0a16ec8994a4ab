// One model or account on its way into the config: it is tried on a copy of the text, and only then written.
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { type Config, parseConfig } from "@picofleet/config";
import { hiddenValues, readConfigFile, type Source } from "@picofleet/config/edit";
import { destinationOf, isDemo } from "@picofleet/models";
import { messageOf, OperatorError } from "@picofleet/protocol";
import { editConfig } from "../config/local-file.ts";
import { createPrivateFile } from "../first-run/create-file.ts";

export interface Addition {
  /** As in "the model openai/gpt-5.2". */
  title: string;
  /** `undefined` stands for a config that does not exist yet. */
  edit(text: string | undefined): string;
  /** What it adds, as a config of its own, for somebody who has to paste it. */
  fragment: object;
  /** Gives what answered, or throws the cause and the cure. */
  check(config: Config): Promise<{ detail: string; warning?: string }>;
}

export function currentText({ file }: Source): string | undefined {
  return existsSync(file) ? readConfigFile(file).text : undefined;
}

function applied(text: string | undefined, additions: Addition[]): string {
  return additions.reduce((edited, { edit }) => edit(edited), text) ?? "";
}

/** The config as it would be. Throws if that would not load. */
export function configWith(source: Source, additions: Addition[]): Config {
  const config = parseConfig(applied(currentText(source), additions), source);
  for (const entry of config.model_list) if (!isDemo(entry)) destinationOf(entry);
  return config;
}

export async function save(source: Source, additions: Addition[]): Promise<void> {
  if (!existsSync(source.file)) {
    configWith(source, additions);
    if (await create(source, applied(undefined, additions))) return;
  }
  const fragments = JSON.stringify(Object.assign({}, ...additions.map(({ fragment }) => fragment)));
  const byHand = `add this, with your secrets filled in:\n${JSON.stringify(hiddenValues(fragments), null, 2)}`;
  await editConfig((text) => applied(text, additions), byHand, { source });
}

async function create({ file, home }: Source, text: string): Promise<boolean> {
  try {
    await mkdir(home, { recursive: true, mode: 0o700 });
    return await createPrivateFile(file, text);
  } catch (cause) {
    const cure = "Make room or permission there, or set PICOFLEET_HOME to another folder.";
    throw new OperatorError(`Cannot write ${file} (${messageOf(cause)}). ${cure}`, { cause });
  }
}
