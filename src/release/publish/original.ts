import fs from 'node:fs';
import path from 'node:path';
import { skillWithFolder } from '../../evals/subject.js';
import { loadLibrary } from '../../library/library.js';
import { workspaceOf } from '../../library/workspaces.js';
import { nearestFile } from '../../lint/config.js';
import { SKILL_FILE } from '../../skill/document.js';
import { type Context, resolvePath } from '../../store/context.js';
import { readPublications } from './history.js';

/**
 * The Markdown file of the skill to publish. Its published copies have its name too, so a folder that lies here goes
 * first, and then the one of that name that has been published before.
 */
export function originalOf(context: Context, typed: string | undefined): string {
  const fileOf = (meant: string): string => skillWithFolder(context, meant).skill.path;
  const here = path.dirname(nearestFile(context.cwd, SKILL_FILE) ?? path.join(context.cwd, SKILL_FILE));
  if (typed === undefined) return fileOf(here);
  const folder = typed === path.basename(here) ? here : resolvePath(context, typed);
  if (fs.existsSync(path.join(folder, SKILL_FILE))) return fileOf(folder);
  const [published, another] = loadLibrary(context).skills.filter(
    (skill) => skill.name === typed && readPublications(workspaceOf(context, path.dirname(skill.path))).length > 0,
  );
  return published && !another ? published.path : fileOf(typed);
}
