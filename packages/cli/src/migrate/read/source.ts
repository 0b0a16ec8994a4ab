// The only way to the old gateway's files. It never writes, and what it cannot read becomes a line of the preview.
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { parse, type ValueNode } from "@humanwhocodes/momoa";
import type { Env } from "@picofleet/config";
import { messageOf, OperatorError, Refusal } from "@picofleet/protocol";
import type { Area, Gateway, Item } from "../plan.ts";
import { Fields, isRecord } from "./fields.ts";

export const MIB = 2 ** 20;
const MAX_TEXT_BYTES = 8 * MIB;
const MAX_INCLUDE_DEPTH = 10;
const RESTRICTION = /allow|deny|polic|sandbox|bySender|byProvider|elevated|restrict|whitelist/i;

export function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

export function reasonOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") return "It is not UTF-8 text. Save it as UTF-8.";
  return code
    ? `It cannot be read (${code}). Check its permissions and, if it is a link, its target.`
    : messageOf(error);
}

/** A number that is too long to be exact is an id, and keeps its digits. */
function parseJson5(text: string): unknown {
  function evaluate(node: ValueNode): unknown {
    if (node.type === "Array") return node.elements.map(({ value }) => evaluate(value));
    if (node.type === "Object") {
      const members = node.members.map(({ name, value }) => ["name" in name ? name.name : name.value, evaluate(value)]);
      return Object.fromEntries(members);
    }
    const isLong = node.type === "Number" && Math.abs(node.value) > Number.MAX_SAFE_INTEGER;
    return isLong ? text.slice(node.loc.start.offset, node.loc.end.offset) : "value" in node ? node.value : null;
  }
  if (!text.trim()) throw new Refusal("It is empty.");
  try {
    return evaluate(parse(text, { mode: "json5" }).body);
  } catch (error) {
    // The parser's own message may quote a secret.
    const { line, column } = error as { line?: number; column?: number };
    throw new Refusal(`It is not valid JSON${line ? ` at line ${line}, column ${column}` : ""}. Repair it.`);
  }
}

/** Sections merge, lists are joined, and otherwise the later wins. */
function merged(earlier: unknown, later: unknown): unknown {
  if (Array.isArray(earlier) && Array.isArray(later)) return [...earlier, ...later];
  if (!isRecord(earlier) || !isRecord(later)) return later;
  const own = Object.entries(later).map(([key, value]) => [key, merged(earlier[key], value)]);
  return { ...earlier, ...Object.fromEntries(own) };
}

export class Source {
  readonly gateway: Gateway;
  readonly folder: string;
  readonly configFile: string;
  readonly env: Env;
  /** What the old gateway added to its environment by itself. */
  readonly variables: Record<string, string | undefined> = {};
  readonly usedVariables = new Set<string>();
  readonly left: Item[] = [];
  /** Read, or left with a reason, with all below them. */
  readonly #opened = new Set<string>();
  readonly #roots: string[];

  constructor(gateway: Gateway, folder: string, configFile: string, env: Env) {
    this.gateway = gateway;
    this.folder = folder;
    this.configFile = configFile;
    this.env = env;
    this.#roots = [realpathSync(folder)];
  }

  leave(area: Area, what: string, note: string): undefined {
    if (this.left.some((item) => item.what === what && item.note === note)) return;
    if (area === "file" || area === "conversation") this.#opened.add(resolve(this.folder, what));
    this.left.push({ area, what, status: "left", note });
  }

  nameOf(path: string): string {
    return isWithin(path, this.folder) ? relative(this.folder, path) : path;
  }

  /** A path in the config. One under the usual folder is looked for in this one, which may be a copy from elsewhere. */
  locate(written: string): string {
    const [, inside] = written.replaceAll("\\", "/").split(`/.${this.gateway}/`);
    if (inside && existsSync(join(this.folder, inside))) return join(this.folder, inside);
    return resolve(this.folder, written.replace(/^~(?=\/|$)/, this.env.HOME || homedir()));
  }

  /** Locates a workspace, to which links may then lead. */
  workspace(written: string): string {
    const folder = this.locate(written);
    this.#opened.add(folder);
    if (existsSync(folder)) this.#roots.push(realpathSync(folder));
    else this.leave("file", `the workspace ${folder}`, "There is no such folder.");
    return folder;
  }

  holds(path: string): boolean {
    return this.#roots.some((root) => isWithin(path, root));
  }

  /** The old agent could make links, so one that leaves the source may lead to anything that this user can read. */
  check(path: string, maxBytes = Number.POSITIVE_INFINITY): void {
    if (path !== this.configFile && !this.holds(realpathSync(path))) {
      throw new Refusal("It is a link that leaves the folder. Put a copy there instead.");
    }
    this.#opened.add(path);
    const stats = statSync(path);
    if (!stats.isFile()) throw new Refusal("It is not a file.");
    if (stats.size > maxBytes) throw new Refusal(`It is over the limit of ${maxBytes.toLocaleString("en")} bytes.`);
  }

  /** Undefined if there is no such file, or `work` fails on it. */
  attempt<Result>(area: Area, path: string, work: () => Result, isWhole = true): Result | undefined {
    if (isWhole) this.#opened.add(path);
    try {
      return lstatSync(path, { throwIfNoEntry: false }) && work();
    } catch (error) {
      return this.leave(area, this.nameOf(path), reasonOf(error));
    }
  }

  read(path: string, maxBytes = MAX_TEXT_BYTES): string {
    this.check(path, maxBytes);
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  }

  text(area: Area, path: string, maxBytes?: number): string | undefined {
    return this.attempt(area, path, () => this.read(path, maxBytes));
  }

  json(area: Area, path: string): Fields {
    return Fields.of(this.attempt(area, path, () => parseJson5(this.read(path))));
  }

  /** Whole paths, in order. */
  list(area: Area, folder: string): string[] {
    return (this.attempt(area, folder, () => readdirSync(folder), false) ?? [])
      .sort()
      .map((name) => join(folder, name));
  }

  /** Without it nothing says whose the rest is, so this alone ends the command. */
  config(): Fields {
    try {
      const value = this.#withIncludes(this.configFile, 0);
      if (!isRecord(value)) throw new Refusal("It holds no settings.");
      return Fields.of(value);
    } catch (cause) {
      throw new OperatorError(`Cannot use ${this.configFile}. ${reasonOf(cause)} Nothing was imported.`, { cause });
    }
  }

  /** OpenClaw's `$include` names files whose settings stand in its place. */
  #withIncludes(file: string, depth: number): unknown {
    if (depth > MAX_INCLUDE_DEPTH) throw new Refusal(`Its $include goes over ${MAX_INCLUDE_DEPTH} levels deep.`);
    const included = (name: unknown): unknown => {
      const path = /^[~/]/.test(String(name)) ? this.locate(String(name)) : resolve(dirname(file), String(name));
      try {
        return this.#withIncludes(path, depth + 1);
      } catch (error) {
        throw new Refusal(`It includes ${this.nameOf(path)}. ${reasonOf(error)}`);
      }
    };
    const expand = (value: unknown): unknown => {
      if (!isRecord(value)) return Array.isArray(value) ? value.map(expand) : value;
      const { $include = [], ...rest } = value;
      const own = Object.entries(rest).map(([key, each]) => [key, expand(each)]);
      const parts = [$include].flat().map(included);
      return [...parts, ...(own.length > 0 ? [Object.fromEntries(own)] : [])].reduce(merged, {});
    };
    return expand(parseJson5(this.read(file)));
  }

  /** Last of all. A folder of which nothing was opened is one line. */
  leaveUnopened(folder = this.folder): void {
    const opened = [...this.#opened];
    for (const path of this.#opened.has(folder) ? [] : this.list("file", folder)) {
      if (this.#opened.has(path)) continue;
      if (opened.some((each) => each.startsWith(path + sep))) this.leaveUnopened(path);
      else this.leave("file", this.nameOf(path), "picofleet does not read it.");
    }
  }

  leaveUntaken(config: Fields): void {
    const untaken = config.untaken();
    const limits = untaken.filter((path) => RESTRICTION.test(path));
    if (limits.length > 0) {
      this.leave("setting", limits.join(", "), "What these restricted is now up to picofleet's roles and sandbox.");
    }
    const paths = untaken.filter((path) => !limits.includes(path));
    if (paths.length === 0) return;
    this.leave(
      "setting",
      paths.join(", "),
      "picofleet has no such setting, its own works differently, or the value cannot be read.",
    );
  }
}
