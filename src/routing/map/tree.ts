import type { Capability } from '../../library/capabilities.js';
import type { Library } from '../../library/library.js';
import type { Skill } from '../../library/skill.js';
import { categoriser, categoryNames } from './categories.js';
import { purposeOf } from './traits.js';

export interface Branch {
  name: string;
  skills: Skill[];
  capabilities: Capability[];
}

/** Gives the function that names a skill's category, by the user's settings. */
export function skillCategoriser({ survey }: Library): (skill: Skill) => string {
  const categoryOf = categoriser(survey.settings.map.categories);
  return (skill) => categoryOf({ ...skill, description: purposeOf(skill) });
}

/** Groups skills of the library, and other capabilities, by function. A category with nothing in it is left out. */
export function treeOf(library: Library, skills: readonly Skill[], capabilities: readonly Capability[] = []): Branch[] {
  const own = library.survey.settings.map.categories;
  const branches = new Map(
    categoryNames(own).map((name): [string, Branch] => [name, { name, skills: [], capabilities: [] }]),
  );
  const [ofSkill, ofCapability] = [skillCategoriser(library), categoriser(own)];
  for (const skill of skills) branches.get(ofSkill(skill))?.skills.push(skill);
  for (const capability of capabilities) branches.get(ofCapability(capability))?.capabilities.push(capability);
  return [...branches.values()].filter((branch) => branch.skills.length + branch.capabilities.length > 0);
}
