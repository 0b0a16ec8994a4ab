import { findCut, isBlank, type Limit, lengthOf, reach, skipGap } from "./cut.ts";
import { parse } from "./parser.ts";

/** A fenced code block, by offsets in the source. Its code lies between `codeStart` and `codeEnd`. */
interface Fence {
  start: number;
  codeStart: number;
  codeEnd: number;
  end: number;
  /** The quote marks and indent that start its lines. */
  indent: string;
  opener: string;
  closer: string;
}

/** Splits Markdown as it was written, closing a code fence that a cut falls in and opening it again after. */
export function splitSource(source: string, limit: Limit): string[] {
  if (reach(source, 0, limit) === source.length) return [source];
  const fences = findFences(source, limit);
  const reserve = fences.reduce((most, { closer }) => Math.max(most, closer.length), 0);
  const parts: string[] = [];
  let next = 0;
  let opener = "";
  for (let start = 0; start < source.length; ) {
    while ((fences[next]?.end ?? Infinity) <= start) next++;
    const entered = fences[next];
    // Taking the first line of a fence as given keeps a cut from leaving an empty block behind.
    if (entered && entered.start <= start && start < entered.codeStart) {
      opener = `${source.slice(start, entered.codeStart).trimEnd()}\n`;
      start = entered.codeStart;
    }
    const maxLength = limit.maxLength - lengthOf(opener, limit.lengthUnit) - reserve;
    let cut = findCut(source, start, reach(source, start, { ...limit, maxLength }));
    while ((fences[next]?.end ?? Infinity) <= cut) next++;
    let fence = fences[next];
    if (fence && cut <= fence.codeStart) {
      cut = Math.min(cut, fence.start);
      fence = undefined;
    }
    if (fence) cut = Math.max(start, Math.min(cut, fence.codeEnd));
    const body = source.slice(start, cut).trimEnd();
    if (!isBlank(body)) parts.push(opener + body + (fence?.closer ?? ""));
    start = skipGap(source, cut);
    opener = "";
    if (fence && start >= fence.codeEnd) start = Math.max(start, skipGap(source, fence.end));
    else if (fence) opener = fence.opener + (/[\r\n]/.test(source.charAt(start - 1)) ? "" : fence.indent);
  }
  return parts;
}

/** Leaves out a fence whose own lines would take up much of every message. */
function findFences(source: string, limit: Limit): Fence[] {
  const lineStarts = [0, ...Array.from(source.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  const startOf = (line: number): number => lineStarts[line] ?? source.length;
  const endOf = (line: number): number =>
    startOf(line) + source.slice(startOf(line), startOf(line + 1)).trimEnd().length;
  return (parse(source) ?? []).flatMap(({ type, map, markup, content }) => {
    if (type !== "fence" || !map || !content) return [];
    const [first, after] = map;
    const line = source.slice(startOf(first), endOf(first));
    const indent = line.slice(0, line.indexOf(markup)).replace(/[^>\t]/g, " ");
    const opener = `${indent}${line.slice(indent.length)}\n`;
    const closer = `\n${indent}${markup}`;
    if (lengthOf(opener + indent + closer, limit.lengthUnit) > limit.maxLength / 2) return [];
    const codeLines = content.replace(/\n$/, "").split("\n").length;
    const [codeStart, codeEnd] = [startOf(first + 1), endOf(first + codeLines)];
    return [{ start: startOf(first), codeStart, codeEnd, end: endOf(after - 1), indent, opener, closer }];
  });
}
