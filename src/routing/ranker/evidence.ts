import type { Candidate } from './candidates.js';
import { IN_HEAD, strengthOf } from './posting.js';
import type { Place } from './scores.js';
import type { WeighedTerm } from './search.js';
import { impactIn } from './segment.js';

/** How one document has one term of the prompt. */
export interface TermMatch {
  term: WeighedTerm;
  /** From 0, for not at all, to 1. */
  strength: number;
  /** In its name, description, triggers or tags. */
  inHead: boolean;
}

export function matchTerms({ segment, document }: Place, terms: readonly WeighedTerm[]): TermMatch[] {
  return terms.map((term) => {
    const impact = impactIn(term.postings[segment] as Uint8Array, document);
    return { term, strength: strengthOf(impact), inHead: (impact & IN_HEAD) !== 0 };
  });
}

export function scoreOn(place: Place, terms: readonly WeighedTerm[]): number {
  return matchTerms(place, terms).reduce((sum, { term, strength }) => sum + term.weight * strength, 0);
}

const WORDS_SHOWN = 5;

/** The user's own words that the document has, the most telling first, by where it has them. */
export function explainMatch({ name, opinions }: Candidate<unknown>, matches: readonly TermMatch[]): string {
  const places = { name: new Set<string>(), description: new Set<string>(), body: new Set<string>() };
  const telling = matches.filter(({ term, strength }) => strength > 0 && term.kind !== 'pair');
  for (const { term, inHead } of telling.sort((a, b) => b.strength * b.term.weight - a.strength * a.term.weight)) {
    const place = name.some(([hash]) => hash === term.key) ? 'name' : inHead ? 'description' : 'body';
    if (places[place].size < WORDS_SHOWN) places[place].add(term.spelling);
  }
  const found = Object.entries(places).filter(([, words]) => words.size > 0);
  const reasons = found.map(([place, words]) => `${place}: ${[...words].join(', ')}`);
  return [...reasons, ...opinions.flatMap(({ why }) => why ?? [])].join('; ');
}
