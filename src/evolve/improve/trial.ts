// Tries descriptions against the user's whole library, offline.
import type { Library } from '../../library/library.js';
import { promptsOf } from '../../lint/score/prompts.js';
import type { Router } from '../../routing/router.js';
import { readDocument } from '../../skill/document.js';
import { distinct, shareOf } from '../tally.js';
import { topicsOf } from '../wording.js';
import type { Subject } from './candidate.js';

export interface Recall {
  prompts: number;
  /** For how many the skill ranks first, and for how many the hook would offer it. */
  first: number;
  offered: number;
  /** For how many it is far ahead of the next skill. A narrow win is lost when the request is worded a little differently. */
  clear: number;
}

/** A prompt that is not the skill's: one of another skill, or one that its own cases say it should leave. */
interface Foreign {
  prompt: string;
  topics: string[];
  /** `unwanted` must not even be offered. A `sentence` is from another skill's description. */
  kind: 'unwanted' | 'request' | 'sentence';
}

interface Standing {
  isFirst: boolean;
  isOffered: boolean;
  isClear: boolean;
}

/** How many times the next skill's score makes a win clear. */
const CLEAR_LEAD = 2;
/** A skill has every word of its own sentence, and loses it to no description that has less than this share of them. */
const LEAST_OVERLAP = 0.4;

export const creditOf = ({ first, offered, clear }: Recall): number => first + offered + clear;

export const losesNothing = (before: Recall, after: Recall): boolean =>
  after.first >= before.first && after.offered >= before.offered;

export class Trial {
  private readonly body: string;
  private readonly namesakes: string[];
  private readonly foreign: Foreign[];
  private readonly asItIs: (prompt: string) => Standing;
  private readonly before = new Map<string, Standing>();

  /** `real` are the prompts after which each skill was loaded, by its id. */
  constructor(
    private readonly router: Router,
    private readonly subject: Subject,
    { skills }: Library,
    unwanted: readonly string[],
    real: ReadonlyMap<string, readonly string[]>,
  ) {
    const { name, path, description } = subject.skill;
    this.body = readDocument(path).body;
    this.namesakes = skills.filter((skill) => skill.name === name).map((skill) => skill.path);
    const foreign = (kind: Foreign['kind'], prompts: readonly string[]): Foreign[] =>
      distinct(prompts).map((prompt) => ({ prompt, topics: topicsOf(prompt), kind }));
    const others = skills
      .filter((skill) => skill.name !== name)
      .flatMap((skill) => {
        const { wanted, triggers, ownWords } = promptsOf(skill);
        return [
          ...foreign('request', [...wanted, ...triggers, ...(real.get(skill.id) ?? [])]),
          ...foreign('sentence', ownWords),
        ];
      });
    this.foreign = [...foreign('unwanted', unwanted), ...others];
    this.asItIs = this.standingWith(description);
  }

  /** How many prompts the skill must leave alone. */
  get guarded(): number {
    return this.foreign.length;
  }

  standingWith(description: string): (prompt: string) => Standing {
    const { skill } = this.subject;
    const router = this.router.withTrial({
      add: [{ ...skill, description, body: this.body }],
      without: this.namesakes,
    });
    return (prompt) => {
      const { matches } = router.route(prompt);
      const [best, next] = matches;
      return {
        isFirst: best?.path === skill.path,
        isClear: best?.path === skill.path && best.score >= CLEAR_LEAD * (next?.score ?? 0),
        isOffered: matches.some(({ path, offered }) => offered && path === skill.path),
      };
    };
  }

  recallWith(description: string, prompts: readonly string[]): Recall {
    const standings = prompts.map(this.standingWith(description));
    return {
      prompts: prompts.length,
      first: standings.filter(({ isFirst }) => isFirst).length,
      clear: standings.filter(({ isClear }) => isClear).length,
      offered: standings.filter(({ isOffered }) => isOffered).length,
    };
  }

  /** The foreign prompts that the skill would newly win. Only one that has some of these words can be among them. */
  takenWith(description: string, words: string = description): string[] {
    const [standingOf, topics] = [this.standingWith(description), new Set(topicsOf(words))];
    const described = new Set(topicsOf(`${this.subject.skill.name} ${description}`));
    const isAtRisk = (one: Foreign): boolean =>
      one.topics.some((topic) => topics.has(topic)) &&
      (one.kind !== 'sentence' || shareOf(one.topics, (topic) => described.has(topic)) >= LEAST_OVERLAP);
    const wins = ({ isFirst, isOffered }: Standing, { kind }: Foreign): boolean =>
      kind === 'unwanted' ? isOffered : isFirst;
    const wonBefore = (one: Foreign): boolean => {
      if (!this.before.has(one.prompt)) this.before.set(one.prompt, this.asItIs(one.prompt));
      return wins(this.before.get(one.prompt) as Standing, one);
    };
    return this.foreign
      .filter((one) => isAtRisk(one) && wins(standingOf(one.prompt), one) && !wonBefore(one))
      .map(({ prompt }) => prompt);
  }
}
