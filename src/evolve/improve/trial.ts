// Tries descriptions against the user's whole library, offline.
import type { Skill } from '../../library/skill.js';
import { readDocument } from '../../skill/document.js';
import { cached } from '../../store/cached.js';
import { shareOf } from '../sets.js';
import { topicsOf } from '../wording.js';
import { type Probe, probesOf, type Surroundings } from './surroundings.js';

export interface Recall {
  prompts: number;
  /** For how many the skill ranks first, for how many the hook would offer it, and for how many it and no other. */
  first: number;
  offered: number;
  alone: number;
}

interface Standing {
  isFirst: boolean;
  isOffered: boolean;
  isAlone: boolean;
}

/** A skill has every word of its own sentence, and loses it to no description that has less than this share of them. */
const LEAST_OVERLAP = 0.4;

export const creditOf = ({ first, offered }: Recall): number => first + offered;

/** A rival that is offered beside the skill will beat it on a prompt that is worded a little otherwise. */
export const byMerit = (a: Recall, b: Recall): number => creditOf(b) - creditOf(a) || b.alone - a.alone;

export const losesNothing = (before: Recall, after: Recall): boolean =>
  after.first >= before.first && after.offered >= before.offered;

export class Trial {
  readonly skill: Skill & { body: string };
  private readonly foreign: Probe[];
  private readonly trials = new Map<string, (prompt: string) => Standing>();

  /** The skill takes the place of those of its name. `unwanted` are the prompts that its own cases say it should leave. */
  constructor(
    private readonly surroundings: Surroundings,
    skill: Skill,
    unwanted: readonly string[],
  ) {
    this.skill = { ...skill, body: readDocument(skill.path).body };
    const theirs = surroundings.probes.filter(({ owner }) => owner !== skill.name);
    this.foreign = [...probesOf('unwanted', unwanted), ...theirs];
  }

  /** How many prompts the skill must leave alone. */
  get guarded(): number {
    return this.foreign.length;
  }

  /** What other skills' descriptions speak of, which is nobody's secret. */
  get publicTopics(): Set<string> {
    return new Set(this.foreign.flatMap(({ kind, topics }) => (kind === 'sentence' ? topics : [])));
  }

  /** Each description is indexed once, and each prompt routed once for it. */
  private standingWith(description: string): (prompt: string) => Standing {
    return cached(this.trials, description, () => {
      const { name, path } = this.skill;
      const router = this.surroundings.router.withTrial({
        add: [{ ...this.skill, description }],
        inPlaceOf: [name],
      });
      const standings = new Map<string, Standing>();
      return (prompt) =>
        cached(standings, prompt, () => {
          const { matches } = router.route(prompt);
          const offers = matches.filter(({ offered }) => offered);
          const isOffered = offers.some((match) => match.path === path);
          return { isFirst: matches[0]?.path === path, isOffered, isAlone: isOffered && offers.length === 1 };
        });
    });
  }

  /** The prompts for which the skill would not be both first and offered. */
  missedWith(description: string, prompts: readonly string[]): string[] {
    const standingOf = this.standingWith(description);
    return prompts.filter((prompt) => !(standingOf(prompt).isFirst && standingOf(prompt).isOffered));
  }

  recallWith(description: string, prompts: readonly string[]): Recall {
    const standings = prompts.map(this.standingWith(description));
    return {
      prompts: prompts.length,
      first: standings.filter(({ isFirst }) => isFirst).length,
      offered: standings.filter(({ isOffered }) => isOffered).length,
      alone: standings.filter(({ isAlone }) => isAlone).length,
    };
  }

  /** The foreign prompts that the skill would newly win. Only one that has some of these words can be among them. */
  takenWith(description: string, words: string = description): string[] {
    const [standingOf, topics] = [this.standingWith(description), new Set(topicsOf(words))];
    const described = new Set(topicsOf(`${this.skill.name} ${description}`));
    const isAtRisk = (one: Probe): boolean =>
      one.topics.some((topic) => topics.has(topic)) &&
      (one.kind !== 'sentence' || shareOf(one.topics, (topic) => described.has(topic)) >= LEAST_OVERLAP);
    const wins = ({ isFirst, isOffered }: Standing, { kind }: Probe): boolean =>
      kind === 'unwanted' ? isOffered : isFirst;
    const asItIs = this.standingWith(this.skill.description);
    return this.foreign
      .filter((one) => isAtRisk(one) && wins(standingOf(one.prompt), one) && !wins(asItIs(one.prompt), one))
      .map(({ prompt }) => prompt);
  }
}
