// Finds the requirements that say the same, or opposite things.
import { keyOf, type Requirement } from './requirement.js';
import { declaredConflicts, type Reading, readWording } from './wording.js';

export interface Relation {
  kind: 'duplicate' | 'conflict';
  /** Explicit, where the others are only likely. */
  isCertain: boolean;
  why: string;
}

export type Pair = Relation & { earlier: Requirement; later: Requirement };

/** Shares of terms in common, by Dice's measure. */
const ALIKE = 0.7;
const SAME = 0.85;
/** A set that all say the same would otherwise give a question for every two of them. */
const PAIRS_PER_REQUIREMENT = 3;

const conflict = (why: string, isCertain = false): Relation => ({ kind: 'conflict', isCertain, why });

const dropsPartOf = ({ without }: Reading, other: Reading): boolean =>
  without.length > 0 && other.without.length === 0 && without.every((term) => other.topic.has(term));

function relationOf(a: Reading, b: Reading, shared: number): Relation | undefined {
  const likeness = (2 * shared) / (a.topic.size + b.topic.size);
  const isWithin = shared >= 2 && shared === Math.min(a.topic.size, b.topic.size);
  if ((likeness < ALIKE && !isWithin) || a.numbers !== b.numbers) return undefined;
  const choosesOtherwise = a.choices.some((own, kind) => own && b.choices[kind] && own !== b.choices[kind]);
  const choosesAlike = a.choices.every((own, kind) => own === b.choices[kind]);
  if (a.isNegated !== b.isNegated) {
    const isMirror = likeness === 1 && choosesAlike && a.amounts === b.amounts;
    return choosesOtherwise ? undefined : conflict('one forbids what the other asks for', isMirror);
  }
  if (likeness < ALIKE) return undefined;
  if (dropsPartOf(a, b) || dropsPartOf(b, a)) return conflict('one does without what the other asks for');
  if (choosesOtherwise)
    return a.isAbility || b.isAbility || a.isNegated ? undefined : conflict('they choose differently');
  if (a.amounts && b.amounts && a.amounts !== b.amounts) return conflict('they give different amounts');
  return likeness >= SAME && choosesAlike
    ? { kind: 'duplicate', isCertain: likeness === 1, why: 'they say the same' }
    : undefined;
}

function declaredPairs(requirements: readonly Requirement[]): Pair[] {
  const byKey = new Map(requirements.map((requirement) => [keyOf(requirement.id), requirement]));
  return requirements.flatMap((later) =>
    declaredConflicts(later.text).flatMap((id) => {
      const earlier = byKey.get(keyOf(id));
      return earlier && earlier !== later ? { earlier, later, ...conflict(`${later.id} says so`, true) } : [];
    }),
  );
}

/** Compares each requirement only with the earlier ones that share a term and its numbers. */
export function findPairs(requirements: readonly Requirement[], isSettled: (pair: Pair) => boolean): Pair[] {
  const readings = requirements.map(({ text }) => readWording(text));
  const holders = new Map<string, number[]>();
  const shared = new Uint16Array(readings.length);
  const pairs = declaredPairs(requirements).filter((pair) => !isSettled(pair));
  for (const [place, reading] of readings.entries()) {
    const met: number[] = [];
    for (const term of reading.topic) {
      const key = `${reading.numbers} ${term}`;
      const earlier = holders.get(key) ?? [];
      for (const other of earlier) if ((shared[other] as number)++ === 0) met.push(other);
      if (earlier.push(place) === 1) holders.set(key, earlier);
    }
    const limit = pairs.length + PAIRS_PER_REQUIREMENT;
    for (const other of met) {
      const relation = pairs.length < limit && relationOf(readings[other] as Reading, reading, shared[other] as number);
      shared[other] = 0;
      if (!relation) continue;
      const pair = {
        ...relation,
        earlier: requirements[other] as Requirement,
        later: requirements[place] as Requirement,
      };
      if (!isSettled(pair)) pairs.push(pair);
    }
  }
  return pairs;
}
