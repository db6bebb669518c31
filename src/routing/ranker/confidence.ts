import type { Candidate } from './candidates.js';
import { NETWORK } from './coefficients.js';
import type { TermMatch } from './evidence.js';

/** How many runners-up show whether the best candidate stands out. */
const RIVALS = 7;

/** The prompt's weight, summed by how the best candidate and the library meet each term. */
function sumsOf(matches: readonly TermMatch[]) {
  const sums = {
    words: 0,
    chat: 0,
    life: 0,
    unknown: 0,
    absent: 0,
    absentSpecial: 0,
    head: 0,
    headWords: 0,
    strongest: 0,
    pairs: 0,
    ideographs: 0,
  };
  for (const { term, strength, inHead } of matches) {
    const { weight, register, kind } = term;
    if (kind === 'pair') sums.pairs += weight * strength;
    if (kind === 'ideographs') sums.ideographs += weight;
    // Most pairs of Chinese characters straddle two words, so it means nothing that one is absent.
    if (kind === 'pair' || (kind === 'ideographs' && strength === 0)) continue;
    sums.words += weight;
    if (register === 'chat' || register === 'life') sums[register] += weight;
    if (term.frequency === 0) sums.unknown += weight;
    if (strength === 0) sums.absent += weight;
    if (inHead) sums.head += weight;
    if (inHead && register !== 'chat') sums.headWords++;
    if (register !== 'special') continue;
    if (strength === 0) sums.absentSpecial += weight;
    sums.strongest = Math.max(sums.strongest, weight * strength);
  }
  return sums;
}

/** What speaks for and against the best candidate really fitting the prompt. None depends on any particular word. */
export function signalsOf(
  ranked: readonly Candidate<unknown>[],
  matches: readonly TermMatch[],
  librarySize: number,
): number[] {
  const best = ranked[0] as Candidate<unknown>;
  const sums = sumsOf(matches);
  const words = sums.words || 1;
  const rivals = ranked.slice(1, RIVALS + 1).reduce((sum, rival) => sum + rival.score, 0) / RIVALS;
  return [
    // The network has seen no larger library, and must not guess beyond it.
    Math.min(Math.log(librarySize + 1), NETWORK.largestLibrary),
    Math.log(best.score + 0.05),
    rivals / best.score,
    (ranked[1]?.score ?? 0) / best.score,
    best.subjectMissed,
    best.nameShare > 0 ? 1 : 0,
    Math.log1p(sums.words),
    Math.log1p(sums.head),
    Math.log1p(sums.headWords),
    Math.log1p(sums.pairs),
    Math.log1p(sums.absentSpecial),
    sums.strongest,
    sums.absent / words,
    sums.unknown / words,
    sums.chat / words,
    sums.life / words,
    sums.ideographs / (sums.ideographs + words),
  ];
}

/** Each row is a bias and then a weight for each signal. */
function weighted(row: readonly number[], signals: readonly number[]): number {
  let sum = row[0] as number;
  for (let place = 0; place < signals.length; place++) sum += (row[place + 1] as number) * (signals[place] as number);
  return sum;
}

/** From 0 to 1: a logistic model of the signals, with a few hidden units for how they bear on each other. */
export function confidenceOf(signals: readonly number[]): number {
  const { direct, hidden, output } = NETWORK;
  const odds = hidden.reduce(
    (sum, row, unit) => sum + (output[unit] as number) * Math.tanh(weighted(row, signals)),
    weighted(direct, signals),
  );
  return 1 / (1 + Math.exp(-odds));
}
