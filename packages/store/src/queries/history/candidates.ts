import { findPassages } from "./fulltext.ts";
import type { Run } from "./indexing.ts";
import { type Reading, type WeighedTerm, weigh } from "./rank.ts";
import type { Pattern, Term } from "./words.ts";

/** Of a word that is in more passages than this, the latest count, and those that have the query's other words too. */
const MAX_MATCHES = 1000;
/** Such a word then only breaks ties. At its full weight, "what is the" would favour whatever is recent. */
const COMMON_SHARE = 0.05;
const MAX_PASSAGES = 120;

/** Weighs the terms, and orders passages by the weight of those that they have. */
export async function propose(
  run: Run,
  scopeId: string,
  terms: Term[],
  { texts, facts }: { texts: number; facts: Reading[] },
): Promise<{ weighed: WeighedTerm[]; passageIds: number[] }> {
  const find = (patterns: Pattern[]): Promise<number[]> =>
    run((tx) => findPassages(tx, scopeId, patterns, MAX_MATCHES));
  const count = (ids: number[]): number => (ids.length < MAX_MATCHES ? ids.length : Math.max(ids.length, texts / 3));
  const sums = new Map<number, number>();
  const weighed: WeighedTerm[] = [];
  const present: WeighedTerm[] = [];
  let isPartial = false;
  for (const [order, term] of terms.entries()) {
    const loose = await find([term.loose]);
    const hasForms = term.loose.prefix || term.loose.words.length > 1;
    const exact = hasForms && loose.length > 0 ? await find([{ words: [term.word], prefix: false }]) : loose;
    const factsWith = (form: "exact" | "any"): number =>
      facts.filter(({ hits }) => hits.some((hit) => hit.order === order && (hit.isExact || form === "any"))).length;
    const weights = weigh(term, {
      exact: count(exact) + factsWith("exact"),
      loose: count(loose) + factsWith("any"),
      texts,
    });
    weighed.push(weights);
    if (loose.length > 0) present.push(weights);
    isPartial ||= loose.length === MAX_MATCHES;
    const gains = (ids: number[], weight: number): [number, number][] =>
      ids.map((id) => [id, ids.length < MAX_MATCHES ? weight : weight * COMMON_SHARE]);
    for (const [id, gain] of new Map([...gains(loose, weights.looseWeight), ...gains(exact, weights.exactWeight)])) {
      sums.set(id, (sums.get(id) ?? 0) + gain);
    }
  }
  const withAll = new Set(isPartial && present.length > 1 ? await find(present.map(({ loose }) => loose)) : []);
  const priority = (id: number): number => sums.get(id) ?? 0;
  const passageIds = [...new Set([...withAll, ...sums.keys()])].sort(
    (a, b) => Number(withAll.has(b)) - Number(withAll.has(a)) || priority(b) - priority(a) || b - a,
  );
  return { weighed, passageIds: passageIds.slice(0, MAX_PASSAGES) };
}
