import type { Skill } from '../../library/skill.js';
import { cached } from '../../store/cached.js';
import type { Term } from '../../text/analyser.js';
import { registerOf } from '../../text/everyday.js';
import { ownName, purposeOf } from './traits.js';
import { forEachWord, type Word } from './words.js';

/** A word, with how the whole library uses it. */
export interface Usage {
  /** As a name, if any skill writes it so. */
  spelling: string;
  /** It belongs to no everyday talk. */
  isSpecial: boolean;
  /** How many skills have it. */
  skills: number;
  /** How often it is written as the name of something, and how often as an ordinary word. */
  asName: number;
  asWord: number;
}

/** A word of one skill. */
export interface Use {
  usage: Usage;
  spelling: string;
  inName: boolean;
  /** How often its purpose has it. */
  mentions: number;
}

/** Rarity is judged as if this many other skills lay beside the real ones, since a few skills have no statistics. */
const IMAGINED_SKILLS = 50;

/** Two capitals have too many meanings, and these words end the names of unrelated products. */
const VAGUE =
  /^(?:[A-Z]{2}s?|[Pp]ro|[Mm]ax|[Ss]tudio|[Ss]uite|[Hh]ub|[Kk]it|[Tt]oolkit|[Ll]ite|CLIs?|SDKs?|APIs?|URLs?)$/;

/** A word as one skill alone has it. `nameSpelling` is how it is first written as a name, if it is. */
export interface OwnWord extends Omit<Use, 'usage'>, Pick<Usage, 'isSpecial' | 'asName' | 'asWord'> {
  key: string;
  nameSpelling?: string;
}

/** Many skills have each word. */
const specialTerms = new Map<number, boolean>();
const isSpecialTerm = (term: Term): boolean => cached(specialTerms, term.hash, () => registerOf(term) === 'special');

/** The words of a skill's name and purpose. */
export function ownWordsOf(skill: Skill): OwnWord[] {
  const words = new Map<string, OwnWord>();
  const ownOf = ({ key, spelling, terms }: Word): OwnWord =>
    cached(words, key, () => {
      const isSpecial = terms.some(isSpecialTerm);
      return { key, spelling, isSpecial, inName: false, mentions: 0, asName: 0, asWord: 0 };
    });
  // A name is in lower case by rule, so only the purpose shows what is a proper noun.
  forEachWord(purposeOf(skill), (word) => {
    const own = ownOf(word);
    own.mentions++;
    if (word.isName === false) own.asWord++;
    else if (word.isName && own.asName++ === 0) own.nameSpelling = word.spelling;
  });
  forEachWord(ownName(skill), (word) => {
    ownOf(word).inName = true;
  });
  return [...words.values()];
}

/** The words of each skill, with how the whole library uses them. */
export function usesOf(skills: readonly (readonly OwnWord[])[]): Use[][] {
  const usages = new Map<string, Usage>();
  return skills.map((words) =>
    words.map(({ key, spelling, nameSpelling, isSpecial, inName, mentions, asName, asWord }) => {
      const usage = cached(usages, key, () => ({ spelling, isSpecial, skills: 0, asName: 0, asWord: 0 }));
      if (usage.asName === 0 && nameSpelling) usage.spelling = nameSpelling;
      usage.skills++;
      usage.asName += asName;
      usage.asWord += asWord;
      return { usage, spelling, inName, mentions };
    }),
  );
}

/** 1 for a word that two skills have, and less the more have it. */
export function rarityOf({ skills }: Usage, librarySize: number): number {
  const all = librarySize + IMAGINED_SKILLS;
  return Math.log(all / Math.max(2, skills)) / Math.log(all / 2);
}

/** Whether the word names a thing: a product, a format, a standard. */
export function isEntity({ isSpecial, asName, asWord, spelling }: Usage): boolean {
  if (isSpecial ? asName < asWord : asName < 2 || asWord > 0) return false;
  // Many skills are named for a role, such as "tester", that their descriptions never spell out.
  return !VAGUE.test(spelling) && (asName > 0 || !/^[a-z]+(?:er|or|ian|ist)$/.test(spelling));
}
