import spec from "commonmark-spec";
import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { render, texts } from "./checks.test-support.ts";

const DIALECTS = ["commonmark", "discord", "slack", "whatsapp", "html", "irc"] as const;
const reader = new MarkdownIt({ html: true });
const withoutEntities = new MarkdownIt({ html: true }).disable("entity");

/** What a CommonMark reader shows. It throws at HTML, an image or a heading. */
function readMarkdown(tokens): string {
  return tokens
    .map(({ type, children, content, info }) => {
      if (/^(html|image|heading|table|hr|code_block)/.test(type)) throw new Error(`It has ${type}`);
      if (type === "list_item_open" && info) return `${info}.`;
      return children ? readMarkdown(children) : content;
    })
    .join("");
}

function readTagged(text: string, pieces: RegExp): string {
  const open = [];
  const shown = text.replace(pieces, (_, closing, tag) => {
    if (closing) expect(open.pop(), text).toBe(tag);
    else if (tag && tag !== "br") open.push(tag);
    return "";
  });
  expect(open, text).toEqual([]);
  expect(shown, text).not.toMatch(/<|&(?!(amp|lt|gt);)/);
  return reader.utils.unescapeAll(shown.replaceAll("\\", "\\\\"));
}

const READERS = {
  commonmark: (text) => readMarkdown(reader.parse(text, {})),
  discord: (text) => readMarkdown(withoutEntities.parse(text, {})),
  slack: (text) => readTagged(text, /()()(?:<https?:[^|<>\s]+\||>)/gi),
  whatsapp: (text) => text,
  html: (text) =>
    readTagged(text, /<(\/?)(b|i|del|code|pre|a|blockquote|br)(?: (?:href="https?:|class="language-)[^"<>]+")?>/gi),
  irc(text) {
    expect(text.replaceAll("\x02", "").replaceAll("\x1d", "")).not.toMatch(/[^\P{Cc}\n\t]/u);
    return text;
  },
};

/** The letters of each chunk's plain form have to show in its markup, in order. A link's target may be behind its label. */
function expectWhole(source: string, options): void {
  for (const { text, plain } of render(source, options)) {
    const wanted = [...plain.replace(/\(https?:\S*/gi, "").replace(/\P{L}/gu, "")];
    const found = [...READERS[options.markup](text)].reduce((count, next) => count + Number(next === wanted[count]), 0);
    expect(found, JSON.stringify({ source, text })).toBe(wanted.length);
  }
}

describe.each(DIALECTS)("%s", (markup) => {
  it("carries every example of the CommonMark specification, validly, whole and within the limit", () => {
    for (const example of spec.tests) {
      const source = example.markdown.replaceAll("→", "\t");
      expect(render(source, { markup }).length, source).toBeGreaterThan(0);
      expectWhole(source, { markup, maxLength: 2000 });
      expectWhole(source.repeat(4), { markup, maxLength: 96, lengthUnit: "bytes" });
    }
  });

  it("does the same for any mix of syntax", async () => {
    const piece = fc.constantFrom(
      ...'*_`[]()<>&|#\\!~" \n甲乙a1.。😀',
      ...["**", "~~", "\n\n", "\n> ", "\n- ", "\n1. ", "\n    ", "\n```\n", "](https://a.example/a_b)", "<b>", "&amp;"],
    );
    const source = fc.array(piece, { maxLength: 100, size: "max" }).map((pieces) => pieces.join(""));
    await fc.assert(
      fc.property(source, fc.integer({ min: 64, max: 200 }), (text, maxLength) =>
        expectWhole(text, { markup, maxLength }),
      ),
      { seed: 20_270_102, numRuns: 400 },
    );
  });
});

it("shows a CommonMark reader no stray mark or backslash, whatever is beside a style", () => {
  const squeezed = (text) => text.replace(/[\s~>\d.)]/g, "");
  for (const { markdown } of spec.tests.filter((example) => !/https?:/i.test(example.markdown))) {
    for (const { text, plain } of render(markdown, { markup: "commonmark" })) {
      expect(squeezed(READERS.commonmark(text)), markdown).toBe(squeezed(plain));
    }
  }
});

it.each([
  ["commonmark", "> q\n\n***x*** [w](https://example.com/A_%28b%29) ~~no~~ `a<b`"],
  ["discord", "> q\n\n***x*** [w](<https://example.com/A_%28b%29>) ~~no~~ `a<b`"],
  ["slack", "> q\n\n*_x_* <https://example.com/A_(b)|w> ~no~ `a&lt;b`"],
  ["whatsapp", "> q\n\n*_x_* w (https://example.com/A_(b)) ~no~ `a<b`"],
  ["irc", "> q\n\x02\x1dx\x1d\x02 w (https://example.com/A_(b)) ~~no~~ a<b"],
  [
    "html",
    '<blockquote>q</blockquote><br><br><b><i>x</i></b> <a href="https://example.com/A_(b)">w</a> <del>no</del> <code>a&lt;b</code>',
  ],
])("spells styles as %s does", (markup, expected) => {
  expect(texts("> q\n\n***x*** [w](https://example.com/A_(b)) ~~no~~ `a<b`", { markup })).toEqual([expected]);
});

it("writes no table syntax, of which a card takes only a few", () => {
  const [text] = texts("|a|b|\n|-|-|\n|1|2|\n\n".repeat(6), { markup: "commonmark" });
  expect(reader.parse(text, {}).map(({ type }) => type)).toEqual(Array(6).fill("fence"));
});

it("keeps bold next to Chinese punctuation", () => {
  expect(texts("请看**结论**：\n\n# 注意：\n\n先**这样**做", { markup: "commonmark" })).toEqual([
    "请看**结论**：\n\n**注意：**\n\n先**这样**做",
  ]);
});

it("lets no model alert a room, or have a platform fetch an image", () => {
  const source = "<!channel> <at id=all></at> ![a](https://a.example/secret) \\![b](https://a.example/c)";
  expect(texts(source, { markup: "slack" })[0]).toMatch(/^&lt;!channel&gt; &lt;at/);
  expect(texts(source, { markup: "commonmark" })).toEqual([
    "&lt;!channel> &lt;at id=all>&lt;/at> [a](https://a.example/secret) \\![b](https://a.example/c)",
  ]);
});

it("leaves a bare address on Discord as it is", () => {
  expect(texts("see https://a.example/__init__.py", { markup: "discord" })).toEqual([
    "see https://a.example/__init__.py",
  ]);
});

it("lets no model alert a room from inside code, and leaves other code as it is", () => {
  const source = "`<@all>` `<b>`\n\n```\n<at id=all></at> <qqbot-at-everyone /> <atom>\n```";
  expect(texts(source, { markup: "commonmark" })).toEqual([
    "`<\u200b@all>` `<b>`\n\n```\n<\u200bat id=all></at> <\u200bqqbot-at-everyone /> <atom>\n```",
  ]);
});
