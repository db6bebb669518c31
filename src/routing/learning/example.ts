/**
 * What one prompt showed about one skill.
 * `right` and `wrong`: the user said so. `chosen`: it was loaded though we had not put it first.
 * `taken`: it was loaded as we had suggested. `ignored`: we put it first, and the work went on without it.
 */
export const VERDICTS = ['right', 'wrong', 'chosen', 'taken', 'ignored'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Example {
  id: string;
  /** The skill's name, so that what was learned holds for each copy of it. */
  skill: string;
  verdict: Verdict;
  /** What `termsToStore` gave for the prompt. */
  terms: string[];
  /** The skills that words alone put above it. */
  passedOver: string[];
  /** Hashed ids of the latest prompts with these very terms that showed it. None where the user said it. */
  prompts: string[];
  /** Of the latest one, in milliseconds since the epoch. */
  at: number;
  project: string;
}

export interface IndexedExample extends Pick<Example, 'skill' | 'verdict' | 'at'> {
  times: number;
  /** The terms of the skill's name, with shares that sum to one. */
  name: [key: number, share: number][];
}

type Judged = Pick<Example, 'verdict'>;
export const isStated = ({ verdict }: Judged): boolean => verdict === 'right' || verdict === 'wrong';
/** Someone picked the skill, and not because we had put it first. */
export const isChoice = ({ verdict }: Judged): boolean => verdict === 'right' || verdict === 'chosen';

export const habitLabel = (skill: string, how: 'chosen' | 'taken'): string => `${how} ${skill}`;
export const preferenceLabel = (skill: string, over: string): string => `prefer ${skill}\n${over}`;

/** Names the examples' index in the cache. */
export const EXAMPLES_SHELF = 'learned';

export const LEARNED_FILE = { name: 'learned.json' };
