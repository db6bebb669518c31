import type { WeighedTerm } from '../ranker/search.js';

/** The prompt's telling words, with weights whose squares sum to one: the product of two such lists is their cosine. */
export function unitTerms(terms: readonly WeighedTerm[]): WeighedTerm[] {
  const telling = terms
    .filter(({ kind, register }) => kind !== 'pair' && register !== 'chat')
    .map((term) => ({ ...term, weight: term.weight * (term.register === 'work' ? WORK_WORD : 1) }));
  const length = Math.hypot(...telling.map(({ weight }) => weight));
  return telling.map((term) => ({ ...term, weight: term.weight / length }));
}

/** Words such as "write" and "check" make two prompts less alike than their subjects do. */
const WORK_WORD = 0.7;
