import { lstatSync } from "node:fs";
import { basename, join } from "node:path";
import { type Draft, fromMarkdown } from "@picofleet/store/memory";
import type { OldAgent, OldMemory } from "../plan.ts";
import { parseLine } from "./lines.ts";
import type { Source } from "./source.ts";

const MAX_DEPTH = 4;
/** What the gateways' templates hold until somebody writes in them. */
const PLACEHOLDER =
  /: \((Important|User pref|Information|Things to)[^()]*\)$|^\*?This file (stores important|is automatically)/;
/** How OpenClaw heads the end of a conversation, which it saves among the notes when that is reset. */
const TRANSCRIPT = /^- \*\*Session Key\*\*:/m;
const DIGESTS = /^history\.(md|jsonl)$/i;

/** `MEMORY.md`, and all under `memory/`. */
export function readMemories(source: Source, { name: agent, workspace }: OldAgent): OldMemory[] {
  function filesIn(folder: string, depth: number): string[] {
    return source.list("memory", folder).flatMap((path) => {
      if (basename(path).startsWith(".")) return [];
      return depth < MAX_DEPTH && lstatSync(path).isDirectory() ? filesIn(path, depth + 1) : path;
    });
  }
  const atRoot = source.list("memory", workspace).filter((path) => /^memory\.md$/i.test(basename(path)));
  const own: Draft[][] = [];
  const mixed: OldMemory[] = [];
  for (const path of [...atRoot, ...filesIn(join(workspace, "memory"), 1)]) {
    const name = basename(path);
    if (source.gateway === "nanobot" && DIGESTS.test(name)) {
      const drafts = digestsIn(source.text("memory", path) ?? "", name);
      mixed.push({ agent, what: source.nameOf(path), drafts, isMixed: true });
    } else if (/\.(md|markdown|txt)$/i.test(name)) {
      // A note that happens to be called USER.md is not the profile.
      const text = source.text("memory", path) ?? "";
      const drafts = fromMarkdown(text, name.replace(/^user\./i, ""));
      if (TRANSCRIPT.test(text)) mixed.push({ agent, what: source.nameOf(path), drafts, isMixed: true });
      else own.push(drafts);
    } else source.leave("memory", source.nameOf(path), "It is not Markdown.");
  }
  const drafts = own.flat().filter(({ text }) => !PLACEHOLDER.test(text));
  return [{ agent, what: source.nameOf(workspace), drafts }, ...mixed].filter((each) => each.drafts.length > 0);
}

/** nanobot's summaries of what fell out of its conversations: lines of JSON, or paragraphs that begin with a time. */
function digestsIn(text: string, name: string): Draft[] {
  const dated = /\.md$/i.test(name)
    ? text.split(/\n\s*\n/).map((content) => ({ timestamp: content.slice(0, 12), content }))
    : text.split("\n").map(parseLine);
  return dated.flatMap((entry) =>
    typeof entry?.content === "string" ? fromMarkdown(entry.content, String(entry.timestamp)) : [],
  );
}
