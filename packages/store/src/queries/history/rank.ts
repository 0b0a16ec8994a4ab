// Ranking, after BM25. The databases' own would count words over all scopes, and so tell one about another.
import { matches, type Term, wordsOf } from "./words.ts";

const TYPICAL_WORDS = 40;
const [SATURATION, LENGTH_EFFECT] = [1.2, 0.4];
/** What another form of a word is worth. */
const LOOSE_SHARE = 0.6;
/** What a word gains by following the one that it follows in the query. */
const PHRASE_SHARE = 0.4;
/** The characters within which words count as being together. */
const NEARBY = 120;

export interface WeighedTerm extends Term {
  exactWeight: number;
  looseWeight: number;
}

/** From how many of the scope's texts have the word as it is, and in any form. */
export function weigh(term: Term, counts: { exact: number; loose: number; texts: number }): WeighedTerm {
  const rarity = (count: number): number => Math.log(1.2 + (Math.max(0, counts.texts - count) + 0.5) / (count + 0.5));
  return { ...term, exactWeight: rarity(counts.exact), looseWeight: rarity(counts.loose) * LOOSE_SHARE };
}

/** Where a text has one of the query's terms, which `order` names. */
export interface Hit {
  order: number;
  at: number;
  isExact: boolean;
  /** True if the term before it in the query is the word before it here. */
  follows: boolean;
}

export interface Reading {
  hits: Hit[];
  words: number;
}

/** Reads texts for these terms. Each distinct word is compared with them once. */
export function readerFor(terms: Term[]): (text: string) => Reading {
  const known = new Map<string, number[]>();
  return (text) => {
    const reading: Reading = { hits: [], words: 0 };
    let before: number[] = [];
    for (const { text: word, at } of wordsOf(text)) {
      const orders = known.get(word) ?? terms.flatMap(({ loose }, order) => (matches(loose, word) ? order : []));
      known.set(word, orders);
      for (const order of orders) {
        reading.hits.push({ order, at, isExact: word === terms[order]?.word, follows: before.includes(order - 1) });
      }
      before = orders;
      reading.words++;
    }
    return reading;
  };
}

/** 0 is no match. */
export function score({ hits, words }: Reading, terms: WeighedTerm[]): number {
  const damping = SATURATION * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * words) / TYPICAL_WORDS);
  let total = 0;
  for (const [order, ofTerm] of Map.groupBy(hits, (hit) => hit.order)) {
    const { exactWeight = 0, looseWeight = 0 } = terms[order] ?? {};
    const weights = ofTerm.map(
      (hit) => (hit.isExact ? exactWeight : looseWeight) * (hit.follows ? 1 + PHRASE_SHARE : 1),
    );
    // Having a word at all counts for more than repeating another.
    total += Math.max(...weights) * (1 + ofTerm.length / (ofTerm.length + damping));
  }
  return total;
}

/** Where the stretch with the best score begins. Stretches are tried from each term's first hit. */
export function thickestAt({ hits }: Reading, terms: WeighedTerm[]): number {
  let best = { at: 0, score: 0 };
  for (const [first] of Map.groupBy(hits, (hit) => hit.order).values()) {
    const at = first?.at ?? 0;
    const near = score({ hits: hits.filter((hit) => hit.at >= at && hit.at < at + NEARBY), words: 0 }, terms);
    if (near > best.score) best = { at, score: near };
  }
  return best.at;
}
