import { packStamps, type Stamped } from '../files/stamp-many.js';
import type { HostId } from '../hosts/host.js';
import type { Context } from '../store/context.js';
import type { Diagnostic } from '../store/errors.js';
import { catalogueOf } from './catalogue.js';
import { clashWinner } from './clash.js';
import { applyLockFiles } from './origin.js';
import { isPluginOff, type Policy, refusalOf, switchState } from './policy.js';
import { applyMarks } from './registry/effects.js';
import { type Scan, scanShelves } from './scan.js';
import { keepBetter } from './sightings.js';
import type { Sighting, Skill } from './skill.js';
import { type Survey, surveyLibrary } from './survey.js';

/** The skills that this user has in this working folder. */
export interface Library {
  /** Sorted by name. */
  skills: Skill[];
  /** The skills of plugins that are switched off. */
  dormant: Skill[];
  diagnostics: Diagnostic[];
  survey: Survey;
  /** Every path that all this rests on. The first part holds the settings and the folders that a skill can appear in. */
  stamped: Stamped[];
  scans: Scan[];
}

/** A folder that is on the user's shelf and the project's is one skill. */
function mergeShelves(skills: readonly Skill[]): Skill[] {
  const byPath = new Map<string, Skill>();
  for (const skill of skills) {
    const first = byPath.get(skill.path);
    if (!first) {
      byPath.set(skill.path, skill);
      continue;
    }
    const best = new Map<HostId, Sighting>();
    for (const sighting of [...first.hosts, ...skill.hosts]) keepBetter(best, sighting);
    byPath.set(skill.path, { ...(first.owners ? skill : first), hosts: [...best.values()] });
  }
  return [...byPath.values()];
}

/** Marks, for each host, the skills that its settings switch off and those that lose a name clash there. */
function settleSightings(skills: readonly Skill[], policy: Policy): void {
  const byName = new Map<HostId, Map<string, Skill[]>>();
  for (const skill of skills) {
    for (const sighting of skill.hosts) {
      if (sighting.state === 'dropped') continue;
      const state = isPluginOff(policy, skill, sighting.host) ? 'off' : switchState(policy, skill, sighting.host);
      if (state !== 'on') sighting.state = state;
      if (state === 'off') continue;
      const names = byName.get(sighting.host) ?? new Map<string, Skill[]>();
      byName.set(sighting.host, names);
      const copies = names.get(sighting.name);
      if (copies) copies.push(skill);
      else names.set(sighting.name, [skill]);
    }
  }
  for (const [host, names] of byName) {
    for (const copies of names.values()) {
      const winner = copies.length > 1 ? clashWinner(host, copies) : undefined;
      if (!winner) continue;
      const losers = copies
        .filter((copy) => copy !== winner)
        .flatMap((copy) => copy.hosts.filter((seen) => seen.host === host));
      for (const sighting of losers) Object.assign(sighting, { state: 'shadowed', winner: winner.id });
    }
  }
}

const byNameThenPath = (a: Skill, b: Skill): number =>
  (a.name === b.name ? a.path < b.path : a.name < b.name) ? -1 : 1;

/** The library as it is now. Each call gives objects of its own. */
export function loadLibrary(context: Context): Library {
  const survey = surveyLibrary(context);
  const scans = scanShelves(context, survey.shelves);
  const described = scans.flatMap((scan) => catalogueOf(context, scan));
  const all = mergeShelves(described.flatMap(({ skill }) => skill ?? []));
  const dormant = all.filter((skill) => isPluginOff(survey.policy, skill));
  const skills = all.filter((skill) => !isPluginOff(survey.policy, skill));
  applyMarks(skills, survey.registry);
  for (const skill of skills)
    if (skill.hazard && refusalOf(survey.policy, skill)?.code === 'unsafe_skill') skill.withheld = true;
  const lockFiles = applyLockFiles(context, skills);
  const watched = packStamps([...survey.watched, ...lockFiles, ...scans.flatMap((scan) => scan.outer)]);
  settleSightings(skills, survey.policy);
  const diagnostics = [survey, ...scans, ...described].flatMap((part) => part.diagnostics);
  return {
    skills: skills.sort(byNameThenPath),
    dormant,
    diagnostics,
    survey,
    stamped: [watched, ...scans.flatMap((scan) => scan.stamped)],
    scans,
  };
}
