import type { Skill } from '../../library/skill.js';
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

/** The words of each skill's name and purpose. */
export function usesOf(skills: readonly Skill[]): Use[][] {
  const usages = new Map<string, Usage>();
  const usageOf = ({ key, spelling, terms }: Word): Usage => {
    let usage = usages.get(key);
    if (!usage) {
      const isSpecial = terms.some((term) => registerOf(term) === 'special');
      usage = { spelling, isSpecial, skills: 0, asName: 0, asWord: 0 };
      usages.set(key, usage);
    }
    return usage;
  };
  return skills.map((skill) => {
    const uses = new Map<Usage, Use>();
    const useOf = (word: Word): Use => {
      const usage = usageOf(word);
      let use = uses.get(usage);
      if (!use) {
        use = { usage, spelling: word.spelling, inName: false, mentions: 0 };
        uses.set(usage, use);
        usage.skills++;
      }
      return use;
    };
    // A name is in lower case by rule, so only the purpose shows what is a proper noun.
    forEachWord(purposeOf(skill), (word) => {
      const use = useOf(word);
      use.mentions++;
      if (word.isName === false) use.usage.asWord++;
      else if (word.isName && use.usage.asName++ === 0) use.usage.spelling = word.spelling;
    });
    forEachWord(ownName(skill), (word) => {
      useOf(word).inName = true;
    });
    return [...uses.values()];
  });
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
