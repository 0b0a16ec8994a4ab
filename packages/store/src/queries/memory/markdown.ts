// Memory as Markdown. It is read by lines: a full parser takes seconds over a long list, and would lose the spelling.
import { clip } from "@picofleet/protocol";
import { MAX_MEMORY_LENGTH } from "./changes.ts";
import { type Draft, linesOf, tidy, USER_FILE } from "./rows.ts";

const HEADINGS = { user: USER_FILE, fact: "Facts", learned: "Learned from conversation" };
const MAX_CONTEXT_LENGTH = 200;
const DATE = /(?<!\d)(\d{4})[-/._年]?(\d\d|(?<!\d)\d)[-/._月]?(\d\d|(?<!\d)\d)(?!\d)日?/;
const BULLET = /^( *)(?:[-*+•]|\d{1,9}[.)])(?: +|\t|$)/;
const FENCE = /^ {0,3}(```|~~~)/;
const RULE = /^ {0,3}(?:([-*_=])\1{2,}|\*(?: \*){2,})$/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[-:| ]+$/;

type Block = { level: number; title: string } | { text: string };

export function toMarkdown(memories: Draft[]): string {
  const rank = ({ kind, day }: Draft): string => day ?? ` ${Object.keys(HEADINGS).indexOf(kind)}`;
  const sorted = memories.toSorted((a, b) => Number(rank(a) > rank(b)) - Number(rank(a) < rank(b)));
  const sections = Map.groupBy(sorted, ({ kind, day }) => (kind === "note" ? day : HEADINGS[kind]));
  const written = ({ kind, text }: Draft): string =>
    kind === "user" ? text.replace(/^/gm, "> ").replace(/ $/gm, "") : `- ${text.replace(/\n(?!\n)/g, "\n  ")}`;
  const parts = [...sections].map(([title, drafts]) => `## ${title}\n\n${drafts.map(written).join("\n")}\n`);
  return ["# Memory\n", ...parts].join("\n");
}

/**
 * Each list item with all that is nested in it, paragraph or table row is one memory, and begins with the headings
 * that it stands under. Under a date, or in a file that is named for one, it is a note of that day.
 */
export function fromMarkdown(markdown: string, fileName = ""): Draft[] {
  const whole = tidy(markdown);
  if (fileName.toLowerCase() === USER_FILE.toLowerCase())
    return whole ? [{ kind: "user", day: null, text: whole }] : [];
  const all = linesOf(markdown.replace(/^\ufeff/, ""));
  const lines = all.slice(all.findIndex(Boolean));
  const hasFrontMatter = lines[0] === "---" && /^[\w-]+:/.test(lines[1] ?? "");
  const drafts: Draft[] = [];
  let path: { level: number; context: string; kind?: Draft["kind"]; day?: string }[] = [];
  let isFirst = true;
  for (const block of blocksOf(lines.slice(hasFrontMatter ? lines.indexOf("---", 1) + 1 : 0))) {
    if ("title" in block) {
      const { level, title } = block;
      const kind = (["user", "fact", "learned"] as const).find(
        (each) => HEADINGS[each].toLowerCase() === title.toLowerCase(),
      );
      const day = dayIn(title);
      // A file's title says only that it is memory.
      const rest = kind || (isFirst && level === 1) ? "" : day ? title.replace(DATE, "") : title;
      const context = clip(rest, MAX_CONTEXT_LENGTH)
        .replace(/^[\s:–—-]+|\(\)|[\s:–—-]+$/g, "")
        .trim();
      path = [...path.filter((above) => above.level < level), { level, context, kind, day }];
      isFirst = false;
      continue;
    }
    const named = path.findLast(({ kind }) => kind)?.kind;
    if (named === "user") {
      const text = tidy(block.text.replace(/^> ?/gm, ""));
      if (text) drafts.push({ kind: "user", day: null, text });
      continue;
    }
    const day = path.findLast((heading) => heading.day)?.day ?? (named ? undefined : dayIn(fileName)) ?? null;
    const lead = clip(path.flatMap(({ context }) => context || []).join(" > "), MAX_CONTEXT_LENGTH);
    const prefix = lead && `${lead}: `;
    for (const piece of piecesOf(tidy(block.text), MAX_MEMORY_LENGTH - prefix.length)) {
      drafts.push({ kind: day ? "note" : (named ?? "fact"), day, text: prefix + piece });
    }
  }
  return drafts;
}

/** Only a date that starts with its year, since 01/02/2026 can be two days. */
export function dayIn(text: string): string | undefined {
  const [, year, month = "", day = ""] = DATE.exec(text) ?? [];
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  return /^(19|20)/.test(date) && new Date(date).toJSON()?.startsWith(date) ? date : undefined;
}

function* blocksOf(lines: string[]): Generator<Block> {
  for (let at = 0; at < lines.length; ) {
    const line = lines[at] ?? "";
    const next = lines[at + 1] ?? "";
    /** Takes this line, and the following for as long as they belong to it. */
    const take = (belongs: (other: string, before: string) => boolean): string[] => {
      const start = at++;
      while (at < lines.length && belongs(lines[at] ?? "", lines[at - 1] ?? "")) at++;
      return lines.slice(start, at);
    };
    const heading = /^ {0,3}(#{1,6})[ \t](.*)/.exec(line);
    const bullet = BULLET.exec(line);
    const fence = FENCE.exec(line)?.[1];
    if (!line || RULE.test(line)) at++;
    else if (heading) {
      yield { level: heading[1]?.length ?? 1, title: (heading[2] ?? "").replace(/ #+$|\*\*/g, "").trim() };
      at++;
    } else if (bullet) {
      const inner = new RegExp(`^(?: {${(bullet[1]?.length ?? 0) + 2}}|\\t)`);
      const taken = take((other, before) => !other || inner.test(other) || (before !== "" && !startsBlock(other)));
      const indent = new RegExp(`^(?: {1,${bullet[0].length}}|\\t)`);
      yield {
        text: [line.slice(bullet[0].length), ...taken.slice(1).map((each) => each.replace(indent, ""))].join("\n"),
      };
    } else if (fence) {
      const opened = at + 1;
      yield { text: take((_, before) => at === opened || !before.trimStart().startsWith(fence)).join("\n") };
    } else if (line.trimStart().startsWith("<!--")) {
      const comment = take((_, before) => !before.includes("-->")).join("\n");
      yield { text: comment.slice(comment.includes("-->") ? comment.indexOf("-->") + 3 : 0) };
    } else if (line.includes("|") && TABLE_RULE.test(next)) {
      const [names = [], , ...rows] = take((other) => other.includes("|")).map(cellsOf);
      for (const row of rows)
        yield { text: row.flatMap((cell, column) => (cell ? `${names[column] ?? ""}: ${cell}` : [])).join("; ") };
    } else if (/^(={3,}|-{3,})$/.test(next) && !line.startsWith(">") && !/[.。]$/.test(line)) {
      yield { level: next.startsWith("=") ? 1 : 2, title: line.trim() };
      at += 2;
    } else yield { text: take((other) => other !== "" && !startsBlock(other)).join("\n") };
  }
}

function startsBlock(line: string): boolean {
  return BULLET.test(line) || FENCE.test(line) || RULE.test(line) || /^ {0,3}(#{1,6}[ \t]|<!--|\|)/.test(line);
}

function cellsOf(row: string): string[] {
  const cells = row
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/);
  return cells.map((cell) => cell.trim());
}

/** Cuts at a line's end, a sentence's or a word's, where the second half of a piece has one. */
function* piecesOf(text: string, most: number): Generator<string> {
  for (let rest = text; rest; ) {
    const start = clip(rest, most);
    const cuts = start === rest ? [] : ["\n", ". ", "。", " "].map((mark) => start.lastIndexOf(mark) + 1);
    const end = cuts.find((cut) => cut > most / 2) ?? start.length;
    const piece = tidy(rest.slice(0, end));
    if (piece) yield piece;
    rest = rest.slice(end).trimStart();
  }
}
