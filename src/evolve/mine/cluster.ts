// Groups tasks by merging, the closest first. A group meets only a few others, found through its weightiest
// steps and words, so the time grows with the number of tasks and not with its square.
import { addTo, dot, type Profile, type Vector } from './vectors.js';

/** Each round merges what is at least this alike. */
const ROUNDS = [1.15, 0.95, 0.82, 0.7, 0.68];
/** Below this likeness of steps, no wording makes two tasks the same. */
const LEAST_STEPS = 0.45;
const WORDING = 0.55;
const KEYS = { steps: 4, words: 2 };
const GROUPS_PER_KEY = 8;

/** A sum of vectors that knows its length. */
class Sum {
  readonly vector: Vector;
  private square: number;

  constructor(first: Vector) {
    this.vector = new Map(first);
    this.square = dot(first, first);
  }

  add(other: Sum): void {
    this.square += other.square + 2 * dot(this.vector, other.vector);
    addTo(this.vector, other.vector);
  }

  cosine(other: Sum): number {
    return dot(this.vector, other.vector) / (Math.sqrt(this.square * other.square) || 1);
  }

  weightiest(amount: number, isShared: (key: string) => boolean): string[] {
    const entries = [...this.vector].filter(([key]) => isShared(key)).sort((a, b) => b[1] - a[1]);
    return entries.slice(0, amount).map(([key]) => key);
  }
}

interface Group {
  members: Profile[];
  steps: Sum;
  words: Sum;
  /** The sum over its members. */
  trust: number;
}

function likeness(one: Group, other: Group): number {
  const steps = one.steps.cosine(other.steps);
  if (steps < LEAST_STEPS) return 0;
  const trust = Math.min(one.trust / one.members.length, other.trust / other.members.length);
  return steps * trust + WORDING * one.words.cosine(other.words);
}

function merge(into: Group, { members, steps, words, trust }: Group): void {
  for (const member of members) into.members.push(member);
  into.steps.add(steps);
  into.words.add(words);
  into.trust += trust;
}

function mergeRound(groups: readonly Group[], least: number, keysOf: (group: Group) => string[]): Group[] {
  const index = new Map<string, Group[]>();
  const kept: Group[] = [];
  for (const group of groups.toSorted((a, b) => b.members.length - a.members.length)) {
    const keys = keysOf(group);
    let [best, bestLikeness]: [Group | undefined, number] = [undefined, least];
    for (const other of new Set(keys.flatMap((key) => index.get(key) ?? []))) {
      const value = likeness(group, other);
      if (value >= bestLikeness) [best, bestLikeness] = [other, value];
    }
    if (best) merge(best, group);
    else kept.push(group);
    for (const key of keys) {
      const listed = index.get(key) ?? [];
      index.set(key, listed);
      // The largest groups came first and keep their places; the last place goes to the newest.
      if (!listed.includes(best ?? group)) listed[Math.min(listed.length, GROUPS_PER_KEY - 1)] = best ?? group;
    }
  }
  return kept;
}

function sharedKeys(vectors: Iterable<Vector>): (key: string) => boolean {
  const isShared = new Map<string, boolean>();
  for (const vector of vectors) for (const key of vector.keys()) isShared.set(key, isShared.has(key));
  return (key) => isShared.get(key) === true;
}

export function clusterTasks(profiles: readonly Profile[]): Profile[][] {
  const isSharedStep = sharedKeys(profiles.map(({ steps }) => steps));
  const isSharedWord = sharedKeys(profiles.map(({ words }) => words));
  const keysOf = ({ steps, words }: Group): string[] => {
    const jobs = steps.weightiest(KEYS.steps, isSharedStep);
    // Many groups may share a step, and far fewer share it with a second step or a word.
    const pairs = [...jobs.slice(1), ...words.weightiest(KEYS.words, isSharedWord)].map((key) =>
      [jobs[0], key].sort().join('\n'),
    );
    return jobs.length > 0 ? [...jobs, ...pairs] : [];
  };
  let groups = profiles.map(
    (profile): Group => ({
      members: [profile],
      steps: new Sum(profile.steps),
      words: new Sum(profile.words),
      trust: profile.trust,
    }),
  );
  for (const least of ROUNDS) groups = mergeRound(groups, least, keysOf);
  return groups.map(({ members }) => members);
}
