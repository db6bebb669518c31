import { HOSTS } from '../../hosts/table.js';
import { filterSkills } from '../../library/filter.js';
import type { Library } from '../../library/library.js';
import { refusalOf } from '../../library/policy.js';
import { treeOf } from '../../routing/map/tree.js';
import { hostsToExamine } from '../../upkeep/doctor/visibility.js';
import type { Desk } from './desk.js';

function listingOf({ context }: Desk, library: Library) {
  const branches = treeOf(library, library.skills);
  const categories = new Map(branches.flatMap(({ name, skills }) => skills.map((skill) => [skill, name])));
  const hosts = hostsToExamine(context).map(({ id }) => ({
    id,
    loads: new Set(filterSkills(library.skills, { host: id })),
  }));
  return {
    skills: library.skills.map((skill) => {
      const { id, name, description, path, scope, tags, pinned } = skill;
      return {
        ...{ id, name, description, path, scope, tags, pinned },
        category: categories.get(skill) ?? '',
        refusal: refusalOf(library.survey.policy, skill)?.code,
        hosts: hosts.filter(({ loads }) => loads.has(skill)).map((host) => host.id),
      };
    }),
    categories: branches.map(({ name }) => name),
    hosts: hosts.map(({ id }) => ({ id, title: HOSTS[id].title })),
    diagnostics: library.diagnostics,
  };
}

const listings = new WeakMap<Library, ReturnType<typeof listingOf>>();

export function skills(desk: Desk) {
  const library = desk.library();
  const listing = listings.get(library) ?? listingOf(desk, library);
  listings.set(library, listing);
  return listing;
}
