// Chooses the skills that leave a host's own list, to be served through us.
import { readConfig } from '../changes/config.js';
import { isSame } from '../changes/edits.js';
import { type Mapping, valueAt } from '../files/data.js';
import { readText } from '../files/read.js';
import type { HostId } from '../hosts/host.js';
import { LISTERS } from '../hosts/listings.js';
import { LOADER_KEYS, LOADER_SYNTAX } from '../hosts/loader.js';
import type { Entry, Site, Slimming } from '../hosts/wiring.js';
import { watchedFiles } from '../library/config-files.js';
import { filterSkills } from '../library/filter.js';
import type { Library } from '../library/library.js';
import { loadedAs } from '../library/loaded.js';
import { refusalOf } from '../library/policy.js';
import { projectFolders } from '../library/project.js';
import type { Skill } from '../library/skill.js';
import { MAX_SKILL_BYTES } from '../skill/document.js';
import type { Selection } from './connection.js';

/** Why a chosen skill stays in the list. Each completes "Staying, as they ...". */
export const REASONS = {
  system: 'come with the host',
  placement: 'have placement host',
  loading: "need the host's own loading, for allowed-tools or the like",
  plugin: 'belong to a plugin, which the host switches only as a whole',
  project: 'belong to this project; add --project for those',
  unserved: 'could not be loaded through Skillwright',
  setting: "are named in the host's settings already",
  name: 'share a name with one that stays, or have one that reads as a pattern',
};
export type Reason = keyof typeof REASONS;

export interface SlimReport {
  hidden: number;
  /** An estimate, for each request. */
  charactersSaved: number;
  kept: { name: string; reason: Reason }[];
}

export interface SlimRequest {
  host: HostId;
  site: Site;
  slimming: Slimming;
  selection: Selection;
  library: Library;
}

/** A host that ignores what such skills ask of its loader keeps them only while they cost no more characters than this. */
const IGNORED_LOADING_ALLOWANCE = 2500;

/** Several hosts list one skill, and its file is read once for them all. */
const loaderNeeds = new WeakMap<Skill, boolean>();

function needsLoader(skill: Skill): boolean {
  const needs =
    loaderNeeds.get(skill) ??
    (skill.kind === 'command' ||
      skill.keys.some((key) => LOADER_KEYS.includes(key)) ||
      LOADER_SYNTAX.test(readText(skill.path, MAX_SKILL_BYTES)));
  loaderNeeds.set(skill, needs);
  return needs;
}

function reasonToStay(skill: Skill, { host, site, slimming, library }: SlimRequest): Reason | undefined {
  if (skill.scope === 'system') return 'system';
  if (skill.placement === 'host') return 'placement';
  if (skill.plugin !== undefined && slimming.sparesPlugins) return 'plugin';
  if (skill.scope === 'project' && !site.project) return 'project';
  return refusalOf(library.survey.policy, skill, host) ? 'unserved' : undefined;
}

/** The skills that the host lists, or would but for us, by the name that its settings know them by. */
function listedByName({ library, host }: SlimRequest): Map<string, Skill[]> {
  const byName = new Map<string, Skill[]>();
  for (const skill of library.skills) {
    const seen = skill.hosts.find((sighting) => sighting.host === host);
    if (seen?.state === 'listed' || seen?.state === 'hidden')
      byName.set(seen.name, [...(byName.get(seen.name) ?? []), skill]);
  }
  return byName;
}

/** The entries that hide skills, by name. */
export function planSlim(request: SlimRequest): { entries: Map<string, Entry>; report: SlimReport } {
  const { host, site, slimming, selection, library } = request;
  const tagged = new Set(selection.tags.flatMap((tag) => filterSkills(library.skills, { tag })));
  const isChosen = (skill: Skill): boolean => selection.all || tagged.has(skill) || selection.skills.includes(skill.id);
  const listed = listedByName(request);
  const entries = new Map<string, Entry>();
  const kept: SlimReport['kept'] = [];
  let settings: Mapping | undefined;
  for (const [name, skills] of listed) {
    const entry = slimming.entry(site, name);
    if (!entry || !skills.some(isChosen)) continue;
    settings ??= readConfig(entry) ?? {};
    const present = entry.item ? undefined : valueAt(settings, ...entry.at);
    const reason =
      skills.map((skill) => reasonToStay(skill, request)).find(Boolean) ??
      (/[*?]/.test(name) || !skills.every(isChosen) ? 'name' : undefined) ??
      (present === undefined || isSame(present, entry.after) ? undefined : 'setting');
    if (reason) kept.push({ name, reason });
    else entries.set(name, entry);
  }
  const { context } = site;
  const setting = { context, files: watchedFiles(), projectFolders: projectFolders(context) };
  const costOf = (names: readonly string[]): number => {
    const skills = names.flatMap((name) => (listed.get(name) ?? []).map((skill) => loadedAs(name, skill)));
    return LISTERS[host]?.(skills, setting).characters ?? 0;
  };
  const loaded = [...entries.keys()].filter((name) =>
    listed.get(name)?.some((skill) => skill.placement !== 'library' && needsLoader(skill)),
  );
  const keepsLoaded = slimming.actsOnFrontmatter || costOf(loaded) - costOf([]) <= IGNORED_LOADING_ALLOWANCE;
  for (const name of keepsLoaded ? loaded : []) {
    entries.delete(name);
    kept.push({ name, reason: 'loading' });
  }
  const all = [...listed.keys()];
  const charactersSaved = costOf(all) - costOf(all.filter((name) => !entries.has(name)));
  return { entries, report: { hidden: entries.size, charactersSaved, kept } };
}
