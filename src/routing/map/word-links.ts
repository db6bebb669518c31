// The edges that come from shared words: skills about one thing, and skills that do one job.
import type { Skill } from '../../library/skill.js';
import { listOf } from '../../text/format.js';
import type { Link } from './edge.js';
import { ownName } from './traits.js';
import { isEntity, rarityOf, type Usage, type Use } from './vocabulary.js';

type Vector = Map<Usage, number>;

interface Pair {
  from: number;
  to: number;
  similarity: number;
}

/** A word is rare up to this many skills. That also bounds the pairs that one word can bring. */
const MOST_HOLDERS = 80;
/** In a small library, it must also be missing from most skills. */
const RARE = { share: 0.25, always: 6 };
const ANCHOR = { least: 0.25, nearest: 5, inName: 3, unshared: 0.3, doubt: 0.9 };
const ALTERNATIVE = {
  least: 0.55,
  nearest: 3,
  inName: 1.5,
  onlyInName: 0.5,
  sameName: 0.2,
  onRareWords: 0.15,
  mostHolders: 40,
};
/** Among more skills than this, one word that both mention in passing is too often chance. */
const CHANCE_FROM = 300;
/** Even a perfect likeness weighs less than what an author declared. */
const INFERRED = 0.9;
const WORDS_SHOWN = 4;

/** `doubt` lengthens the vector, so that a skill's only word is not for that reason a strong one. */
function unitVector(uses: readonly Use[], weigh: (use: Use) => number, doubt = 0): Vector {
  const weights = uses.map(weigh);
  const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, doubt ** 2));
  const vector: Vector = new Map();
  for (const [place, weight] of weights.entries())
    if (weight > 0) vector.set((uses[place] as Use).usage, weight / length);
  return vector;
}

function cosine(a: Vector, b: Vector): number {
  let sum = 0;
  for (const [usage, weight] of a) sum += weight * (b.get(usage) ?? 0);
  return sum;
}

/** For each vector, the few that agree with it most on words that at most `mostHolders` skills have. */
function nearestPairs(vectors: readonly Vector[], mostHolders: number, least: number, nearest: number): Pair[] {
  const postings = new Map<Usage, { holders: number[]; weights: number[] }>();
  for (const [position, vector] of vectors.entries()) {
    for (const [usage, weight] of vector) {
      if (usage.skills < 2 || usage.skills > mostHolders) continue;
      const list = postings.get(usage) ?? { holders: [], weights: [] };
      postings.set(usage, list);
      list.holders.push(position);
      list.weights.push(weight);
    }
  }
  const sums = new Float64Array(vectors.length);
  return vectors.flatMap((vector, from) => {
    const touched: number[] = [];
    for (const [usage, weight] of vector) {
      const { holders = [], weights = [] } = postings.get(usage) ?? {};
      for (let place = 0; place < holders.length; place++) {
        const to = holders[place] as number;
        if (sums[to] === 0) touched.push(to);
        sums[to] = (sums[to] as number) + weight * (weights[place] as number);
      }
    }
    const pairs: Pair[] = [];
    for (const to of touched) {
      if (to !== from && (sums[to] as number) >= least) pairs.push({ from, to, similarity: sums[to] as number });
      sums[to] = 0;
    }
    return pairs.sort((a, b) => b.similarity - a.similarity || a.to - b.to).slice(0, nearest);
  });
}

function sharedWords(a: Vector, b: Vector, mostHolders = Number.POSITIVE_INFINITY): Usage[] {
  return [...a]
    .filter(([usage]) => b.has(usage) && usage.skills <= mostHolders)
    .sort(([one, first], [other, second]) => second * (b.get(other) as number) - first * (b.get(one) as number))
    .slice(0, WORDS_SHOWN)
    .map(([usage]) => usage);
}

/** Pairs of skills that name the same rare things, with the names that each pair shares. */
export function anchorLinks(uses: readonly Use[][]): (Link & { anchors: string[] })[] {
  const mostHolders = Math.min(MOST_HOLDERS, Math.max(RARE.always, RARE.share * uses.length));
  const vectors = uses.map((words) =>
    unitVector(
      words,
      ({ usage, inName }) =>
        isEntity(usage)
          ? rarityOf(usage, uses.length) ** 2 * (inName ? ANCHOR.inName : 1) * (usage.skills > 1 ? 1 : ANCHOR.unshared)
          : 0,
      ANCHOR.doubt,
    ),
  );
  const isNamedFor = (position: number, anchor?: Usage): boolean =>
    uses[position]?.some(({ usage, inName }) => inName && usage === anchor) ?? false;
  return nearestPairs(vectors, mostHolders, ANCHOR.least, ANCHOR.nearest).flatMap(({ from, to, similarity }) => {
    const shared = sharedWords(vectors[from] as Vector, vectors[to] as Vector, mostHolders);
    const isPassing = shared.length === 1 && !isNamedFor(from, shared[0]) && !isNamedFor(to, shared[0]);
    if (isPassing && uses.length > CHANCE_FROM) return [];
    const anchors = shared.map(({ spelling }) => spelling);
    return [
      {
        from,
        to,
        kind: 'co_anchor' as const,
        reason: `both name ${listOf(anchors)}`,
        weight: INFERRED * similarity,
        anchors,
      },
    ];
  });
}

/** Skills of one family share a template. Their names agree but for a subject that each has and the other lacks. */
function areSiblings(a: readonly Use[], b: readonly Use[]): boolean {
  const within = (uses: readonly Use[], { usage }: Use): Use | undefined => uses.find((use) => use.usage === usage);
  const hasOwnSubject = (own: readonly Use[], other: readonly Use[]): boolean =>
    own.some((use) => use.inName && use.mentions > 0 && !within(other, use)?.inName);
  return (
    a.filter((use) => use.inName && within(b, use)?.inName).length >= 2 && hasOwnSubject(a, b) && hasOwnSubject(b, a)
  );
}

/** Pairs of skills that describe their jobs in much the same words, or that have one name and some words in common. */
export function alternativeLinks(skills: readonly Skill[], uses: readonly Use[][]): Link[] {
  // What sets a skill apart is its verbs too, so an everyday word is not discounted.
  const vectors = uses.map((words) =>
    unitVector(
      words,
      ({ usage, inName, mentions }) =>
        rarityOf(usage, uses.length) * (mentions > 0 ? (inName ? ALTERNATIVE.inName : 1) : ALTERNATIVE.onlyInName),
    ),
  );
  const names = skills.map((skill) => ownName(skill).toLowerCase());
  return nearestPairs(vectors, ALTERNATIVE.mostHolders, ALTERNATIVE.onRareWords, ALTERNATIVE.nearest).flatMap(
    ({ from, to }): Link[] => {
      const [a, b] = [vectors[from] as Vector, vectors[to] as Vector];
      const similarity = cosine(a, b);
      if (similarity < (names[from] === names[to] ? ALTERNATIVE.sameName : ALTERNATIVE.least)) return [];
      if (areSiblings(uses[from] as Use[], uses[to] as Use[])) return [];
      const spell = (usage: Usage): string | undefined => uses[from]?.find((use) => use.usage === usage)?.spelling;
      const reason = `both describe one job: ${sharedWords(a, b).map(spell).join(', ')}`;
      return [{ from, to, kind: 'alternative', reason, weight: INFERRED * similarity }];
    },
  );
}
