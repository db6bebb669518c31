// What each host makes of each skill.
import path from 'node:path';
import { valueAt } from '../../files/data.js';
import type { Host, HostId } from '../../hosts/host.js';
import { type Loaded, type Setting, type Showing, WHOLE } from '../../hosts/listing.js';
import { LISTERS } from '../../hosts/listings.js';
import { MAJOR_HOSTS, PROFILES } from '../../hosts/profiles.js';
import { HOSTS, installedHosts } from '../../hosts/table.js';
import { DEFECT_REASONS, dropReason } from '../../library/sightings.js';
import type { Sighting } from '../../library/skill.js';
import { readOpenAiFile } from '../../skill/fields.js';
import type { Context } from '../../store/context.js';
import { CHARACTERS_PER_TOKEN } from '../usage/cost.js';
import type { Patient } from './patient.js';

export const VERDICTS = [
  'dropped',
  'shadowed',
  'omitted',
  'misread',
  'name-only',
  'shortened',
  'withheld',
  'off',
  'served',
  'whole',
] as const;
export type Verdict = (typeof VERDICTS)[number];
/** What comes of a list that has too little room. */
export const SQUEEZED: readonly Verdict[] = ['omitted', 'name-only', 'shortened'];

export interface Sight {
  id: string;
  name: string;
  path: string;
  verdict: Verdict;
  reason?: string;
  /** The id of the skill that shadows it. */
  winner?: string;
  /** Whether it is less visible than its author and its user meant it to be. */
  isProblem: boolean;
  /** The list has too little room for it, and Skillwright offers it to this host when it fits. */
  isOffered?: boolean;
}

export interface HostReport {
  host: HostId;
  title: string;
  /** Absent where `connect` has not wired it. */
  connection?: 'working' | 'faulty';
  counts: Record<Verdict, number>;
  /** What its list adds to every request. Absent for a host that was never measured. */
  cost?: { characters: number; tokens: number; budget?: number; assumes?: string };
  /** Every skill in its folders. */
  skills: Sight[];
}

const UNLISTED: Record<Exclude<Sighting['state'], 'listed'>, [Verdict, string?]> = {
  dropped: ['dropped'],
  shadowed: ['shadowed', 'another skill has its name'],
  off: ['off', 'switched off in its settings'],
  manual: ['withheld', 'only the user may start it, by its settings'],
  hidden: ['served', 'Skillwright offers it in place of the list'],
};

/** The installed hosts or, where there are none or only named folders are examined, those that most people have. */
export function hostsToExamine(context: Context): Host[] {
  const installed = installedHosts(context);
  return installed.length > 0 && context.roots.length === 0 ? installed : MAJOR_HOSTS.map((id) => HOSTS[id]);
}

/** Skills under `--root` belong to no host, and are taken as though each were installed for all. */
function sightingOf({ skill, defects }: Patient, host: Host, context: Context): Sighting | undefined {
  if (context.roots.length === 0 || skill.sample) return skill.hosts.find((seen) => seen.host === host.id);
  const route = path.basename(path.dirname(skill.path));
  const reason = dropReason(host, { root: 0, route }, defects);
  const name = host.discovery.identity === 'folder' ? route : skill.name;
  return { host: host.id, name, rank: 0, state: reason ? 'dropped' : 'listed', reason };
}

/** The description as the host reads it, with what has gone wrong if that is not as its author meant it. */
function readingOf(
  { skill, defects, isCutByComment }: Patient,
  host: HostId,
): { description: string; loss?: [Verdict, string] } {
  const { misreads = [], cutsAtDashes } = PROFILES[host] ?? {};
  const defect = defects.find((one) => misreads.includes(one));
  // The first line of the body takes its place.
  if (defect) return { description: skill.name, loss: ['misread', DEFECT_REASONS[defect]] };
  const { description } = skill;
  if (isCutByComment)
    return { description: description.replace(/ #.*/s, ''), loss: ['misread', 'description cut at " #"'] };
  if (cutsAtDashes && description.includes('---'))
    return { description: description.replace(/---.*/s, ''), loss: ['misread', 'description cut at "---"'] };
  return { description };
}

function isImplicitOff({ skill, found }: Patient): boolean {
  try {
    return (
      skill.explicitOnly &&
      valueAt(readOpenAiFile(path.dirname(found.file)), 'policy', 'allow_implicit_invocation') === false
    );
  } catch {
    // A host passes over a file that does not parse, and lint reports it.
    return false;
  }
}

function loadedOf(patient: Patient, { host, name }: Sighting): Loaded {
  const { skill, frontmatter, found, roots } = patient;
  const place = found.places.find(({ root }) => roots[root]?.readers[host] !== undefined) ?? found.places[0];
  return {
    name,
    description: readingOf(patient, host).description,
    frontmatter,
    isImplicitOff: isImplicitOff(patient),
    root: roots[place?.root ?? 0]?.path ?? '',
    route: place?.route ?? '',
    scope: skill.scope,
  };
}

function sightOf(patient: Patient, { host, name, state, reason, winner }: Sighting, showing: Showing = WHOLE): Sight {
  const sight = (verdict: Verdict, why: string | undefined, isProblem: boolean): Sight => {
    const { id, path: file, sample } = patient.skill;
    return { id, name, path: file, verdict, reason: why, isProblem: isProblem && !sample, winner };
  };
  if (state !== 'listed')
    return sight(UNLISTED[state][0], reason ?? UNLISTED[state][1], state === 'dropped' || state === 'shadowed');
  const { loss } = readingOf(patient, host);
  if (loss && (showing.as === 'whole' || showing.as === 'shortened')) return sight(...loss, true);
  return sight(showing.as, showing.reason, showing.as !== 'whole' && !showing.isByChoice);
}

export function reportOn(host: Host, patients: readonly Patient[], setting: Setting): HostReport {
  const seen = patients.flatMap((patient) => {
    const sighting = sightingOf(patient, host, setting.context);
    return sighting ? [{ patient, sighting }] : [];
  });
  const listed = seen.filter(({ sighting }) => sighting.state === 'listed');
  const listing = LISTERS[host.id]?.(
    listed.map(({ patient, sighting }) => loadedOf(patient, sighting)),
    setting,
  );
  const showings = new Map(listed.map((one, place) => [one, listing?.showings[place]]));
  const texts = new Map(seen.map(({ patient }) => [patient.skill.id, patient.sketch.exact]));
  const skills = seen.map((one) => {
    const sight = sightOf(one.patient, one.sighting, showings.get(one));
    // A host that reads several hosts' folders meets a skill twice, and loses nothing by taking one.
    const isSpare = sight.winner !== undefined && texts.get(sight.winner) === one.patient.sketch.exact;
    return isSpare ? { ...sight, reason: 'it loads a copy with the same text', isProblem: false } : sight;
  });
  const counts = Object.fromEntries(VERDICTS.map((verdict) => [verdict, 0])) as HostReport['counts'];
  for (const { verdict } of skills) counts[verdict]++;
  const { characters = 0, budget, assumes } = listing ?? {};
  const cost = listing && { characters, tokens: Math.round(characters / CHARACTERS_PER_TOKEN), budget, assumes };
  return { host: host.id, title: host.title, counts, cost, skills };
}
