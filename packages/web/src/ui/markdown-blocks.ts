import MarkdownIt, { type Token } from "markdown-it";

/** One paragraph, list, table or the like. */
export interface Block {
  line: number;
  /** With whatever else decides how it looks, so that equal sources look alike. */
  source: string;
  tokens: Token[];
}

// A chat's line breaks are meant. File names such as "setup.py" look like hosts, so a bare link needs its scheme.
const parser = new MarkdownIt({ html: false, breaks: true, linkify: true, maxNesting: 40 });
parser.linkify.set({ fuzzyLink: false });
parser.validateLink = (url) => /^(https?:\/\/|mailto:)/i.test(url);

export function parseBlocks(text: string): Block[] {
  const lines = text.split(/\r\n?|\n/);
  const found: { references?: Record<string, { href: string; title: string }> } = {};
  const tokens = parser.parse(text, found);
  const references = Object.keys(found.references ?? {}).length;
  const blocks: Block[] = [];
  for (const token of tokens) {
    if (token.level === 0 && token.map) {
      blocks.push({ line: token.map[0], source: [references, ...lines.slice(...token.map)].join("\n"), tokens: [] });
    }
    blocks.at(-1)?.tokens.push(token);
  }
  return blocks;
}
