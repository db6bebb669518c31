// Tries descriptions against the user's whole library, offline.
import type { Library } from '../../library/library.js';
import { promptsOf } from '../../lint/score/prompts.js';
import { sentencesOf } from '../../lint/score/substance.js';
import type { Router } from '../../routing/router.js';
import { readDocument } from '../../skill/document.js';
import { distinct } from '../tally.js';
import { topicsOf } from '../wording.js';
import type { Subject } from './candidate.js';

export interface Recall {
  prompts: number;
  /** For how many the skill ranks first, and for how many the hook would offer it. */
  first: number;
  offered: number;
}

/** A prompt that is not the skill's: one of another skill, or one that its own cases say it should leave. */
interface Foreign {
  prompt: string;
  topics: string[];
  /** It must not even be offered. */
  isUnwanted: boolean;
}

interface Standing {
  isFirst: boolean;
  isOffered: boolean;
}

export const creditOf = ({ first, offered }: Recall): number => first + offered;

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
    const others = skills
      .filter((skill) => skill.name !== name)
      .flatMap((skill) => {
        const { wanted, triggers, ownWords } = promptsOf(skill);
        return [
          ...wanted,
          ...triggers,
          ...ownWords,
          ...sentencesOf(skill.description).slice(0, 1),
          ...(real.get(skill.id) ?? []),
        ];
      });
    const foreign = (isUnwanted: boolean) => (prompt: string) => ({ prompt, topics: topicsOf(prompt), isUnwanted });
    this.foreign = [...unwanted.map(foreign(true)), ...distinct(others).map(foreign(false))];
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
      return {
        isFirst: matches[0]?.path === skill.path,
        isOffered: matches.some(({ path, offered }) => offered && path === skill.path),
      };
    };
  }

  recallWith(description: string, prompts: readonly string[]): Recall {
    const standings = prompts.map(this.standingWith(description));
    return {
      prompts: prompts.length,
      first: standings.filter(({ isFirst }) => isFirst).length,
      offered: standings.filter(({ isOffered }) => isOffered).length,
    };
  }

  /** The foreign prompts that the skill would newly win. Only one that has some of these words can be among them. */
  takenWith(description: string, words: string = description): string[] {
    const [standingOf, topics] = [this.standingWith(description), new Set(topicsOf(words))];
    const wins = ({ isFirst, isOffered }: Standing, { isUnwanted }: Foreign): boolean =>
      isUnwanted ? isOffered : isFirst;
    const wonBefore = (one: Foreign): boolean => {
      if (!this.before.has(one.prompt)) this.before.set(one.prompt, this.asItIs(one.prompt));
      return wins(this.before.get(one.prompt) as Standing, one);
    };
    return this.foreign
      .filter(
        (one) => one.topics.some((topic) => topics.has(topic)) && wins(standingOf(one.prompt), one) && !wonBefore(one),
      )
      .map(({ prompt }) => prompt);
  }
}
