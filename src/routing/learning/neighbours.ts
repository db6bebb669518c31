// The earlier prompts that are most like a new one.
import { Search, type WeighedTerm } from '../ranker/search.js';
import type { Segment } from '../ranker/segment.js';
import type { IndexedExample } from './example.js';

/** `likeness` is the cosine of the two prompts, from 0 to 1. */
export type Neighbour = IndexedExample & { likeness: number };

const NEIGHBOURS = 8;
/** Examples that are equally alike are taken together, up to this many. */
const MAX_NEIGHBOURS = 24;
/** Words such as "write" and "check" make two prompts less alike than their subjects do. */
const WORK_WORD = 0.7;

/** The prompt's telling words, with weights whose squares sum to one: the product of two such lists is their cosine. */
export function unitTerms(terms: readonly WeighedTerm[]): { key: number; weight: number }[] {
  const telling = terms.filter(({ kind, register }) => kind !== 'pair' && register !== 'chat');
  const weights = telling.map(({ weight, register }) => weight * (register === 'work' ? WORK_WORD : 1));
  const length = Math.hypot(...weights);
  return telling.map(({ key }, place) => ({ key, weight: (weights[place] as number) / length }));
}

/** The likest first. */
export function neighboursOf(examples: readonly Segment<IndexedExample>[], terms: readonly WeighedTerm[]): Neighbour[] {
  const search = new Search(examples);
  const asked = unitTerms(terms).map(({ key, weight }) => ({
    weight,
    postings: examples.map((segment) => segment.postings(key)),
  }));
  const neighbours: Neighbour[] = [];
  for (const { segment, document, score } of search.hits(asked, NEIGHBOURS + 1)) {
    const likeness = Math.min(1, score);
    if (neighbours.length >= (likeness === neighbours.at(-1)?.likeness ? MAX_NEIGHBOURS : NEIGHBOURS)) break;
    neighbours.push({ ...(examples[segment] as Segment<IndexedExample>).record(document)[0], likeness });
  }
  return neighbours;
}
