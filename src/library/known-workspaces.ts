import path from 'node:path';
import { realPath, upwardsFrom } from '../files/paths.js';
import type { Context } from '../store/context.js';
import { inOurHome } from '../workspace/in-home.js';
import { besideSkill, isWorkspace, namedWorkspace } from '../workspace/workspace.js';
import type { Library } from './library.js';
import { workspacesIn } from './workspaces.js';

/** The folders of the workspaces that exist, nearest first: the named one, those about the working folder, the library's. */
export function knownWorkspaces(context: Context, { skills }: Library, named?: string): string[] {
  const places = [
    ...(named === undefined ? [] : [namedWorkspace(context, named).folder]),
    ...upwardsFrom(context.cwd).flatMap((folder) => [folder, besideSkill(folder)]),
    ...workspacesIn(context.cwd),
    ...workspacesIn(path.join(context.cwd, 'skills')),
    ...skills.map((skill) => besideSkill(path.dirname(skill.path))),
    ...workspacesIn(inOurHome(context, '')),
  ];
  return [...new Set(places.filter(isWorkspace).map((folder) => realPath(folder) ?? folder))];
}
