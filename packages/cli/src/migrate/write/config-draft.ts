import { chmodSync, existsSync, statSync } from "node:fs";
import { type Config, configPath, parseConfig } from "@picofleet/config";
import {
  editConfigFile,
  fileValues,
  type Path,
  readConfigFile,
  valueAt,
  whyReadOnly,
  withValue,
} from "@picofleet/config/edit";
import { messageOf, OperatorError } from "@picofleet/protocol";
import { createPrivateFile } from "../../first-run/create-file.ts";
import { GATEWAYS } from "../plan.ts";
import type { Move } from "./step.ts";

export type Edit = [path: Path, value: unknown];

/** The config with additions, each of which is taken only if the whole still loads. */
export class ConfigDraft {
  readonly source: { file: string; home: string; env: NodeJS.ProcessEnv };
  readonly exists: boolean;
  /** True if it is missing, or has no model and so has never been set up. */
  readonly isNew: boolean;
  readonly whyReadOnly: string | undefined;
  readonly #original: { text: string; revision?: string };
  #text: string;

  constructor({ home, env, source: { gateway } }: Move) {
    const file = configPath(home, env);
    const heading = `// picofleet's settings, in JSON5, made from those of ${GATEWAYS[gateway]}. The manual's config-keys.md lists every key.`;
    this.source = { file, home, env };
    this.exists = existsSync(file);
    this.#original = this.exists
      ? readConfigFile(file)
      : { text: `${heading}\n{\n  version: 1,\n  model_list: [],\n}\n` };
    this.#text = this.#original.text;
    this.isNew = !this.exists || this.load().model_list.length === 0;
    this.whyReadOnly = this.exists ? whyReadOnly(file) : undefined;
  }

  get isChanged(): boolean {
    return !this.exists || this.#text !== this.#original.text;
  }

  get isReadByOthers(): boolean {
    return this.exists && (statSync(this.source.file).mode & 0o077) !== 0;
  }

  load(): Config {
    return parseConfig(this.#text, this.source);
  }

  has(path: Path): boolean {
    return valueAt(fileValues(this.#text), path) !== undefined;
  }

  appending(path: Path, values: unknown[]): Edit[] {
    const list = valueAt(fileValues(this.#text), path);
    return values.map((value, index) => [[...path, (Array.isArray(list) ? list.length : 0) + index], value]);
  }

  /** What the config would be with them, or why it would not load. */
  attempt(edits: Edit[]): { text: string; config: Config } | string {
    try {
      const text = edits.reduce((before, [path, value]) => withValue(before, path, value), this.#text);
      return { text, config: parseConfig(text, this.source) };
    } catch (error) {
      if (!(error instanceof OperatorError)) throw error;
      // Its lines are those of a text that nobody will see.
      const problems = error.message.split(`${this.source.file}:`).slice(1);
      return problems.map((problem) => problem.replace(/^\d+: /, "").trim()).join(" ") || error.message;
    }
  }

  /** Gives why not, if it is refused. */
  add(edits: Edit[]): string | undefined {
    const result = this.attempt(edits);
    if (typeof result === "string") return result;
    this.#text = result.text;
    return undefined;
  }

  async save(): Promise<void> {
    const { file } = this.source;
    if (!this.exists) {
      if (await createPrivateFile(file, this.#text)) return;
      throw new OperatorError(`${file} has just been written by something else. Run this again.`);
    }
    try {
      // The edit keeps the file's mode, so no secret is ever in a file that others can read.
      if (this.isReadByOthers) chmodSync(file, 0o600);
    } catch (cause) {
      throw new OperatorError(`Cannot make ${file} private (${messageOf(cause)}). Run this as its owner.`, { cause });
    }
    await editConfigFile(this.source, () => this.#text, { revision: this.#original.revision });
  }
}
