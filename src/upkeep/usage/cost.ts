import type { HostId } from '../../hosts/host.js';
import type { Lister, Loaded, Setting } from '../../hosts/listing.js';
import { LISTERS } from '../../hosts/listings.js';
import { installedHosts } from '../../hosts/table.js';
import { loadedAs } from '../../library/loaded.js';
import type { Skill } from '../../library/skill.js';
import { sum } from '../../text/tally.js';

/** The tokens, estimated, that a skill takes of each host's list in every request. */
export type Cost = Partial<Record<HostId, number>>;

export const CHARACTERS_PER_TOKEN = 4;

/** Each skill's share of a list: what it adds to an empty one, as far as the host shows it in the full one. */
function sharesOf(list: Lister, skills: readonly Loaded[], setting: Setting): number[] {
  const [empty, full] = [list([], setting), list(skills, setting)];
  const alone = skills.map((skill, place) => {
    const shown = full.showings[place]?.as;
    if (shown === 'omitted' || shown === 'withheld') return 0;
    const entry = { ...skill, scope: 'user', description: shown === 'name-only' ? '' : skill.description };
    return list([entry], setting).characters - empty.characters;
  });
  // Together they share a heading and may be cut shorter, so the parts are brought down to the whole.
  const scale = Math.min(1, Math.max(0, full.characters - empty.characters) / Math.max(1, sum(alone)));
  return alone.map((characters) => characters * scale);
}

/** What each skill costs in the installed hosts whose lists were measured. */
export function standingCosts(skills: readonly Skill[], setting: Setting): Map<Skill, Cost> {
  const costs = new Map(skills.map((skill): [Skill, Cost] => [skill, {}]));
  for (const { id } of installedHosts(setting.context)) {
    const list = LISTERS[id];
    if (!list) continue;
    const listed = [...costs].flatMap(([skill, cost]) => {
      const sighting = skill.hosts.find(({ host, state }) => host === id && state === 'listed');
      return sighting ? [{ cost, loaded: loadedAs(sighting.name, skill) }] : [];
    });
    const shares = sharesOf(
      list,
      listed.map(({ loaded }) => loaded),
      setting,
    );
    for (const [place, { cost }] of listed.entries())
      cost[id] = Math.round((shares[place] ?? 0) / CHARACTERS_PER_TOKEN);
  }
  return costs;
}
