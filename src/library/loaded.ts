import path from 'node:path';
import type { Loaded } from '../hosts/listing.js';
import type { Skill } from './skill.js';

/** The skill as a host that calls it `name` would list it, from what the library knows without reading it again. */
export function loadedAs(name: string, skill: Skill): Loaded {
  const folder = path.dirname(skill.path);
  const { description, explicitOnly, scope } = skill;
  const frontmatter = { name: skill.name, 'disable-model-invocation': explicitOnly };
  const place = { root: path.dirname(folder), route: path.basename(folder) };
  return { name, description, frontmatter, isImplicitOff: explicitOnly, ...place, scope };
}
