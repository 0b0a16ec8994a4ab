import { configJsonSchema, parseConfig } from "@picofleet/config";
import {
  fileValues,
  formatPath,
  hiddenValues,
  type Json,
  type Path,
  readConfigFile,
  typedValue,
  valueAt,
  valueKind,
  withoutValue,
  withValue,
} from "@picofleet/config/edit";
import { OperatorError, printable } from "@picofleet/protocol";
import { printJson } from "../print.ts";
import { readHidden, readInput } from "../terminal/read-input.ts";
import { UsageError } from "../usage-error.ts";
import { editConfig, localSource } from "./local-file.ts";
import { typedPath } from "./typed-path.ts";

const RESTART = "A running picofleet takes it up at its next start.";

export function get(key: string | undefined, { json }: { json?: boolean }): void {
  const path = typedPath(key ?? "");
  const source = localSource();
  const { text } = readConfigFile(source.file);
  const value =
    valueAt(hiddenValues(text, source.file), path) ??
    valueAt(hiddenValues(JSON.stringify(parseConfig(text, source), withoutSecrets)), path);
  if (value === undefined) throw new OperatorError(`${formatPath(path)} is not set, and has no default.`);
  if (typeof value === "string" && !json) console.log(printable(value));
  else printJson(value);
}

function withoutSecrets(_key: string, value: { reveal?: unknown } | undefined): unknown {
  return typeof value?.reveal === "function" ? undefined : value;
}

export async function set(key: string, argument: string | undefined, { add }: { add?: boolean }): Promise<void> {
  const path = settablePath(key);
  const [name, kind] = [formatPath(path), valueKind(path)];
  if (add && kind !== "list") throw new UsageError(`${name} is not a list, so --add does not suit it.`);
  const isArgument = argument !== undefined && argument !== "-";
  if (argument === undefined && process.stdin.isTTY && kind !== "secret")
    throw new UsageError(`Give a value for ${name}.`);
  // Nobody should type a secret only to hear that there is no config.
  readConfigFile(localSource().file);
  const typed = isArgument ? argument : await (kind === "secret" ? readHidden(name) : readInput());
  if (typed.trim() === "") {
    const quoting = "A reference needs single quotes, as in '${NAME}', or the shell expands it.";
    throw new UsageError(`The value is empty. ${quoting} To remove the key, run "picofleet config unset ${name}".`);
  }
  const value = typedValue(path, typed);
  const edit = (text: string): string => (add ? withItems(text, path, value as Json[]) : withValue(text, path, value));
  const shown = JSON.stringify(hidden(path, value));
  await editConfig(edit, add ? `add ${shown} to ${name}.` : `set ${name} to ${shown}.`, { mending: name });
  console.log(printable(`${add ? `Added ${shown} to ${name}` : `Set ${name} to ${shown}`}. ${RESTART}`));
  if (isArgument && kind === "secret" && !typed.includes("${")) {
    console.error("Your shell's history now has that secret. Leave the value out to be asked for it, or pipe it in.");
  }
}

function withItems(text: string, path: Path, items: Json[]): string {
  return items.reduce<string>((edited, item) => {
    const present = valueAt(fileValues(edited), path) ?? defaultList(edited, path);
    const list = Array.isArray(present) ? present : [];
    // A command's arguments may repeat.
    const isKnown = path.at(-1) !== "args" && typeof item !== "object" && list.map(String).includes(String(item));
    if (isKnown) return edited;
    const isWritten = valueAt(fileValues(edited), path) !== undefined;
    return isWritten ? withValue(edited, [...path, list.length], item) : withValue(edited, path, [...list, item]);
  }, text);
}

function defaultList(text: string, path: Path): Json | undefined {
  return valueAt(JSON.parse(JSON.stringify(parseConfig(text, localSource()))), path);
}

/** The value as `get` would show it at that place. */
function hidden(path: Path, value: Json): Json | undefined {
  const first = path.map((step) => (typeof step === "number" ? 0 : step));
  return valueAt(hiddenValues(withValue("{}", first, value)), first);
}

export async function unset(key: string): Promise<void> {
  // A misspelt key is one of the things to remove.
  const path = settablePath(key, { anyKey: true });
  const name = formatPath(path);
  const { text } = readConfigFile(localSource().file);
  if (withoutValue(text, path) === text) return console.log(`${formatPath(typedPath(key))} is not set.`);
  await editConfig((current) => withoutValue(current, path), `remove ${name}.`, { mending: name });
  console.log(`Removed ${name}. ${RESTART}`);
}

export function printSchema(): void {
  printJson(configJsonSchema());
}

export function printPath(): void {
  console.log(localSource().file);
}

function settablePath(key: string, options?: { anyKey: boolean }): Path {
  if (key.trim() === "") throw new UsageError("Name a key, such as console.port.");
  // What follows it may be a secret, so it is not quoted.
  if (key.includes("=")) throw new UsageError("Put a space between the key and its value, not =.");
  return typedPath(key, options);
}
