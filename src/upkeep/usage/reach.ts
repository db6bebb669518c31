// Past conversations are judged over the library of the working folder, which has this project's skills and no other's.
import fs from 'node:fs';
import path from 'node:path';
import { isInside, realPath } from '../../files/paths.js';
import { HOSTS } from '../../hosts/table.js';
import { projectFolders, projectRoot } from '../../library/project.js';
import type { Scope } from '../../library/skill.js';
import type { Context } from '../../store/context.js';
import { holdsSkill } from '../../workspace/marker.js';

/** Makes the test of whether a skill is this project's, and a conversation is known to have begun in another. */
export function outOfReachTest(context: Context): (scope: Scope | undefined, project: string) => boolean {
  const root = projectRoot(context);
  const isElsewhere = (project: string): boolean =>
    path.isAbsolute(project) && fs.existsSync(project) && !isInside(root, realPath(project) ?? project);
  return (scope, project) => scope === 'project' && isElsewhere(project);
}

/** Whether the project of a conversation has a skill of its own with that name. */
export function hasOwnSkill(context: Context, project: string, name: string): boolean {
  const roots = Object.values(HOSTS).flatMap((host) => host.projectRoots(context));
  const folders = path.isAbsolute(project) ? projectFolders({ ...context, cwd: project }) : [];
  return folders.some((folder) => roots.some((root) => holdsSkill(path.join(folder, root, name))));
}
