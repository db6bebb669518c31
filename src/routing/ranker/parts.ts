import type { QueryTerm } from './term.js';

const BOUNDARY =
  /[.!?;,](?=\s)|[\n。！？；，、]|\b(?:and|then|also|plus|afterwards)\b|然后|并且|以及|接着|最后|顺便|同时|再|并/gi;
/** A prompt with more clauses than this is a description of one job, not a list of jobs. */
const MAX_PARTS = 8;
const LEAST_WORDS = 2;

/** The terms of each clause of the text, if it has a few. A clause of one word joins its neighbour. */
export function partsOf(text: string, terms: readonly QueryTerm[]): QueryTerm[][] {
  const parts: QueryTerm[][] = [];
  let start = 0;
  for (const end of [...Array.from(text.matchAll(BOUNDARY), (match) => match.index), text.length]) {
    const part = terms.filter((term) => term.start >= start && term.start < end && !term.isPasted);
    if (part.filter((term) => term.kind !== 'pair').length < LEAST_WORDS) continue;
    if (parts.push(part) > MAX_PARTS) return [];
    start = end;
  }
  return parts.length > 1 ? parts : [];
}
