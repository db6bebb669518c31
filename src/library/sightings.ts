import path from 'node:path';
import type { Defect, Host, HostId } from '../hosts/host.js';
import { HOSTS } from '../hosts/table.js';
import { SKILL_FILE, type SkillDocument } from '../skill/document.js';
import type { FaultKind } from '../skill/fault.js';
import type { Root, Sighting } from './skill.js';
import type { Found, Place } from './walk.js';

const DEFECT_REASONS: Record<Defect, string> = {
  'no-name': 'no name',
  'no-description': 'no description',
  'byte-order-mark': 'byte order mark',
  unreadable: 'unreadable frontmatter',
  'linked-file': 'SKILL.md is a link',
  'file-name': 'not named SKILL.md',
};
const UNREADABLE: readonly FaultKind[] = ['utf-16', 'fence-misplaced', 'fence-unclosed'];

/** What is wrong with the skill's file, in the terms that hosts' loaders differ on. */
export function defectsOf(found: Found, { frontmatter, faults }: SkillDocument): Defect[] {
  const lacks = (key: string): boolean =>
    !frontmatter[key] || faults.some((fault) => fault.kind === 'key-case' && fault.key === key);
  const present: Record<Defect, boolean> = {
    'file-name': path.basename(found.file) !== SKILL_FILE,
    'linked-file': found.linkedFile === true,
    'byte-order-mark': faults.some(({ kind }) => kind === 'byte-order-mark'),
    unreadable: faults.some(({ kind }) => UNREADABLE.includes(kind)),
    'no-name': lacks('name'),
    'no-description': lacks('description'),
  };
  return (Object.keys(present) as Defect[]).filter((defect) => present[defect]);
}

function dropReason({ discovery }: Host, { route, outer }: Place, defects: readonly Defect[]): string | undefined {
  const folders = route.split('/');
  if (outer !== undefined && !discovery.nested) return 'inside another skill';
  if (folders.length > discovery.depth) return 'too deep in its folder';
  if (folders.at(-1)?.startsWith('.') && !discovery.dotFolders) return 'folder name begins with a dot';
  const defect = defects.find((candidate) => discovery.drops.includes(candidate));
  return defect && DEFECT_REASONS[defect];
}

function nameIn({ discovery }: Host, root: Root, { route }: Place, ownName: string): string {
  if (root.flat) return route.slice(0, -'.md'.length).replaceAll('/', ':');
  const name = discovery.identity === 'folder' ? path.basename(route || root.path) : ownName;
  return root.plugin && discovery.qualifiesPlugins ? `${root.plugin.name}:${name}` : name;
}

/** How each host that reads one of the skill's roots meets it, before switches and name clashes. */
export function sightingsOf(
  found: Found,
  roots: readonly Root[],
  ownName: string,
  defects: readonly Defect[],
): Sighting[] {
  const best = new Map<HostId, Sighting>();
  for (const place of found.places) {
    const root = roots[place.root] as Root;
    for (const [host, rank] of Object.entries(root.readers) as [HostId, number][]) {
      const reason = root.flat ? undefined : dropReason(HOSTS[host], place, defects);
      const name = nameIn(HOSTS[host], root, place, ownName);
      keepBetter(best, reason ? { host, name, rank, state: 'dropped', reason } : { host, name, rank, state: 'listed' });
    }
  }
  return [...best.values()];
}

/** A host that reaches one folder by several ways lists it once, by the best of them. */
export function keepBetter(best: Map<HostId, Sighting>, sighting: Sighting): void {
  const known = best.get(sighting.host);
  const isBetter =
    !known || (known.state === sighting.state ? sighting.rank < known.rank : sighting.state === 'listed');
  if (isBetter) best.set(sighting.host, sighting);
}
