// Fresh inputs for each run. The words are made up, with the frequencies of real ones.
import { randomInt } from "node:crypto";

function wholeNumber(name: string, usual: number): number {
  const value = Number(process.env[name] || usual);
  if (Number.isInteger(value) && value >= 1 && value < 2 ** 31 - 1) return value;
  console.error(`${name} has to be a whole number from 1 to ${2 ** 31 - 2}.`);
  process.exit(2);
}

export const SEED = wholeNumber("BENCH_SEED", randomInt(1, 2 ** 31 - 1));
export const SCALE = wholeNumber("BENCH_SCALE", 1);
const VOCABULARY = 30_000;

export const scaled = (size: number) => Math.ceil(size / SCALE);
export const usualAndTenfold = (usual: number) => [scaled(usual), scaled(usual) * 10];
export const range = (length: number) => Array.from({ length }, (_, index) => index);

let state = SEED;
function random(): number {
  state = (state * 48_271) % (2 ** 31 - 1);
  return state / (2 ** 31 - 1);
}

export const pick = <Item>(items: Item[]): Item => items[Math.floor(random() * items.length)];
const letters = (length: number) => String.fromCharCode(...Array.from({ length }, () => 97 + random() * 26));
const vocabulary = range(VOCABULARY).map((rank) => letters(2 + Math.log10(rank + 1) + random() * 3));
const word = () => vocabulary[Math.floor(VOCABULARY ** random()) - 1];
/** Longer than any word of the vocabulary, so that it is found only where it was put. */
export const rareWord = () => letters(12);
export const sentence = (words: number) => range(words).map(word).join(" ");

function fill(length: number, piece: () => string, separator: string): string[] {
  const pieces = [];
  for (let used = 0; used < length; used += pieces.at(-1).length + separator.length) pieces.push(piece());
  return pieces;
}

/** About that many characters, in one line. */
export const prose = (length: number) => fill(length, word, " ").join(" ");
export const lines = (length: number) => fill(length, () => sentence(12), "\n").join("\n");

const BLOCKS = [
  (mark: string) => `## ${mark} ${sentence(4)}`,
  (mark: string) => `${sentence(30)} **${mark} ${word()}** & \`a < b\` [${word()}](https://example.com/${word()})`,
  (mark: string) => `- ${mark} ${sentence(8)}\n  - *${sentence(5)}*\n- ${sentence(8)}`,
  (mark: string) => `\`\`\`js\n// ${mark}\n${lines(300)}\n\`\`\``,
  (mark: string) => `| ${word()} | ${word()} |\n|---|---|\n| ${mark} | ${word()} |\n| ${word()} | ${word()} |`,
  (mark: string) => `> ${mark} ${sentence(20)}`,
];

/** Just under that many characters. Each block holds a numbered mark, which survives any rendering. */
export function markdown(length: number): string {
  let count = 0;
  const blocks = fill(length - 20, () => pick(BLOCKS)(`M${count++}M`), "\n\n");
  return `${blocks.slice(0, -1).join("\n\n")}\n\n`;
}

export const marksIn = (text: string) => text.match(/M\d+M/g) ?? [];
