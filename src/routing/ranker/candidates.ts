import type { Profile } from './document.js';
import type { Hit } from './scores.js';
import type { Search, WeighedTerm } from './search.js';
import type { Segment } from './segment.js';
import { WEIGHTS } from './weights.js';

/** How the caller's items take part in a ranking. */
export interface Judge<Item> {
  /** Whether the item may be a match at all. */
  allows: (item: Item) => boolean;
  /** Items of one identity take one place, as do those with the same text. */
  identity: (item: Item) => string;
  /** Of copies that score alike, the one for which this sorts first stands for them. */
  preference: (item: Item) => string;
}

export interface Candidate<Item> extends Hit {
  item: Item;
  name: Profile['name'];
  /** The share of the name's terms that the prompt has. */
  nameShare: number;
  /** From 0 to 1: how much the document dwells on a term of its name that the prompt lacks. */
  subjectMissed: number;
  opinions: readonly Opinion[];
}

export interface Opinion {
  /** Added to the score, as a share of the best score that words alone gave. */
  bonus: number;
  why?: string;
  /** From 0 to 1: how sure this alone makes it that the document fits. */
  confidence?: number;
  /** From 0 to 1: how much of the confidence goes if this document leads. At 1 it is no match at all. */
  doubt?: number;
}

/** How many equal copies are compared to choose the one that stands for them. */
const COPIES_COMPARED = 4;
/** How many barred documents are passed over before the search gives up. */
const MAX_BARRED = 5000;

/** The second pass: a name that the prompt covers counts extra, and one whose subject it never mentions counts less. */
export function rescore<Item>(
  hit: Hit,
  item: Item,
  name: Profile['name'],
  weights: ReadonlyMap<number, number>,
): Candidate<Item> {
  let covered = 0;
  let coveredWeight = 0;
  let subjectMissed = 0;
  for (const entry of name) {
    const weight = weights.get(entry[0]);
    if (weight === undefined) subjectMissed = Math.max(subjectMissed, entry[1]);
    else covered++;
    coveredWeight += weight ?? 0;
  }
  const nameShare = covered / Math.max(1, name.length);
  const score =
    hit.score * (1 - WEIGHTS.subjectPenalty * subjectMissed) + WEIGHTS.nameBonus * coveredWeight * nameShare;
  return { segment: hit.segment, document: hit.document, score, item, name, nameShare, subjectMissed, opinions: [] };
}

/** The best distinct documents for the terms, best first: `shortlist` of them get the second pass. */
export function bestCandidates<Item>(
  search: Search<Item>,
  terms: readonly WeighedTerm[],
  judge: Judge<Item>,
  shortlist: number,
): Candidate<Item>[] {
  const weights = new Map(terms.map((term) => [term.key, term.weight]));
  const byText = new Map<number, { candidate: Candidate<Item>; firstScore: number; copies: number }>();
  let barred = 0;
  let lastScore = 0;
  for (const hit of search.hits(terms, shortlist + 2)) {
    // A tie at the end of the shortlist is taken in too, so that the order of the index decides nothing.
    const isEnough = byText.size >= shortlist && (hit.score < lastScore || byText.size >= 4 * shortlist);
    if (isEnough || barred >= MAX_BARRED) break;
    lastScore = hit.score;
    const segment = search.segments[hit.segment] as Segment<Item>;
    const fingerprint = segment.fingerprint(hit.document);
    const known = byText.get(fingerprint);
    if (known && (known.copies >= COPIES_COMPARED || hit.score < known.firstScore)) continue;
    const record = segment.record(hit.document);
    if (!judge.allows(record[0])) {
      barred++;
      continue;
    }
    const candidate = rescore(hit, record[0], record[1], weights);
    if (!known) byText.set(fingerprint, { candidate, firstScore: hit.score, copies: 1 });
    else {
      known.copies++;
      if (compare(judge, candidate, known.candidate) < 0) known.candidate = candidate;
    }
  }
  return inOrder(
    judge,
    Array.from(byText.values(), ({ candidate }) => candidate),
  );
}

/** The first candidate of each identity. */
export function distinct<Item>(judge: Judge<Item>, candidates: readonly Candidate<Item>[]): Candidate<Item>[] {
  const seen = new Set<string>();
  return candidates.filter(({ item }) => seen.size < seen.add(judge.identity(item)).size);
}

export function inOrder<Item>(judge: Judge<Item>, candidates: readonly Candidate<Item>[]): Candidate<Item>[] {
  return distinct(
    judge,
    candidates.toSorted((a, b) => compare(judge, a, b)),
  );
}

function compare<Item>(judge: Judge<Item>, a: Candidate<Item>, b: Candidate<Item>): number {
  return b.score - a.score || (judge.preference(a.item) < judge.preference(b.item) ? -1 : 1);
}
