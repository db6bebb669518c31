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

/** The fewest terms in common that make two alike, or put all of one within the other. */
const leastShared = (a: number, b: number): number =>
  Math.min(Math.ceil((ALIKE * (a + b)) / 2), Math.max(2, Math.min(a, b)));

const dropsPartOf = ({ without }: Reading, other: Reading): boolean =>
  without.length > 0 && other.without.length === 0 && without.every((term) => other.topic.has(term));

function relationOf(a: Reading, b: Reading, shared: number): Relation | undefined {
  const likeness = (2 * shared) / (a.topic.size + b.topic.size);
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

/** Calls `visit` with each reading and the earlier ones that have its numbers and are alike or within it. */
function forEachOverlap(
  readings: readonly Reading[],
  visit: (place: number, alike: readonly number[], shared: Uint16Array) => void,
): void {
  const holders = new Map<string, number[]>();
  const sizes = Uint16Array.from(readings, ({ topic }) => topic.size);
  const shared = new Uint16Array(readings.length);
  for (const [place, { topic, numbers }] of readings.entries()) {
    const alike: number[] = [];
    const { size } = topic;
    shared.fill(0, 0, place);
    for (const term of topic) {
      const earlier = holders.get(`${numbers} ${term}`) ?? [];
      for (let at = 0; at < earlier.length; at++) {
        const other = earlier[at] as number;
        if (++(shared[other] as number) === leastShared(size, sizes[other] as number)) alike.push(other);
      }
      if (earlier.push(place) === 1) holders.set(`${numbers} ${term}`, earlier);
    }
    visit(place, alike, shared);
  }
}

export function findPairs(requirements: readonly Requirement[], isSettled: (pair: Pair) => boolean): Pair[] {
  const readings = requirements.map(({ text }) => readWording(text));
  const pairs = declaredPairs(requirements).filter((pair) => !isSettled(pair));
  forEachOverlap(readings, (place, alike, shared) => {
    const limit = pairs.length + PAIRS_PER_REQUIREMENT;
    const later = requirements[place] as Requirement;
    for (const other of alike) {
      const relation = relationOf(readings[other] as Reading, readings[place] as Reading, shared[other] as number);
      const pair = relation && { ...relation, earlier: requirements[other] as Requirement, later };
      if (pair && !isSettled(pair) && pairs.push(pair) === limit) break;
    }
  });
  return pairs;
}
