// The inner loops of a search. The hook runs them once, mostly before the engine has compiled them, so they
// keep to small integers, which need no allocation, and look at as few documents as they can.
import { IMPACT_UNIT } from './posting.js';

export interface Place {
  segment: number;
  document: number;
}

export interface Hit extends Place {
  score: number;
}

/** The scores of one segment's documents, and for each block of sixteen a bound on them. */
export interface ScoreTable {
  scores: Int32Array;
  bounds: Int32Array;
}

const WEIGHT_STEPS = 64;
const BLOCK_BITS = 4;

export function emptyTable(documents: number): ScoreTable {
  const blocks = (documents >> BLOCK_BITS) + 1;
  return { scores: new Int32Array(blocks << BLOCK_BITS), bounds: new Int32Array(blocks) };
}

function accumulate(scores: Int32Array, bounds: Int32Array, postings: Uint8Array, weight: number): void {
  for (let offset = postings.length; offset > 0; ) {
    const level = (postings[--offset] as number) >> 1;
    const document = ((postings[--offset] as number) << 8) | (postings[--offset] as number);
    const score = (scores[document] as number) + weight * level * level;
    scores[document] = score;
    if (score > (bounds[document >> BLOCK_BITS] as number)) bounds[document >> BLOCK_BITS] = score;
  }
}

export function addPostings({ scores, bounds }: ScoreTable, postings: Uint8Array, weight: number): void {
  if (postings.length > 0) accumulate(scores, bounds, postings, Math.ceil(weight * WEIGHT_STEPS) | 0);
}

/** The highest distinct scores met so far. Copies of a skill score alike, and count once. */
class Podium {
  /** What a score must reach to matter. */
  floor = 1;
  private readonly scores: number[] = [];

  constructor(private readonly places: number) {}

  admit(score: number): void {
    const { scores } = this;
    if (scores.includes(score)) return;
    let place = scores.length;
    for (; place > 0 && (scores[place - 1] as number) < score; place--) scores[place] = scores[place - 1] as number;
    scores[place] = score;
    if (scores.length < this.places) return;
    scores.length = this.places;
    this.floor = scores[this.places - 1] as number;
  }
}

/** The hits below `ceiling` that have one of the `wanted` highest scores, best first. */
function topHits(tables: readonly ScoreTable[], wanted: number, ceiling: number): Hit[] {
  const podium = new Podium(wanted);
  const hits: Hit[] = [];
  let floor = podium.floor;
  for (let segment = 0; segment < tables.length; segment++) {
    const { scores, bounds } = tables[segment] as ScoreTable;
    for (let block = 0; block < bounds.length; block++) {
      if ((bounds[block] as number) < floor) continue;
      for (let document = block << BLOCK_BITS, end = (block + 1) << BLOCK_BITS; document < end; document++) {
        const score = scores[document] as number;
        if (score < floor || score >= ceiling) continue;
        hits.push({ segment, document, score });
        podium.admit(score);
        floor = podium.floor;
      }
    }
  }
  return hits.filter(({ score }) => score >= floor).sort((a, b) => b.score - a.score);
}

/** Every document with a score, best first. They are found in ever larger batches, as they are asked for. */
export function* bestFirst(tables: readonly ScoreTable[], expected: number): Generator<Hit> {
  for (let wanted = expected, ceiling = 2 ** 30; ceiling > 0; wanted *= 4) {
    const batch = topHits(tables, wanted, ceiling);
    for (const { segment, document, score } of batch)
      yield { segment, document, score: (score * IMPACT_UNIT) / WEIGHT_STEPS };
    ceiling = batch.at(-1)?.score ?? 0;
  }
}
