import fs from 'node:fs';
import path from 'node:path';
import { skillWithFolder } from '../../evals/subject.js';
import { loadLibrary } from '../../library/library.js';
import { findWorkspace, workspaceOf } from '../../library/workspaces.js';
import { nearestFile } from '../../lint/config.js';
import { SKILL_FILE } from '../../skill/document.js';
import { type Context, resolvePath } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { readPublications } from './history.js';

function skillOfWorkspace(context: Context, named: string | undefined): string | undefined {
  try {
    return findWorkspace(context, named).skill;
  } catch (error) {
    // The user wants a skill, so the error that helps is that there is none here.
    if (error instanceof SkillwrightError && error.code === 'workspace_not_found') return undefined;
    throw error;
  }
}

/**
 * The Markdown file of the skill to publish. Its published copies have its name too, so a folder that lies here goes
 * first, and then the one of that name that has been published before.
 */
export function originalOf(context: Context, typed: string | undefined, workspace?: string): string {
  const fileOf = (meant: string): string => skillWithFolder(context, meant).skill.path;
  const nearest = nearestFile(context.cwd, SKILL_FILE);
  const here = nearest ? path.dirname(nearest) : context.cwd;
  if (typed === undefined) return fileOf(nearest ? here : (skillOfWorkspace(context, workspace) ?? here));
  const folder = typed === path.basename(here) ? here : resolvePath(context, typed);
  if (fs.existsSync(path.join(folder, SKILL_FILE))) return fileOf(folder);
  const [published, another] = loadLibrary(context).skills.filter(
    (skill) => skill.name === typed && readPublications(workspaceOf(context, path.dirname(skill.path))).length > 0,
  );
  return published && !another ? published.path : fileOf(typed);
}
