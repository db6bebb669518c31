import type { Capability } from '../../library/capabilities.js';
import type { Library } from '../../library/library.js';
import type { Skill } from '../../library/skill.js';
import { forEachTerm } from '../../text/analyser.js';
import { registerOf } from '../../text/everyday.js';
import { count, shorten } from '../../text/format.js';
import { forEachTranslation } from '../../text/glossary.js';
import { REDACTED } from '../../text/redact.js';
import { withoutCopies } from './copies.js';
import { purposeOf } from './traits.js';
import { treeOf } from './tree.js';
import { isEntity, ownWordsOf, rarityOf, type Use, usesOf } from './vocabulary.js';

export interface Brief {
  text: string;
  skills: (Pick<Skill, 'id' | 'name' | 'path'> & { category: string; words: string[] })[];
  /** The length of every name and description in full, to set beside that of `text`. */
  fullLength: number;
}

const SHARE = 0.2;
const WORDS = { least: 2, most: 16 };
const BONUS = { special: 0.5, entity: 0.4, unique: 0.1, repeated: 0.1, unlisted: 1.4 };
const MAX_NAME_LENGTH = 100;

/** Short stretches of Chinese that neither the glossary nor everyday talk knows: names and terms of art. */
function unlistedChinese(text: string): string[] {
  if (!/[\u3400-\u9fff]/.test(text)) return [];
  const characters = text.split('');
  forEachTranslation(text, ({ chinese }, start) => characters.fill(' ', start, start + chinese.length));
  const rest = characters.join('');
  const kept = characters.map(() => ' ');
  const everyday: [number, number][] = [];
  forEachTerm(rest, (term, start, end) => {
    if (!term.isIdeographic) return;
    if (registerOf(term) === 'special') kept.splice(start, end - start, ...rest.slice(start, end));
    else everyday.push([start, end]);
  });
  for (const [start, end] of everyday) kept.fill(' ', start, end);
  return [...new Set(kept.join('').split(' '))].filter(({ length }) => length >= 2 && length <= 8);
}

/** The words that set a skill apart, the most telling first. Its name is printed anyway, unless in another language. */
function triggerWords(skill: Skill, uses: readonly Use[], librarySize: number): string[] {
  const scored = uses
    .filter(({ inName, spelling }) => !(inName && /^\w/.test(spelling)) && `[${spelling}]` !== REDACTED)
    .map(({ usage, spelling, mentions }) => ({
      spelling,
      score:
        rarityOf(usage, librarySize) +
        (usage.skills === 1 ? BONUS.unique : 0) +
        (usage.isSpecial ? BONUS.special : 0) +
        (isEntity(usage) ? BONUS.entity : 0) +
        (mentions > 1 ? BONUS.repeated : 0),
    }));
  const unlisted = unlistedChinese(purposeOf(skill)).map((spelling) => ({ spelling, score: BONUS.unlisted }));
  return [...scored, ...unlisted]
    .sort((a, b) => b.score - a.score)
    .slice(0, WORDS.most)
    .map(({ spelling }) => spelling);
}

/** Deals out words in rounds, one to each skill, until the room is used. */
function deal(candidates: readonly string[][], room: number): string[][] {
  const dealt = candidates.map((): string[] => []);
  let left = room;
  for (let round = 0; round < WORDS.most; round++) {
    for (const [place, words] of candidates.entries()) {
      const word = words[round];
      if (word === undefined || (round >= WORDS.least && left <= word.length)) continue;
      dealt[place]?.push(word);
      left -= word.length + 1;
    }
  }
  return dealt;
}

/** A name as it may stand in a file that agents read: on one line, with nothing that could open a tag or a comment. */
export const plainName = (name: string): string => shorten(name.replace(/[<>`\p{Cc}\p{Cf}]/gu, ' '), MAX_NAME_LENGTH);

/** A compact index: each skill's name and its rarest words, by category. */
export function briefOf(library: Library, all: readonly Skill[], capabilities: readonly Capability[] = []): Brief {
  const skills = withoutCopies(all);
  const fullLength = skills.reduce((sum, { name, description }) => sum + `${name}: ${description}\n`.length, 0);
  const namesLength = skills.reduce((sum, { name }) => sum + `${name}:\n`.length, 0);
  const candidates = usesOf(skills.map(ownWordsOf)).map((uses, place) =>
    triggerWords(skills[place] as Skill, uses, skills.length),
  );
  const dealt = deal(candidates, SHARE * fullLength - namesLength);
  const wordsOf = new Map(skills.map((skill, place) => [skill, dealt[place] as string[]]));

  const sections = treeOf(library, skills, capabilities).map((branch) => ({
    ...branch,
    entries: branch.skills.map((skill) => {
      const { id, name, path } = skill;
      return { id, name, path, category: branch.name, words: wordsOf.get(skill) ?? [] };
    }),
  }));
  const lines = sections.flatMap(({ name, entries, capabilities: others }) => [
    `## ${name}`,
    ...entries.map((entry) => [`${plainName(entry.name)}:`, ...entry.words].join(' ')),
    ...others.map((other) => `${plainName(other.name)} (${other.kind})`),
  ]);
  return {
    text: [`# ${count(skills.length, 'skill')}`, ...lines].join('\n'),
    skills: sections.flatMap(({ entries }) => entries),
    fullLength,
  };
}
