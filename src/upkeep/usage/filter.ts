import fs from 'node:fs';
import { isWithin } from '../../files/recorded.js';
import { inWorktrees } from '../../files/worktree.js';
import type { Origin } from '../../hosts/events.js';
import { lastPart } from '../../hosts/records.js';
import { spellingsOf } from '../../settings/exclusion.js';
import { type Context, resolvePath } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';

/** As the user typed it. */
export interface UsageFilter {
  since?: string;
  until?: string;
  host?: Origin;
  project?: string;
}

/** A path, or the last part of the path of one project that we know. */
function foldersNamed(context: Context, typed: string, known: readonly string[]): string[] {
  const folder = resolvePath(context, typed);
  if (known.includes(typed) && typed !== '') return [typed];
  if (/[\\/]|^[.~]+$/.test(typed) || (typed !== '' && fs.existsSync(folder))) return spellingsOf(folder);
  const named = known.filter((project) => project && lastPart(project) === typed);
  if (named.length === 1) return named;
  throw new SkillwrightError({
    code: named.length > 0 ? 'ambiguous_project' : 'project_not_found',
    message:
      named.length > 0
        ? `Several projects are called "${typed}": ${named.join(', ')}.`
        : `No project is called "${typed}".`,
    hint: "Give the project's path.",
  });
}

/** The folders that `--project` means. A project's git worktrees are a part of it. */
export function projectsNamed(context: Context, typed: string, known: readonly string[]): string[] {
  const folders = foldersNamed(context, typed, known);
  return [...new Set([...folders, ...folders.flatMap(inWorktrees)])];
}

export const noSuchProject = (folder: string | undefined, hint: string): SkillwrightError =>
  new SkillwrightError({
    code: 'project_not_found',
    message: `${folder} does not exist, and no conversation began in it.`,
    hint,
  });

/** As `projectsNamed`. A slip in a path must not pass for a project in which nothing happened. */
export function projectsToReport(context: Context, typed: string, known: readonly string[]): string[] {
  const folders = projectsNamed(context, typed, known);
  if (folders.some(fs.existsSync) || known.some((project) => isWithin(folders, project))) return folders;
  throw noSuchProject(folders[0], 'Check the path.');
}
