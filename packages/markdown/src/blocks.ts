import type { Token } from "markdown-it";
import { isBlank } from "./cut.ts";
import { BOLD, type Document, type Run } from "./document.ts";
import { inlineRuns } from "./inline.ts";
import { Page } from "./page.ts";
import { isTooDeep, parse } from "./parser.ts";
import { writeTable } from "./table.ts";

/** Matches wherever Markdown might mean something. Text without a match needs no parser. */
const SYNTAX = /[\\`*_~[<&|\0\r\t]|^(?:[ #>+=:-]|\d+[.)])| $|\n\n\n/m;
const LANGUAGE = /^[\w+#.-]{1,32}(?=\s|$)/;
const TASK = /^\[([ xX])\] /;

/** Lays Markdown out for a chat. What is too deep or too intricate, or would show nothing, is laid out as its source. */
export function layOut(markdown: string): Document {
  const source = markdown.toWellFormed().replace(/^\uFEFF/, "");
  const verbatim = [{ text: source, styles: [] }];
  if (!SYNTAX.test(source)) return verbatim;
  const tokens = parse(source);
  if (!tokens || isTooDeep(tokens)) return verbatim;
  const runs = layOutBlocks(tokens, source);
  return runs.every((run) => run.standIn || isBlank(run.text)) ? verbatim : runs;
}

function layOutBlocks(tokens: readonly Token[], source: string): Run[] {
  const page = new Page();
  const lists: { start: number; count: number }[] = [];
  let lines: string[] | undefined;
  let usedLabels: Set<unknown> | undefined;
  const sourceLines = (token: Token): string[] => {
    lines ??= source.split(/\r\n?|\n/);
    return token.map ? lines.slice(...token.map) : [];
  };

  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    switch (token.type) {
      case "inline":
        page.prose(inlineRuns(token.children ?? [], tokens[index - 1]?.type === "heading_open" ? [BOLD] : []));
        break;
      case "paragraph_close":
        if (!token.hidden) page.space();
        break;
      case "fence":
      case "code_block":
        writeCode(page, token);
        break;
      case "hr":
        page.prose([{ text: "———", styles: [] }]);
        break;
      case "blockquote_open":
        page.openQuote();
        break;
      case "bullet_list_open":
      case "ordered_list_open":
        lists.push({ start: Number(token.attrGet("start") ?? 1), count: 0 });
        break;
      case "bullet_list_close":
      case "ordered_list_close":
        lists.pop();
        break;
      case "list_item_open":
        page.openItem(bulletOf(token, lists, takeCheckbox(tokens[index + 2])));
        break;
      case "blockquote_close":
      case "list_item_close":
        page.close();
        break;
      case "table_open": {
        const start = index;
        while (tokens[index]?.type !== "table_close") index++;
        writeTable(page, tokens.slice(start, index), sourceLines);
        page.space();
        break;
      }
      // A definition that no link uses is usually a list of sources, meant to be read.
      case "reference_definition":
        usedLabels ??= labelsUsedIn(tokens, new Set());
        if (!usedLabels.delete(token.meta?.label)) page.prose([{ text: sourceLines(token).join("\n"), styles: [] }]);
        if (tokens[index + 1]?.type === token.type) continue;
    }
    if (lists.length === 0 && token.nesting !== 1) page.space();
  }
  return page.runs;
}

function writeCode(page: Page, token: Token): void {
  const info = token.info.trim();
  const language = LANGUAGE.exec(info)?.[0] ?? "";
  const caption = info.slice(language.length).trim();
  if (caption) page.prose([{ text: info, styles: [] }]);
  if (!isBlank(token.content)) page.code(token.content.trimEnd(), language);
}

/** Numbers stay as written, except in a list that gives every item the same one. */
function bulletOf(item: Token, lists: { start: number; count: number }[], checkbox: string): string {
  const list = lists.at(-1);
  if (!list || !item.info) return checkbox || (lists.length % 2 === 1 ? "• " : "◦ ");
  const position = list.start + list.count++;
  return `${Number(item.info) === list.start ? position : item.info}${item.markup} ${checkbox}`;
}

/** Removes a task's `[ ]` or `[x]` from an item's first paragraph and returns the box that shows it. */
function takeCheckbox(inline: Token | undefined): string {
  const first = inline?.children?.[0];
  const task = TASK.exec(inline?.content ?? "");
  if (!task || first?.type !== "text" || !first.content.startsWith(task[0])) return "";
  first.content = first.content.slice(task[0].length);
  return task[1] === " " ? "☐ " : "☑ ";
}

function labelsUsedIn(tokens: readonly Token[], labels: Set<unknown>): Set<unknown> {
  for (const token of tokens) {
    if (token.type === "link_open" || token.type === "image") labels.add(token.meta?.label);
    if (token.children) labelsUsedIn(token.children, labels);
  }
  return labels;
}
