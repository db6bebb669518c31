// The whole history, which says what a group of tasks may share by chance.

import { cached } from '../../store/cached.js';
import { tally } from '../../text/tally.js';
import { distinct, shareOf } from '../sets.js';
import type { Profile } from './vectors.js';

/** A shorter history may be little but one chore, so it counts as this many tasks, of which the rest are unrelated. */
const LEAST_TASKS = 400;
/** How many coincidences may pass in a whole history. */
const FALSE_ALARMS = 0.1;

/** Finds the tasks that have all of some keys, by way of the rarest. */
class Holders {
  private readonly byKey = new Map<string, Set<Profile>>();
  private readonly found = new Map<string, Set<Profile>>();

  constructor(profiles: readonly Profile[], side: 'steps' | 'words') {
    for (const profile of profiles)
      for (const key of profile[side].keys()) cached(this.byKey, key, () => new Set()).add(profile);
  }

  of(keys: readonly string[]): ReadonlySet<Profile> {
    const [fewest = new Set<Profile>(), ...others] = keys
      .map((key) => this.byKey.get(key) ?? new Set<Profile>())
      .sort((a, b) => a.size - b.size);
    if (others.length === 0) return fewest;
    return cached(
      this.found,
      keys.toSorted().join('\n'),
      () => new Set([...fewest].filter((profile) => others.every((holders) => holders.has(profile)))),
    );
  }
}

export const takesOneStep = ({ work }: Profile): boolean =>
  distinct(work.steps.filter(({ tier }) => tier !== 'look').map(({ name }) => name)).length === 1;

export class Background {
  readonly taking: Holders;
  readonly saying: Holders;
  private readonly tasks: number;
  /** Of the tasks that take a special step, the share that take no other. */
  readonly rateOfLoneSteps: number;
  /** How many special jobs recur. */
  readonly jobs: number;

  constructor(profiles: readonly Profile[]) {
    this.taking = new Holders(profiles, 'steps');
    this.saying = new Holders(profiles, 'words');
    this.tasks = Math.max(LEAST_TASKS, profiles.length);
    const jobsOf = ({ work }: Profile) =>
      distinct(work.steps.filter(({ tier }) => tier === 'special').map(({ name }) => name));
    this.rateOfLoneSteps = shareOf(
      profiles.filter((one) => jobsOf(one).length > 0),
      takesOneStep,
    );
    this.jobs = [...tally(profiles.flatMap(jobsOf)).values()].filter((times) => times > 2).length;
  }

  rateOf({ size }: ReadonlySet<Profile>): number {
    return size / this.tasks;
  }

  /**
   * Whether so many hits in so many tries are too many for luck at that rate, by Chernoff's bound on a binomial tail.
   * A longer history has more places for a coincidence, one for each task, and asks for more.
   */
  isBeyondChance(hits: number, tries: number, rate: number, odds = this.tasks / FALSE_ALARMS): boolean {
    const share = hits / tries;
    const ofMisses = hits < tries ? (tries - hits) * Math.log((1 - share) / (1 - rate)) : 0;
    return share > rate && hits * Math.log(share / rate) + ofMisses >= Math.log(odds);
  }
}
