import type { Register } from '../../text/everyday.js';
import { POSTING_BYTES } from './posting.js';
import { addPostings, bestFirst, emptyTable, type Hit } from './scores.js';
import { impactIn, liveSize, type Segment } from './segment.js';
import type { QueryTerm } from './term.js';
import { WEIGHTS } from './weights.js';

/** A term of the prompt with all that the index knows of it. */
export interface WeighedTerm extends QueryTerm {
  /** One list for each segment. */
  postings: Uint8Array[];
  /** How many documents have it. */
  frequency: number;
}

export function weightOf(terms: readonly WeighedTerm[]): number {
  return terms.reduce((sum, term) => sum + term.weight, 0);
}

const MAX_TERMS = 128;
/** Rarity is judged as if this many ordinary documents lay beside the real ones: three skills have no statistics. */
const IMAGINED_DOCUMENTS = 100;
const IMAGINED_SHARE: Record<Register, number> = { chat: 0.4, work: 0.4, life: 0.08, special: 0.01 };

/** Scores one prompt, and parts of it, against some segments. Each term's postings are read once. */
export class Search<Item> {
  /** How many documents count. */
  readonly size: number;
  private readonly looked = new Map<number, Pick<WeighedTerm, 'postings' | 'frequency'>>();

  constructor(readonly segments: readonly Segment<Item>[]) {
    this.size = liveSize(segments);
  }

  /** Each distinct term with its final weight: rarer and earlier terms count for more. */
  weigh(terms: readonly QueryTerm[]): WeighedTerm[] {
    const first = terms[0]?.position ?? 0;
    const last = terms.reduce((most, term) => Math.max(most, term.position), 0);
    const distinct = new Map<number, QueryTerm>();
    for (const term of terms) {
      const nearness = Math.max(
        1 / (1 + (term.position - first) / WEIGHTS.promptTerms),
        WEIGHTS.ending / (1 + (last - term.position) / WEIGHTS.endingTerms),
      );
      const weight = term.weight * nearness;
      if (weight > (distinct.get(term.key)?.weight ?? 0)) distinct.set(term.key, { ...term, weight });
    }
    const kept = [...distinct.values()];
    if (kept.length > MAX_TERMS) kept.sort((a, b) => b.weight - a.weight).length = MAX_TERMS;
    return kept.map((term) => {
      const { postings, frequency } = this.lookUp(term.key);
      const expected =
        frequency + IMAGINED_DOCUMENTS * IMAGINED_SHARE[term.kind === 'pair' ? 'special' : term.register];
      const rarity = Math.log((this.size + IMAGINED_DOCUMENTS + 1) / expected) ** WEIGHTS.rarityPower;
      // A spread with fields added after it takes Node 20 seven times as long.
      return Object.assign({}, term, { postings, frequency, weight: term.weight * rarity });
    });
  }

  /** The documents that have any of the terms, best first. They are found in ever larger batches, as they are asked for. */
  hits(terms: readonly Pick<WeighedTerm, 'postings' | 'weight'>[], expected: number): Iterable<Hit> {
    const tables = this.segments.map((segment, position) => {
      const table = emptyTable(segment.size);
      for (const term of terms) addPostings(table, term.postings[position] as Uint8Array, term.weight);
      for (const document of segment.removed) table.scores[document] = 0;
      return table;
    });
    return bestFirst(tables, expected);
  }

  lookUp(key: number): Pick<WeighedTerm, 'postings' | 'frequency'> {
    let found = this.looked.get(key);
    if (!found) {
      found = { postings: [], frequency: 0 };
      for (const segment of this.segments) {
        const postings = segment.postings(key);
        found.postings.push(postings);
        found.frequency += postings.length / POSTING_BYTES;
        if (postings.length > 0)
          for (const document of segment.removed) if (impactIn(postings, document) > 0) found.frequency--;
      }
      this.looked.set(key, found);
    }
    return found;
  }
}
