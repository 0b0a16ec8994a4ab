import { describe, expect, it } from "vitest";
import { render, texts } from "./checks.test-support.ts";

const small = { maxLength: 64 };
const words = (count) => "word ".repeat(count).trim();
const count = (text, part) => text.split(part).length - 1;

describe("where a reply is cut", () => {
  it.each([
    ["a paragraph end before a line end", words(6), "\n\n", `one\n${words(9)}`],
    ["a line end before a sentence end", words(6), "\n", `One. ${words(9)}`],
    ["a sentence end before a word end", `${words(6)}.`, " ", words(9)],
    ["a word end", words(13), " ", words(3)],
    ["a Chinese sentence end", `${"字".repeat(40)}。”`, "", `好，${"字".repeat(40)}`],
    ["an early word end, to keep a long word whole", "see", " ", "x".repeat(63)],
  ])("is %s", (_, first, gap, second) => {
    expect(texts(first + gap + second, small)).toEqual([first, second]);
  });

  it("is not a paragraph end that leaves a message nearly empty", () => {
    expect(texts(`Hi\n\n${words(20)}`, small)).toEqual([`Hi\n\n${words(12)}`, words(8)]);
  });

  it("is not between a link and its target", () => {
    const chunks = render(`${words(10)} [label](https://a.example/page)`, small);
    expect(chunks.map(({ plain }) => plain)).toEqual([words(10), "label (https://a.example/page)"]);
  });

  it.each([
    ["utf16", 32],
    ["codepoints", 64],
    ["bytes", 16],
  ] as const)("is at the limit in %s", (lengthUnit, fitting) => {
    expect(texts("😀".repeat(fitting + 1), { ...small, lengthUnit })).toEqual(["😀".repeat(fitting), "😀"]);
  });

  it("is inside a grapheme only if that alone is too long", () => {
    const grapheme = `e${"\u{1d167}".repeat(50)}`;
    const chunks = texts(`ab${grapheme}`, small);
    expect(chunks).toHaveLength(3);
    expect(chunks[0]).toBe("ab");
    expect(chunks.slice(1).join("")).toBe(grapheme);
  });
});

describe("Telegram HTML", () => {
  it("reopens a code block, keeping every line and its indent", () => {
    const lines = Array.from({ length: 300 }, (_, index) => `  if (a < ${index} && b) c();`);
    const chunks = render(`\`\`\`js\n${lines.join("\n")}\n\`\`\``);
    expect(chunks).toHaveLength(2);
    for (const { text } of chunks) expect(text).toMatch(/^<pre><code class="language-js">.*<\/code><\/pre>$/s);
    expect(chunks.flatMap(({ visible }) => visible.split("\n"))).toEqual(lines);
  });

  it("reopens quotes and styles", () => {
    expect(texts(`> **${words(20)}**`, small)).toEqual(
      [12, 8].map((length) => `<blockquote><b>${words(length)}</b></blockquote>`),
    );
  });

  it("counts the visible text, not the markup", () => {
    expect(texts(`**${"x&".repeat(2047)}xx**`)).toHaveLength(1);
  });

  it("spreads many entities over messages", () => {
    const chunks = texts("**b** ".repeat(250));
    expect(chunks).toHaveLength(3);
    expect(count(chunks.join(""), "<b>b</b>")).toBe(250);
  });

  it("keeps the raw size in bounds", () => {
    const chunks = render("&".repeat(20_000), { maxLength: 20_000 });
    expect(chunks.map(({ visible }) => visible).join("")).toBe("&".repeat(20_000));
  });
});

describe("Markdown", () => {
  const markdown = { ...small, markup: "markdown" } as const;
  const code = (lines, indent = "") => `${indent}let a = 1;\n`.repeat(lines);

  it("comes back as written if it fits, even unfinished", () => {
    const source = "\n * **a  \r\n\t```js\nb\n\n";
    expect(render(source, markdown)).toMatchObject([{ text: source, plain: source }]);
  });

  it.each([
    ["backticks", "```js\n", "```", "", 8, 5],
    ["longer tildes", "~~~~\n", "~~~~", "", 8, 5],
    ["a quote", "> ```\n", "> ```", "> ", 8, 4],
  ])("reopens a fence of %s", (_, opener, closer, indent, lines, fitting) => {
    const block = (length) => opener + code(length, indent) + closer;
    expect(texts(block(lines), markdown)).toEqual([block(fitting), block(lines - fitting)]);
  });

  it("leaves no empty block on either side of a cut", () => {
    const line = "x".repeat(55);
    expect(texts(`${words(10)}\n\`\`\`\n${line}${line}\n\`\`\`\nend`, markdown)).toEqual([
      words(10),
      `\`\`\`\n${line}x\n\`\`\``,
      `\`\`\`\n${line.slice(1)}\n\`\`\``,
      "end",
    ]);
  });
});

// A quadratic step would take these far past the test's time limit.
describe.each(["telegram-html", "markdown"] as const)("extreme replies as %s", (markup) => {
  const size = 60_000;
  it.each([
    ["deep quotes", `${">".repeat(size)} x`],
    ["deep lists", `${"- ".repeat(size)}x`],
    ["deep emphasis", `${"*".repeat(size)}x${"*".repeat(size)}`],
    ["open emphasis", "*x _x ".repeat(size / 4)],
    ["brackets", `${"[".repeat(size)}x${"]".repeat(size)}`],
    ["open links", "[x](".repeat(size / 4)],
    ["deep images", `${"![".repeat(size / 6)}x${"](a)".repeat(size / 6)}`],
    ["one word", "x\u0301".repeat(size)],
    ["spaces", `x${" ".repeat(size)}x`],
    ["a list that never ends", "- x\n".repeat(size)],
    ["a long heading over many rows", `|${"h".repeat(size / 2)}|\n|-|\n${"|x|\n".repeat(size / 8)}`],
  ])("keep the text of %s", (_, source) => {
    const chunks = render(source, { markup });
    expect(count(chunks.map(({ visible }) => visible).join(""), "x")).toBe(count(source, "x"));
  });
});

it("shows as its source a text that has too much markup to parse", () => {
  const table = `${"|x".repeat(1000)}\n${"|-".repeat(1000)}\n${"x\n".repeat(60)}`;
  const [first] = render(`**a**\n\n${table}`, { markup: "plain" });
  expect(first.visible).toMatch(/^\*\*a\*\*/);
});
