// What the registry does to the library.
import fs from 'node:fs';
import { isInProject } from '../../files/worktree.js';
import type { Context } from '../../store/context.js';
import type { Diagnostic } from '../../store/errors.js';
import type { Move } from '../id.js';
import type { Policy } from '../policy.js';
import type { Registry, Source } from '../registry.js';
import type { Root, Skill } from '../skill.js';

export const projectsOf = ({ project }: Pick<Source, 'project'>): string[] => [project ?? []].flat();

/** The sources that hold in this working folder, and then the skills that were rebound one by one. */
export function registeredRoots(context: Context, { sources, skills }: Registry): Omit<Root, 'readers'>[] {
  const rebound = Object.values(skills).flatMap(({ folder, movedFrom, source }) => {
    if (folder === undefined || movedFrom === undefined) return [];
    const project = sources.find(({ label }) => label === source)?.project;
    return [{ label: source, path: folder, project, except: undefined }];
  });
  return [...sources, ...rebound]
    .filter((root) => !root.project || projectsOf(root).some((project) => isInProject(project, context.cwd)))
    .map(({ label, path, project, except }) => ({
      path,
      scope: project ? 'project' : 'extra',
      source: label,
      except,
    }));
}

/** The sources that were rebound, and then the skills that were rebound one by one. */
export function movesIn({ sources, skills }: Registry): Move[] {
  const records = Object.values(skills).map(({ folder, movedFrom }) => ({ path: folder, movedFrom }));
  return [...sources, ...records].flatMap(({ path, movedFrom }) => (path && movedFrom ? { path, movedFrom } : []));
}

export function missingSources(sources: readonly Source[]): (Diagnostic & { name: string })[] {
  return sources
    .filter(({ path }) => !fs.existsSync(path))
    .map(({ label, path }) => ({
      code: 'path_missing',
      name: label,
      path,
      message: `The source "${label}" is registered at ${path}, which no longer exists.`,
      hint: `Run \`skillwright edit --source ${label} --path NEW\`, or \`skillwright remove --source ${label}\`.`,
    }));
}

export function registryPolicy({ sources, skills }: Registry): Omit<Policy, 'hosts'> {
  const records = Object.entries(skills);
  return {
    disabledSkills: records.flatMap(([id, { enabled }]) => (enabled === false ? [id] : [])),
    disabledSources: sources.flatMap(({ label, enabled }) => (enabled === false ? [label] : [])),
    accepted: Object.fromEntries(records.flatMap(([id, { accepted }]) => (accepted ? [[id, accepted]] : []))),
    acceptedFiles: Object.fromEntries(
      records.flatMap(([id, { acceptedFiles }]) => (acceptedFiles ? [[id, acceptedFiles]] : [])),
    ),
  };
}

/** Gives each skill the marks that the user put on it or on its source. Its own come first. */
export function applyMarks(skills: readonly Skill[], registry: Registry): void {
  if (registry.sources.length === 0 && Object.keys(registry.skills).length === 0) return;
  const sources = new Map<string | undefined, Registry['sources'][number]>(
    registry.sources.map((source) => [source.label, source]),
  );
  for (const skill of skills) {
    const own = registry.skills[skill.id];
    const shared = sources.get(skill.source);
    if (!own && !shared) continue;
    skill.tags = [...new Set([...skill.tags, ...(shared?.tags ?? []), ...(own?.tags ?? [])])];
    skill.enabled = own?.enabled === false || shared?.enabled === false ? false : undefined;
    skill.pinned = (own?.pinned ?? shared?.pinned) || undefined;
    skill.placement = own?.placement ?? shared?.placement;
    skill.generatedAt = own?.generatedAt;
  }
}
