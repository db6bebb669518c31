// Reading every description is most of the work of a graph, and an edit changes one.
import type { Library } from '../../library/library.js';
import type { Skill } from '../../library/skill.js';
import type { Context } from '../../store/context.js';
import { KeyedCache } from '../../store/keyed-cache.js';
import { hashText } from '../../text/hash.js';
import { mapFolder, shelfNames } from './folder.js';
import { skillCategoriser } from './tree.js';
import { type OwnWord, ownWordsOf } from './vocabulary.js';

/** What a skill's name, purpose and tags come to. */
export interface Outline {
  category: string;
  words: OwnWord[];
}

/** Past this many skills, storing the words slows a first graph by too much. */
const MAX_KEPT = 500;

const keyOf = ({ name, plugin, description, triggers, tags }: Skill): number =>
  hashText(JSON.stringify([name, plugin, description, triggers, tags]));

export function outlinesOf(context: Context, library: Library, skills: readonly Skill[]): Outline[] {
  const categoryOf = skillCategoriser(library);
  const outlineOf = (skill: Skill): Outline => ({ category: categoryOf(skill), words: ownWordsOf(skill) });
  if (skills.length > MAX_KEPT) return skills.map(outlineOf);
  const basis = hashText(JSON.stringify(library.survey.settings.map));
  const cache = new KeyedCache<Outline>(context, `${mapFolder(shelfNames(library))}/outlines`, basis);
  const known = cache.byKey();
  const keys = Float64Array.from(skills, keyOf);
  const outlines = skills.map((skill, place) => known.get(keys[place]) ?? outlineOf(skill));
  cache.store(keys, outlines);
  return outlines;
}
