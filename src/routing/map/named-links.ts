import path from 'node:path';
import type { Skill } from '../../library/skill.js';
import { plain } from '../../skill/plain.js';
import { DECLARED, type EdgeKind, type Link, WRITTEN } from './edge.js';
import type { Reference, Role } from './references.js';
import { ownName, type Traits } from './traits.js';
import { holdersOf } from './words.js';

/** A skill that another says it needs, and that is not installed. */
export interface Missing {
  skill: string;
  prerequisite: string;
}

const EDGES: Record<Role, { kind: EdgeKind; isInward: boolean }> = {
  prerequisite: { kind: 'prerequisite', isInward: true },
  previous: { kind: 'chains_to', isInward: true },
  next: { kind: 'chains_to', isInward: false },
  enhances: { kind: 'enhances', isInward: false },
  conflicts: { kind: 'conflicts', isInward: false },
  alternative: { kind: 'alternative', isInward: false },
};

const bare = (name: string): string => plain(name).replace(/^[/$@]/, '');

function namesOf(skill: Skill): string[] {
  const folder = skill.kind === 'skill' ? [path.basename(path.dirname(skill.path))] : [];
  return [skill.name, ownName(skill), ...folder].map(bare);
}

/** Keys such as `requires` also list programs, and a sentence is no name. */
export const mustBeSkill = ({ key = '', name }: Reference): boolean =>
  /^prerequisite/i.test(key) && !name.includes(' ');

/** The edges that authors gave by naming another skill. */
export function namedLinks(
  skills: readonly Skill[],
  traits: readonly Pick<Traits, 'references'>[],
): { links: Link[]; missing: Missing[] } {
  const byName = holdersOf(skills.map(namesOf));
  const links: Link[] = [];
  const missing: Missing[] = [];
  for (const [own, skill] of skills.entries()) {
    for (const reference of traits[own]?.references ?? []) {
      const name = bare(reference.name);
      const named = byName.get(name) ?? byName.get(name.slice(name.indexOf(':') + 1)) ?? [];
      if (named.length === 0 && mustBeSkill(reference)) missing.push({ skill: skill.id, prerequisite: reference.name });
      const neighbours = named.filter((other) => skills[other]?.plugin === skill.plugin);
      const { kind, isInward } = EDGES[reference.role];
      const { key, sentence } = reference;
      const reason = key ? `${skill.name} declares "${key}: ${reference.name}"` : `${skill.name} says "${sentence}"`;
      for (const other of named.includes(own) ? [] : neighbours.length > 0 ? neighbours : named) {
        const [from, to] = isInward ? [other, own] : [own, other];
        links.push({ from, to, kind, reason, weight: key ? DECLARED : WRITTEN });
      }
    }
  }
  return { links, missing };
}
