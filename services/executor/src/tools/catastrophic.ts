// A courtesy, not a defence: the sandbox is what protects the host. So the list is short, it looks only at
// what a command plainly says, and whatever it cannot make out is allowed.
import { posix } from "node:path";
import { type Command, parse, type SyntaxNode } from "unbash";

const WIPE = "wipe the root of the file system";
const FORMAT = "format or overwrite a disk";
const FORK_BOMB = "start processes without end";

const MAX_NESTED_SHELLS = 3;
/** About five substitutions. Each one deeper has the parser read the rest of the text again. */
const MAX_TREE_DEPTH = 40;
const SHELLS = /^(ba|da|z|k)?sh$/;
/** Programs that run their arguments as a command. */
const WRAPPERS = new Set(["sudo", "doas", "env", "exec", "command", "nohup", "nice", "timeout", "busybox"]);
/** A wrapper's own options, variables and durations. */
const WRAPPER_ARGUMENT = /^-|^\w+=|^\d/;

/** A program's name, its arguments, and the files that its output is redirected to. */
type Rule = (program: string, args: string[], outputs: string[]) => string | undefined;

function unixRule(disk: RegExp, formatters: RegExp): Rule {
  return (program, args, outputs) => {
    const isRoot = (arg: string): boolean => /^\/(\*\/?)?$/.test(posix.normalize(arg));
    const recursive = args.some((arg) => /^(-[a-qs-z]*r[a-z]*|--recursive)$/i.test(arg));
    if (program === "rm" && recursive && args.some(isRoot)) return WIPE;
    if (program === "find" && args.length === 2 && isRoot(args[0] ?? "") && args[1] === "-delete") return WIPE;
    const written = [
      ...outputs,
      ...(formatters.test(program) ? args : []),
      ...(program === "dd" ? args.filter((arg) => arg.startsWith("of=")).map((arg) => arg.slice(3)) : []),
    ];
    return written.some((path) => disk.test(path)) ? FORMAT : undefined;
  };
}

const linux = unixRule(
  /^\/dev\/((s|h|v|xv)d[a-z]|nvme\d|mmcblk\d|md\d|dm-\d|mapper\/|disk\/)/,
  /^(mkfs(\..+)?|mke2fs|mkswap|blkdiscard|shred)$/,
);

const darwinDevices = unixRule(/^\/dev\/r?disk\d/, /^newfs_.+$/);
const DISKUTIL_ERASES = /^(erase(disk|volume)|zerodisk|randomdisk|secureerase|partitiondisk|reformat)$/i;
const darwin: Rule = (program, args, outputs) =>
  program === "diskutil" && DISKUTIL_ERASES.test(args[0] ?? "") ? FORMAT : darwinDevices(program, args, outputs);

const win32: Rule = (program, args) => {
  const name = program.replace(/\.(exe|com)$/, "");
  if (name === "format-volume" || name === "clear-disk") return FORMAT;
  if (name === "format" && args.some((arg) => /^[a-z]:\/?$/.test(arg))) return FORMAT;
  const removes = /^(rd|rmdir|del|erase|remove-item|ri|rm)$/.test(name);
  const recursive = args.some((arg) => /^(\/s|-r|-recurse)$/.test(arg));
  return removes && recursive && args.some((arg) => /^([a-z]:)?\/(\*(\.\*)?)?$/.test(arg)) ? WIPE : undefined;
};

/** What the command would do, if it is plainly catastrophic on `platform`. */
export function catastropheIn(command: string, platform: NodeJS.Platform): string | undefined {
  // Windows ignores case, and its backslash separates folders instead of escaping.
  if (platform === "win32") return inScript(command.toLowerCase().replaceAll("\\", "/"), win32, 0);
  return inScript(command, platform === "darwin" ? darwin : linux, 0);
}

function inScript(script: string, rule: Rule, depth: number): string | undefined {
  for (const node of nodesIn(parse(script))) {
    if (node.type === "Function" && pipesIntoItself(node.name.value, node.body)) return FORK_BOMB;
    const harm = node.type === "Command" ? inCommand(node, rule, depth) : undefined;
    if (harm) return harm;
  }
  return undefined;
}

function inCommand(command: Command, rule: Rule, depth: number): string | undefined {
  const words = [command.name?.value ?? "", ...command.args.map((arg) => (arg.type === "Word" ? arg.value : arg.text))];
  const start = words.findIndex((word) => !WRAPPERS.has(posix.basename(word)) && !WRAPPER_ARGUMENT.test(word));
  const [path = "", ...args] = start < 0 ? [] : words.slice(start);
  const program = posix.basename(path);
  const scriptFlag = SHELLS.test(program) ? args.findIndex((arg) => /^-[a-z]*c$/.test(arg)) : -1;
  if (scriptFlag >= 0 && depth < MAX_NESTED_SHELLS) return inScript(args[scriptFlag + 1] ?? "", rule, depth + 1);
  const outputs = command.redirects.flatMap((redirect) =>
    redirect.type === "Redirect" && redirect.operator.includes(">") ? [redirect.target?.value ?? ""] : [],
  );
  return rule(program, args, outputs);
}

/** Only a body that does nothing else: a recursive function with a way out is ordinary. */
function pipesIntoItself(name: string, body: SyntaxNode): boolean {
  if (body.type !== "BraceGroup" && body.type !== "Subshell") return false;
  const first = body.body.commands[0]?.command;
  if (first?.type !== "Pipeline") return false;
  return first.commands.filter((part) => part.type === "Command" && part.name?.value === name).length > 1;
}

/** The parser works out a word's parts, which hold its substitutions, only when `toJSON` asks. */
function* nodesIn(value: unknown, depth = 0): Generator<SyntaxNode> {
  if (typeof value !== "object" || value === null || depth > MAX_TREE_DEPTH) return;
  if ("type" in value) yield value as SyntaxNode;
  const fields = "toJSON" in value && typeof value.toJSON === "function" ? value.toJSON() : value;
  for (const field of Object.values(fields)) yield* nodesIn(field, depth + 1);
}
