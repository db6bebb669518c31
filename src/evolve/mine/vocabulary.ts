// The words of a chore's prompts and steps, with how much each says of it.

import { cached } from '../../store/cached.js';
import { forEachTranslation } from '../../text/glossary.js';
import { tally } from '../../text/tally.js';
import { distinct } from '../sets.js';
import { topicsOf, type Word, wordsIn } from '../wording.js';
import type { Procedure } from './procedure.js';
import { withWholeVerbs } from './verbs.js';
import type { Work } from './work.js';

/** A word says nothing of a chore if other tasks use it this many times as often, and this share of all tasks does. */
const WIDESPREAD = { times: 4, share: 0.005 };

const OPENING = /^(?:please |pls |(?:can|could) you )*([a-z]+)\b( (?:an?|the|my|our|this|that|these|those|all) )?/;

/** How often the tasks outside a chore speak of a topic, and how many tasks there are. */
export interface Elsewhere {
  uses: (topic: string) => number;
  tasks: number;
}

export function elsewhereIn(history: readonly Work[]): (chore: readonly Work[]) => Elsewhere {
  const topicsIn = (works: readonly Work[]) => tally(works.flatMap(({ topics }) => topics));
  const all = topicsIn(history);
  return (chore) => {
    const own = topicsIn(chore);
    return { uses: (topic) => (all.get(topic) ?? 0) - (own.get(topic) ?? 0), tasks: history.length };
  };
}

export function inEnglish(word: string): string {
  let english = word;
  forEachTranslation(word, (translation) => {
    english = translation.english[0] ?? word;
  });
  return english;
}

export interface Said extends Word {
  /** The word, or its translation where the glossary has one. */
  english: string;
  /** Its term, in English likewise. */
  topic: string;
  /** In how many prompts it stands, in any form. */
  prompts: number;
  isInSteps: boolean;
  isWidespread: boolean;
  /** It opens a prompt as only a verb does, so it is one whether we know it or not. */
  isImperative: boolean;
}

export interface Vocabulary {
  /** The words of each prompt, in their order. */
  prompts: Said[][];
  /** Those of each job that is not routine, such as `crm_merge_contacts`. */
  jobs: Said[][];
  /** The names of the folders in which it edits. */
  folders: Said[];
  /** Those that are not routine, if there are any. */
  programs: string[];
}

export const usesOf = ({ prompts, isInSteps }: Said): number => prompts + Number(isInSteps);

/** A rare word of a single prompt may be private. The steps go into the skill in any case. */
export const isPublic = (word: Said): boolean => word.prompts > 1 || word.isInSteps || word.isCommon;

/** Such as "cert" and "certificate". */
export const isAkin = (one: string, other: string): boolean =>
  one === other || (Math.min(one.length, other.length) >= 4 && (one.startsWith(other) || other.startsWith(one)));

/** The prompt's words, without those that the task passed on as arguments and that the steps do not always have. */
function ownWords({ prompt, project, steps }: Work, ofSteps: ReadonlySet<string>): Word[] {
  const passedOn = new Set(topicsOf(steps.map(({ text }) => text).join(' ')));
  const words = wordsIn(withWholeVerbs(prompt), [project]);
  return words.filter(({ term }) => ofSteps.has(term) || !passedOn.has(term));
}

/** The prompt's first word, if an article follows it, as in "Drain the node", or it is what a job does, as in `kubectl drain`. */
function imperativeIn(prompt: string, jobs: readonly string[]): string | undefined {
  const [, first = '', article] = OPENING.exec(prompt.toLowerCase()) ?? [];
  return article || jobs.some((job) => job.split(/[ _]/).indexOf(first) > 0) ? first : undefined;
}

export function vocabularyOf(works: readonly Work[], { steps }: Procedure, elsewhere: Elsewhere): Vocabulary {
  const constant = (text: string): string => text.replace(/<[\w-]+>/g, ' ');
  const ofSteps = new Set(topicsOf(steps.map(({ text }) => constant(text)).join(' ')));
  const spoken = works.map(({ prompt }) => topicsOf(withWholeVerbs(prompt)));
  const standings = new Map<string, Pick<Said, 'prompts' | 'isInSteps' | 'isWidespread'>>();
  const standingOf = (topic: string) => {
    const hasIt = (topics: Iterable<string>): boolean => [...topics].some((one) => isAkin(one, topic));
    const [prompts, isInSteps] = [spoken.filter(hasIt).length, hasIt(ofSteps)];
    const limit = Math.max(WIDESPREAD.times * (prompts + Number(isInSteps)), WIDESPREAD.share * elsewhere.tasks);
    return { prompts, isInSteps, isWidespread: elsewhere.uses(topic) > limit };
  };
  const said = (words: readonly Word[], imperative?: string): Said[] =>
    words.map((word) => {
      const [topic = word.term] = topicsOf(word.word);
      const standing = cached(standings, topic, () => standingOf(topic));
      return { ...word, english: inEnglish(word.word), topic, ...standing, isImperative: word.word === imperative };
    });
  const saidIn = (name: string): Said[] => said(wordsIn(name.replace(/\.\w+$|[\W\d_]+/g, ' ')));

  const special = distinct(
    works.flatMap((work) => work.steps.flatMap(({ tier, name }) => (tier === 'special' ? name : []))),
  );
  const all = steps.filter(({ kind }) => kind !== 'edit').map(({ job }) => job);
  const jobs = all.filter((job) => special.some((name) => job.startsWith(name)));
  return {
    prompts: works.map((work) => said(ownWords(work, ofSteps), imperativeIn(work.prompt, jobs))),
    jobs: jobs.map(saidIn),
    folders: steps.flatMap(({ kind, text }) => (kind === 'edit' ? saidIn(constant(text).split('/').at(-2) ?? '') : [])),
    programs: distinct((jobs.length > 0 ? jobs : all).map((job) => job.split(/[ _.]/)[0] ?? '')),
  };
}
