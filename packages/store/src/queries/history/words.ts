// Words, the same for both databases. The index holds them whole, and a query allows for their endings.

/** Scripts that put no space between words, or, in Korean, before a particle. */
const UNSPACED = String.raw`[\p{L}&&[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]]`;
const CHARACTER = String.raw`${UNSPACED}[\p{M}ﾞﾟ]{0,4}`;
const SPACED = String.raw`[[\p{L}\p{N}]--${UNSPACED}]`;
export const MAX_WORD_LENGTH = 64;
const WORD = new RegExp(
  String.raw`(${CHARACTER})(?=(${CHARACTER})?)|${SPACED}[${SPACED}\p{M}]{0,${MAX_WORD_LENGTH - 1}}`,
  "gv",
);
const NEEDS_NO_FOLDING = /^[a-z\d\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff]*$/;
/** Accents, Hebrew and Arabic vowel signs, variation selectors, and the punctuation that ½ or ⑴ decompose into. */
const IGNORED = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\p{VS}|[^\p{L}\p{N}\p{M}]/gu;
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

/** After at least three letters: English endings, and the commonest of other European languages. */
const ENDING =
  /(?<=.{3})(?:(?<=([^aeiouls]))\1(?:ing|ed)|ings?|ie[sd]|e[dns]|[ao]s|(?<!s)s|[aeioy]|[ая]ми|[ое][вм]|[аеиоуыьюя]{1,2})$/u;
const SHORT_STEM_ENDINGS = ["", "s", "e", "es", "ed", "ing", "y", "ies", "ied", "a", "as", "o", "os"];

/** English function words, pairs of hiragana, and pairs with a Chinese particle or pronoun. */
const FILLER =
  /^(?:[a-z]|about|all|also|am|an|and|any|are|as|at|be|been|but|by|can|could|did|do|does|for|from|get|had|has|have|he|hello|her|hey|hi|him|his|how|if|in|is|it|its|just|know|me|my|no|not|now|of|ok|on|or|our|please|she|should|so|some|tell|than|thanks|that|the|their|them|then|there|they|this|to|up|us|user|was|we|were|what|when|where|which|who|why|will|with|would|yes|you|your|[\u3041-\u3096]+|.?[的了是吗呢吧我你他她们么这那].?)$/;

export interface Word {
  /** In an unspaced script, a character together with the next, if there is one. */
  text: string;
  at: number;
  unspaced: boolean;
}

/** Any of these words or, with `prefix`, any word that begins with one. */
export interface Pattern {
  words: string[];
  prefix: boolean;
}

/** A word of a query. `loose` covers the word itself too. */
export interface Term {
  word: string;
  loose: Pattern;
}

function fold(text: string): string {
  const lower = text.toLowerCase();
  if (NEEDS_NO_FOLDING.test(lower)) return lower;
  const bare = lower.normalize("NFKD").toLowerCase().replace(IGNORED, "");
  return bare.replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter).normalize("NFC");
}

export function* wordsOf(text: string): Generator<Word> {
  for (const match of text.matchAll(WORD)) {
    const folded = fold(match[0] + (match[2] ?? ""));
    if (folded) yield { text: folded, at: match.index, unspaced: match[1] !== undefined };
  }
}

/** In the query's order, each once. */
export function termsOf(query: string): Term[] {
  const terms = new Map<string, Pattern>();
  const words = [...wordsOf(query)];
  for (const [index, { text, unspaced }] of words.entries()) {
    if (!unspaced) {
      terms.set(text, formsOf(text));
      continue;
    }
    const [character = "", next] = text.match(/.\p{M}*/gu) ?? [];
    const before = words[index - 1];
    const previous =
      before?.unspaced && before.text !== character && before.text.endsWith(character) ? before.text : "";
    // A character is a word by itself if it stands alone, or is a kanji among kana.
    const isKanji = isHan(character) && !isHan(next ?? "") && !isHan(previous);
    if (isKanji || (!next && !previous)) terms.set(character, { words: [character], prefix: true });
    if (next) terms.set(text, { words: [text], prefix: false });
  }
  return [...terms].map(([word, loose]) => ({ word, loose }));
}

export function matches({ words, prefix }: Pattern, word: string): boolean {
  return prefix ? words.some((start) => word.startsWith(start)) : words.includes(word);
}

export function stemOf(word: string): string {
  return word.replace(ENDING, "");
}

/** False for a word that says nothing of what a text is about. */
export function isTelling(word: string): boolean {
  return !FILLER.test(word);
}

function isHan(text: string): boolean {
  return /^\p{sc=Han}/u.test(text);
}

function formsOf(word: string): Pattern {
  if (word.length < 3 || /\p{N}/u.test(word)) return { words: [word], prefix: false };
  const stem = stemOf(word);
  if (!/^[a-z]{3}$/.test(stem)) return { words: [stem], prefix: true };
  // As a prefix, "cat" would find "category".
  const endings = [...SHORT_STEM_ENDINGS, `${stem.at(-1)}ing`, `${stem.at(-1)}ed`];
  return { words: [...new Set([word, ...endings.map((ending) => stem + ending)])], prefix: false };
}
