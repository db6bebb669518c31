import path from 'node:path';
import { isMapping } from '../files/data.js';
import type { Defect, Host, HostId } from '../hosts/host.js';
import { HOSTS } from '../hosts/table.js';
import { SKILL_FILE, type SkillDocument } from '../skill/document.js';
import type { Fault } from '../skill/fault.js';
import type { Root, Sighting } from './skill.js';
import type { Found, Place } from './walk.js';

export const DEFECT_REASONS: Record<Defect, string> = {
  'file-name': 'not named SKILL.md',
  'linked-file': 'SKILL.md is a link',
  'utf-16': 'saved as UTF-16',
  'not-utf-8': 'not saved as UTF-8',
  'byte-order-mark': 'byte order mark',
  unreadable: 'unreadable frontmatter',
  'invalid-yaml': 'invalid YAML',
  'bare-colon': 'unquoted colon',
  'bare-sign': 'invalid YAML',
  tabs: 'tabs in the YAML',
  'repeated-key': 'repeated key',
  'repeated-own-key': 'repeated key',
  'key-case': 'key in capitals',
  'structured-description': 'description is not text',
  'bare-number': 'name or description is not text',
  'metadata-not-mapping': 'metadata is not a mapping',
  'long-name': 'name too long',
  'long-description': 'description too long',
  'no-name': 'no name',
  'no-description': 'no description',
};
/** Why a host passes over a sound skill. */
export const PLACE_REASONS = {
  nested: 'inside another skill',
  deep: 'too deep in its folder',
  dotted: 'folder name begins with a dot',
};
export const MAX_NAME_LENGTH = 64;
export const MAX_DESCRIPTION_LENGTH = 1024;

/** Counting the characters of every text would slow a first listing. */
const isLongerThan = (value: unknown, most: number): boolean =>
  typeof value === 'string' && value.length > most && [...value].length > most;

/** What a fault is to the hosts' loaders. */
function defectsOfFault({ kind, key, slip, edit }: Fault): Defect[] {
  const isOwnKey = key === 'name' || key === 'description';
  switch (kind) {
    case 'byte-order-mark':
    case 'utf-16':
    case 'not-utf-8':
      return [kind];
    case 'line-ends':
    case 'fence-misplaced':
    case 'fence-unclosed':
      return ['unreadable'];
    case 'yaml-invalid':
      return [slip ?? 'invalid-yaml'];
    case 'key-repeated':
      return isOwnKey ? ['repeated-own-key', 'repeated-key'] : ['repeated-key'];
    case 'key-case':
      return key === 'description' ? ['key-case'] : [];
    case 'value-not-text':
      if (!isOwnKey) return [];
      return /^[^:]*: "(?:[[{]|- |[^"]*: )/.test(edit?.text ?? '') ? ['structured-description'] : ['bare-number'];
    default:
      return [];
  }
}

/** What is wrong with the skill's file, in the terms that hosts' loaders differ on. */
export function defectsOf(found: Pick<Found, 'file' | 'linkedFile'>, { frontmatter, faults }: SkillDocument): Defect[] {
  const { name, description, metadata } = frontmatter;
  const defects = faults.flatMap(defectsOfFault);
  if (path.basename(found.file) !== SKILL_FILE) defects.unshift('file-name');
  if (found.linkedFile) defects.unshift('linked-file');
  if (metadata != null && !isMapping(metadata)) defects.push('metadata-not-mapping');
  if (isLongerThan(name, MAX_NAME_LENGTH)) defects.push('long-name');
  if (isLongerThan(description, MAX_DESCRIPTION_LENGTH)) defects.push('long-description');
  if (!name) defects.push('no-name');
  if (!description) defects.push('no-description');
  return defects;
}

/** Why the host passes over a skill that lies in that place, if it does. */
export function dropReason(
  { discovery }: Host,
  { route, outer }: Place,
  defects: readonly Defect[],
): string | undefined {
  const folders = route.split('/');
  if (outer !== undefined && !discovery.nested) return PLACE_REASONS.nested;
  if (folders.length > discovery.depth) return PLACE_REASONS.deep;
  if (folders.at(-1)?.startsWith('.') && !discovery.dotFolders) return PLACE_REASONS.dotted;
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
