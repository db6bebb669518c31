import { bestCandidates, type Candidate, type Judge } from './candidates.js';
import { confidenceOf, signalsOf } from './confidence.js';
import { explainMatch, matchTerms } from './evidence.js';
import { partsOf } from './parts.js';
import { promptEnds, type QueryTerm, queryTerms } from './query.js';
import { Search, type WeighedTerm } from './search.js';
import type { Segment } from './segment.js';
import { WEIGHTS } from './weights.js';

export interface Ranked<Item> {
  item: Item;
  score: number;
  /** It is worth offering: it fits the prompt or a part of it, or comes close to one that does. */
  offered: boolean;
  /** Which of the prompt's words it has, and where. Worked out when asked for. */
  why: () => string;
}

export interface Ranking<Item> {
  /** Whether anything fits at all. */
  fire: boolean;
  /** From 0 to 1: how likely it is that something does. */
  confidence: number;
  /** Best first, and ranked even when nothing fits. */
  matches: Ranked<Item>[];
  /** What `confidence` was worked out from. */
  signals?: number[];
}

interface Reading<Item> {
  terms: WeighedTerm[];
  candidates: Candidate<Item>[];
  confidence: number;
  signals?: number[];
}

/** How many of the first pass's best get a second look, for the whole prompt and for a part of it. */
const SHORTLIST = { whole: 12, part: 4 };

function read<Item>(search: Search<Item>, terms: WeighedTerm[], judge: Judge<Item>, shortlist: number): Reading<Item> {
  const candidates = bestCandidates(search, terms, judge, shortlist);
  const signals = candidates[0] && signalsOf(candidates, matchTerms(candidates[0], terms), search.size);
  return { terms, candidates, signals, confidence: signals ? confidenceOf(signals) : 0 };
}

function scoreOn(candidate: Candidate<unknown>, terms: readonly WeighedTerm[]): number {
  return matchTerms(candidate, terms).reduce((sum, { term, strength }) => sum + term.weight * strength, 0);
}

/** The best document for each part of the prompt that the documents chosen so far do not serve. */
function partWinners<Item>(
  search: Search<Item>,
  parts: readonly QueryTerm[][],
  judge: Judge<Item>,
  leader: Candidate<Item>,
): Candidate<Item>[] {
  const chosen = [leader];
  for (const part of parts) {
    const terms = search.weigh(part);
    const served = Math.max(...chosen.map((candidate) => scoreOn(candidate, terms)));
    // No document scores above the sum of the weights, and few above half of it: most parts end here, unsearched.
    if (served > WEIGHTS.partServed * terms.reduce((sum, term) => sum + term.weight, 0)) continue;
    const { candidates, confidence } = read(search, terms, judge, SHORTLIST.part);
    const [best] = candidates;
    if (best && confidence >= WEIGHTS.partConfidence && served < WEIGHTS.partLead * best.score) chosen.push(best);
  }
  return chosen.slice(1);
}

/** Ranks the segments' documents for a prompt, and decides which are worth offering. */
export function rank<Item>(
  segments: readonly Segment<Item>[],
  prompt: string,
  judge: Judge<Item>,
  limit: number,
): Ranking<Item> {
  const text = promptEnds(prompt);
  const query = queryTerms(text);
  const search = new Search(segments);
  const { terms, candidates, confidence, signals } = read(
    search,
    search.weigh(query),
    judge,
    Math.max(SHORTLIST.whole, 2 * limit),
  );
  const [leader] = candidates;
  if (!leader) return { fire: false, confidence, matches: [] };

  const fits = confidence >= WEIGHTS.confidence;
  const winners = partWinners(search, partsOf(text, query), judge, leader);
  const isOffered = (candidate: Candidate<Item>): boolean =>
    winners.includes(candidate) ||
    ((fits || (winners.length > 0 && candidate === leader)) && candidate.score >= WEIGHTS.companion * leader.score);
  const seen = new Set<string>();
  const matches = [leader, ...winners, ...candidates]
    .filter(({ item }) => seen.size < seen.add(judge.identity(item)).size)
    .slice(0, limit)
    .map((candidate) => ({
      item: candidate.item,
      score: candidate.score,
      offered: isOffered(candidate),
      why: () => explainMatch(candidate, matchTerms(candidate, terms)),
    }));
  return { fire: matches.some(({ offered }) => offered), confidence, matches, signals };
}
