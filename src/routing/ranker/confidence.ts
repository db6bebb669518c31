import type { Candidate } from './candidates.js';
import { COEFFICIENTS } from './coefficients.js';
import type { TermMatch } from './evidence.js';

export type Signals = Record<string, number>;

/** What speaks for and against the best candidate really fitting the prompt. */
export function signalsOf(
  ranked: readonly Candidate<unknown>[],
  matches: readonly TermMatch[],
  librarySize: number,
): Signals {
  const best = ranked[0] as Candidate<unknown>;
  const s = {
    all: 0,
    sq: 0,
    special: 0,
    chat: 0,
    life: 0,
    work: 0,
    unknown: 0,
    absent: 0,
    absentSpecial: 0,
    head: 0,
    headSpecial: 0,
    headWork: 0,
    headLife: 0,
    pairs: 0,
    headPairs: 0,
    top: 0,
    words: 0,
    han: 0,
    sSpecial: 0,
    sChat: 0,
    sWork: 0,
    sLife: 0,
    headN: 0,
  };
  for (const { term, strength, inHead } of matches) {
    const { weight, register } = term;
    if (term.kind === 'pair') {
      s.pairs += weight * strength;
      if (inHead) s.headPairs += weight;
      continue;
    }
    if (term.kind === 'ideographs') {
      s.han += weight;
      if (strength === 0) continue;
    }
    s.words++;
    s.all += weight;
    s.sq += weight ** 2;
    s[register] += weight;
    if (term.frequency === 0) s.unknown += weight;
    if (strength === 0) s.absent += weight;
    if (strength === 0 && register === 'special') s.absentSpecial += weight;
    if (inHead) {
      s.head += weight;
      s.headN++;
    }
    if (inHead && register === 'special') s.headSpecial += weight;
    if (inHead && register === 'work') s.headWork += weight;
    if (inHead && register === 'life') s.headLife += weight;
    s[({ special: 'sSpecial', chat: 'sChat', work: 'sWork', life: 'sLife' } as const)[register]] += weight * strength;
    if (register === 'special') s.top = Math.max(s.top, weight * strength);
  }
  const size = Math.log(librarySize + 1);
  const norm = Math.sqrt(s.sq);
  const L = Math.log1p;
  const rest = ranked.slice(1, 8).reduce((sum, c) => sum + c.score, 0) / 7;
  return {
    bias: 1,
    size,
    size2: size * size,
    score: Math.log(best.score + 0.05),
    norm: Math.log(norm + 0.01),
    all: L(s.all),
    words: L(s.words),
    chat: s.chat / s.all,
    life: s.life / s.all,
    work: s.work / s.all,
    unknown: s.unknown / s.all,
    unknownSize: (size * s.unknown) / s.all,
    absent: s.absent / s.all,
    absentSpecial: L(s.absentSpecial),
    special: L(s.special),
    head: s.head / s.all,
    headMass: L(s.head),
    headSpecial: L(s.headSpecial),
    headWork: L(s.headWork),
    headLife: L(s.headLife),
    pairs: L(s.pairs),
    headPairs: L(s.headPairs),
    top: s.top,
    han: s.han / (s.han + s.all),
    sSpecial: L(s.sSpecial),
    sChat: L(s.sChat),
    sWork: L(s.sWork),
    sLife: L(s.sLife),
    headN: L(s.headN),
    nameShare: best.nameShare,
    named: best.nameShare > 0 ? 1 : 0,
    subjectMissed: best.subjectMissed,
    second: (ranked[1]?.score ?? 0) / best.score,
    rest: rest / best.score,
    restAbs: L(rest),
  };
}

export function confidenceOf(signals: Signals): number {
  let sum = 0;
  for (const name in COEFFICIENTS) sum += (COEFFICIENTS[name] as number) * (signals[name] as number);
  return 1 / (1 + Math.exp(-sum));
}
